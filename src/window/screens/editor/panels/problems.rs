//! Draws what is wrong with the level just now, or else how it plays.

use bevy::prelude::Single;
use bevy_egui::egui::ScrollArea;

use super::EditorLayout;
use crate::{
    board::tale::capitalised,
    level_file::Finding,
    window::{
        art::Ink,
        screens::editor::{
            EditedLevel, Preview, Tools,
            answers::{AnswerAction, par_to_offer},
            balance::Balance,
            own_pieces,
            picks::rule_of,
            sample::SampleAction,
        },
        ui::{Button, Canvas, Containers, Mood, button_row, key_button, text},
    },
};

/// A level with more problems than this shows the rest as the first are mended.
const MOST_SHOWN: usize = 30;
const BUTTON_WIDTH: f32 = 112.0;
const BUTTON_HEIGHT: f32 = 19.0;

pub(super) fn problems(mut canvas: Canvas, editor: Single<(&EditedLevel, &Tools, &Preview, &Balance)>) {
    let (edited, tools, preview, balance) = *editor;
    let in_words = |finding: &Finding| {
        let (word, ink) = if finding.is_error { ("Error", Ink::PINK) } else { ("Warning", Ink::GOLD) };
        // A level that is in no file has no lines to look up.
        let place =
            if edited.document.is_on_disk() { format!(", line {}", finding.line) } else { String::new() };
        (format!("{word}{place}: {}", finding.summary), ink)
    };
    let mut lines: Vec<_> = edited.errors.iter().map(in_words).collect();
    let selected = tools.selection.and_then(|piece| own_pieces::id_of(edited, piece));
    if let Some((piece, pieces)) = selected.filter(|_| edited.errors.is_empty()).zip(Some(edited.pieces())) {
        let rule = Some(rule_of(piece, pieces)).filter(|rule| !rule.is_empty());
        let rule = rule.unwrap_or("It does nothing yet. Give it some behaviours.".into());
        lines.push((format!("{}: {rule}", pieces.name_of(piece)), Ink::BONE));
    } else if edited.pack.is_some() {
        lines.push(("Every level of this pack may use the pieces that are defined here.".into(), Ink::STEEL));
    }
    lines.extend(balance.in_words(edited).into_iter().map(|line| (line, Ink::GLINT)));
    if let Some(appraisal) = &preview.appraisal {
        lines.push((appraisal.verdict.clone(), Ink::GLINT));
        lines.extend(appraisal.warnings.iter().map(in_words));
    } else if let Some(task) = &preview.task {
        lines.push((task.progress("Playing it"), Ink::STEEL));
    }

    let region = EditorLayout::new(&canvas.layout, edited).problems;
    let mut panel = canvas.region("problems", region).panel(if edited.errors.is_empty() {
        "How it plays"
    } else {
        "Problems"
    });
    if let Some(sample) = tools.sample.in_words(edited).filter(|_| edited.is_only_fields()) {
        panel.add(text(format!("On show: {sample}."), Ink::STEEL).rows(1));
        let buttons = [
            ("Next hall", SampleAction::ShiftHall(1)),
            ("Next seed", SampleAction::ShiftSeed(1)),
            ("Play it", SampleAction::Play),
        ];
        button_row(
            &mut panel.control_row(BUTTON_HEIGHT),
            2.0,
            buttons.map(|(label, action)| key_button(label, action)),
        );
        panel.add_space(2.0);
    }
    let mut from_the_right = panel.leftward();
    if !preview.answers().is_empty() {
        let mut room = from_the_right.column(BUTTON_WIDTH).with_gap(2.0);
        let buttons = answer_buttons(edited, preview);
        if canvas.layout.is_for_fingers() {
            button_row(&mut room, 2.0, buttons);
        } else {
            for button in buttons {
                room.add(button.at_least(BUTTON_WIDTH, BUTTON_HEIGHT));
            }
        }
        from_the_right.add_space(4.0);
    }
    let mut panel = from_the_right.padded(0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut panel, |ui| {
        for (line, ink) in lines.into_iter().take(MOST_SHOWN) {
            ui.add(text(capitalised(line), ink));
        }
    });
}

fn answer_buttons(edited: &EditedLevel, preview: &Preview) -> Vec<Button<AnswerAction>> {
    let next = match preview.shown_answer {
        Some(shown) => {
            key_button(format!("Answer {} of {}", shown + 1, preview.answers().len()), AnswerAction::Next)
                .mood(Mood::Lit)
        }
        None => key_button("Show an answer", AnswerAction::Next),
    };
    let par = par_to_offer(edited, preview)
        .map(|par| key_button(format!("Set the par to {par}"), AnswerAction::SetPar));
    [next].into_iter().chain(par).collect()
}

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
            EditedLevel, Preview,
            answers::{AnswerAction, par_to_offer},
        },
        ui::{Button, Canvas, Containers, Mood, button_row, key_button, text},
    },
};

/// A level with more problems than this shows the rest as the first are mended.
const MOST_SHOWN: usize = 30;
const BUTTON_WIDTH: f32 = 112.0;
const BUTTON_HEIGHT: f32 = 19.0;

pub(super) fn problems(mut canvas: Canvas, editor: Single<(&EditedLevel, &Preview)>) {
    let (edited, preview) = *editor;
    let in_words = |finding: &Finding| {
        let (word, ink) = if finding.is_error { ("Error", Ink::PINK) } else { ("Warning", Ink::GOLD) };
        // A level that is in no file has no lines to look up.
        let place =
            if edited.document.is_on_disk() { format!(", line {}", finding.line) } else { String::new() };
        (format!("{word}{place}: {}", finding.summary), ink)
    };
    let mut lines: Vec<_> = edited.errors.iter().map(in_words).collect();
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

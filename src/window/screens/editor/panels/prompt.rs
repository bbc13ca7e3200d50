//! Draws the editor's question, over everything else.

use bevy::prelude::Single;
use bevy_egui::egui::{Margin, Response, Ui};

use crate::{
    board::tale::capitalised,
    level::limits,
    window::{
        art::{Ink, font},
        input::ScreenAction,
        screens::editor::{
            export::PackDetails,
            picks::{self, Pick},
            prompt::{Prompt, PromptAction, PromptAction::*, PromptKind, TypedName, matching},
        },
        ui::{
            Canvas, Containers, Kit, Mood, button_face, form_label, highlighted_list, key_button, keycap,
            text, text_box, text_field,
        },
    },
};

const WIDTH: f32 = 440.0;
const MENU_WIDTH: f32 = 210.0;
const ROW_HEIGHT: f32 = 19.0;
const LABEL_WIDTH: f32 = 56.0;
const LISTED_LEVELS: f32 = 8.0;

pub(super) fn prompt(mut canvas: Canvas, mut prompt: Single<&mut Prompt>) {
    let (title, words, answers) = wording(&prompt.kind);
    let width = if let PromptKind::FileMenu(_) = prompt.kind { MENU_WIDTH } else { WIDTH };
    let highlight = prompt.highlight;
    canvas.modal("prompt", 0.7).dialog(width, &title, |ui| {
        if !words.is_empty() {
            ui.add(text(words, Ink::SILVER));
            ui.add_space(7.0);
        }
        contents(ui, &mut prompt.kind, highlight);
        ui.add_space(9.0);
        let mut buttons = ui.control_row(21.0).leftward().with_gap(3.0);
        let width = (buttons.available_width() / answers.len() as f32 - 3.0).floor().min(100.0);
        for &(label, action) in answers.iter().rev() {
            buttons.add(key_button(label, action).at_least(width, 21.0));
        }
    });
}

/// Returns a question's title, its explanation and its buttons.
fn wording(kind: &PromptKind) -> (String, &'static str, &'static [(&'static str, PromptAction)]) {
    const WHERE: &str = "It goes in My levels. Levels that are given the same pack are played and exported together. \
                         A whole path as its name goes where it says.";
    const TAKEN: &str = "There is a file of that name already. Replacing it loses what is there now.";
    let (title, words, answers): (&str, _, &[_]) = match kind {
        PromptKind::FileMenu(_) => ("File", "", &[("Close", Cancel)]),
        PromptKind::Picks { title, .. } => (title, "", &[("Choose", Accept), ("Cancel", Cancel)]),
        PromptKind::Picture(_) => (
            "Open a PNG",
            "Type its path, or drop it on the window. Each pixel takes the nearest of our colours. A row of squares \
             becomes frames, and a large picture is shrunk.",
            &[("Open", Accept), ("Cancel", Cancel)],
        ),
        PromptKind::Open { .. } => (
            "Open",
            "Edits that you have not saved are kept as a draft.",
            &[("Open", Accept), ("Cancel", Cancel)],
        ),
        PromptKind::SaveAs(_) => ("Save as", WHERE, &[("Save", Accept), ("Cancel", Cancel)]),
        PromptKind::Rename(_) => ("Rename or move", WHERE, &[("Rename", Accept), ("Cancel", Cancel)]),
        PromptKind::Replace(_) => (
            "That name is taken",
            TAKEN,
            &[("Replace", Accept), ("Other name", OtherName), ("Cancel", Cancel)],
        ),
        PromptKind::Overwrite => (
            "The file has changed",
            "That file on disk is not the one that you opened. Overwriting it loses what is there now. \
             Taking it instead of your edits can be undone.",
            &[("Overwrite", Accept), ("Save as", OtherName), ("Take it", TakeTheFile), ("Cancel", Cancel)],
        ),
        PromptKind::StartAgain => (
            "This level is not saved",
            "A new one would take its place. That can be undone until you leave the editor.",
            &[("Start again", Accept), ("Save as", OtherName), ("Cancel", Cancel)],
        ),
        PromptKind::Paragraph { row, .. } => (&row.label, row.help, &[("Keep", Accept), ("Cancel", Cancel)]),
        PromptKind::Export(_) => (
            "Export the pack",
            "This makes a zip of all the levels in this one's pack. A friend drops it on their window.",
            &[("Export", Accept), ("Cancel", Cancel)],
        ),
        PromptKind::ReplaceZip { .. } => {
            ("That zip is there already", TAKEN, &[("Replace", Accept), ("Cancel", Cancel)])
        }
    };
    (capitalised(title.into()), words, answers)
}

fn contents(ui: &mut Ui, kind: &mut PromptKind, highlight: usize) {
    match kind {
        PromptKind::FileMenu(entries) => {
            for (place, &(label, action)) in entries.iter().enumerate() {
                let mut rest = choice(&mut ui.control_row(ROW_HEIGHT), label, place, highlight);
                if let Some(control) = action.control().filter(|&control| !ui.key_name(control).is_empty()) {
                    rest.add(keycap(control));
                }
            }
        }
        PromptKind::Picks { typed, picks, .. } => list_the_picks(ui, typed, picks, highlight),
        PromptKind::Picture(typed) => form(ui, [("Path", typed, "a .png file")], 0),
        PromptKind::Open { typed, levels } => {
            let field =
                text_field(&mut ui.control_row(ROW_HEIGHT), "Level", typed, "part of a name, or a path");
            keep_the_focus(ui, &[field], 0);
            ui.add_space(4.0);
            let offered = matching(typed, levels);
            let highlight = if highlight < offered.len() { highlight } else { 0 };
            let mut list = ui.row(LISTED_LEVELS * ROW_HEIGHT).padded(0);
            highlighted_list(&mut list, offered.len(), ROW_HEIGHT, highlight, |row, place| {
                choice(row, &offered[place].0, place, highlight);
            });
        }
        PromptKind::SaveAs(TypedName { name, pack }) | PromptKind::Rename(TypedName { name, pack }) => {
            form(ui, [("Name", name, "a name"), ("Pack", pack, "none")], highlight);
        }
        PromptKind::Export(PackDetails { name, author, story, closing }) => {
            let (opening, ending) = ("a line for the menu", "what is shown once every level is won");
            form(
                ui,
                [
                    ("Name", name, "a name"),
                    ("Author", author, "you"),
                    ("Story", story, opening),
                    ("Closing", closing, ending),
                ],
                highlight,
            );
        }
        PromptKind::Paragraph { text: typed, .. } => {
            let field = text_box(&mut ui.row(110.0), "Text", typed);
            keep_the_focus(ui, &[field], 0);
            ui.add_space(3.0);
            ui.add(text(format!("{} of {} letters", typed.chars().count(), limits::TEXT), Ink::STEEL));
        }
        PromptKind::Replace(_)
        | PromptKind::Overwrite
        | PromptKind::StartAgain
        | PromptKind::ReplaceZip { .. } => {}
    }
}

/// Each row has as much of its words as fits, and the highlighted one's are given whole below.
fn list_the_picks(ui: &mut Ui, typed: &mut String, picks: &[Pick], highlight: usize) {
    let field = text_field(&mut ui.control_row(ROW_HEIGHT), "Find", typed, "type to find one");
    keep_the_focus(ui, &[field], 0);
    ui.add_space(4.0);
    let offered = picks::matching(typed, picks);
    let highlight = if highlight < offered.len() { highlight } else { 0 };
    let mut list = ui.row(LISTED_LEVELS * ROW_HEIGHT).padded(0);
    highlighted_list(&mut list, offered.len(), ROW_HEIGHT, highlight, |row, place| {
        let Pick { label, about, .. } = offered[place];
        let mut rest =
            choice(row, label, place, highlight).padded(Margin { left: 10, ..Margin::ZERO }).leftward();
        rest.add_wrapped(text(about, if place == highlight { Ink::BARK } else { Ink::STEEL }).rows(1));
    });
    ui.add_space(3.0);
    let about = offered.get(highlight).map_or("Nothing has that in it.", |pick| &pick.about);
    ui.row(2.0 * font::SIZE).padded(0).add(text(capitalised(about.into()), Ink::SILVER).rows(2));
}

/// Fills a row with one of a list's choices. Returns the room after its label, which runs from the right.
fn choice(row: &mut Ui, label: &str, place: usize, highlight: usize) -> Ui {
    let (response, mut face, ink) = button_face(row, row.available_size(), Mood::lit_if(place == highlight));
    if place != highlight && row.is_drawn_to(&response) {
        row.trigger(Highlight(place));
    }
    if response.clicked() {
        row.trigger(Accept);
    }
    let mut inside = face.padded(Margin::symmetric(5, 0)).rightward();
    inside.add(text(label, ink));
    inside.leftward()
}

/// Each field is a label, its text and its hint.
fn form<const N: usize>(ui: &mut Ui, fields: [(&str, &mut String, &str); N], highlight: usize) {
    let mut responses = Vec::new();
    for (place, (label, typed, hint)) in fields.into_iter().enumerate() {
        let mut row = ui.control_row(ROW_HEIGHT);
        form_label(&mut row, LABEL_WIDTH, label, place == highlight);
        responses.push(text_field(&mut row, label, typed, hint));
        ui.add_space(2.0);
    }
    keep_the_focus(ui, &responses, highlight);
}

/// The highlighted field has the keyboard, unless a click or Tab has just given it to another.
fn keep_the_focus(ui: &Ui, fields: &[Response], highlight: usize) {
    match fields.iter().position(Response::gained_focus) {
        Some(place) if place != highlight => ui.trigger(Highlight(place)),
        _ if fields[highlight].has_focus() => {}
        _ => fields[highlight].request_focus(),
    }
}

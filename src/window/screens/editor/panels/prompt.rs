//! Draws the editor's question, over everything else.

use bevy::prelude::Single;

use crate::window::{
    art::Ink,
    screens::editor::prompt::{Prompt, PromptAction::*, PromptKind},
    ui::{Canvas, Containers, key_button, text, text_field},
};

pub(super) fn prompt(mut canvas: Canvas, mut prompt: Single<&mut Prompt>) {
    let (title, words, answers): (_, _, &[_]) = match prompt.kind {
        PromptKind::Name(_) => (
            "Save as",
            "A name alone puts it in My levels. A path with a / in it goes where it says.",
            &[("Save", Accept), ("Cancel", Cancel)],
        ),
        PromptKind::Replace(_) => (
            "That name is taken",
            "There is a file of that name already. Replacing it loses what is there now.",
            &[("Replace", Accept), ("Rename", Rename), ("Cancel", Cancel)],
        ),
        PromptKind::Overwrite => (
            "The file has changed",
            "That file on disk is not the one that you opened. Overwriting it loses what is there now. \
             Taking it instead of your edits can be undone.",
            &[("Overwrite", Accept), ("Save as", Rename), ("Take it", TakeTheFile), ("Cancel", Cancel)],
        ),
    };
    canvas.modal("prompt", 0.7).dialog(440.0, title, |ui| {
        ui.add(text(words, Ink::SILVER));
        ui.add_space(7.0);
        if let PromptKind::Name(name) = &mut prompt.kind {
            let field = text_field(&mut ui.row(19.0), "Name", name, "a name");
            if !field.has_focus() {
                field.request_focus();
            }
        }
        ui.add_space(11.0);
        let mut buttons = ui.row(21.0).leftward().with_gap(3.0);
        for &(label, action) in answers.iter().rev() {
            buttons.add(key_button(label, action).at_least(100.0, 21.0));
        }
    });
}

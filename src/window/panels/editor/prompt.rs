//! The editor's questions: what to call a file, and whether to overwrite one.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use crate::window::{
    art::Ink,
    editor::{Desk, Prompt},
    intent::Intent,
    panels::{
        pen::{Easel, Mood},
        prose,
    },
};

pub(super) fn prompt(mut easel: Easel, mut desk: ResMut<Desk>) {
    let Some(prompt) = &mut desk.prompt else { return };
    let mut pen = easel.pen("prompt");
    let window = pen.window();
    pen.fill(window.expand(2.0), Color32::from(Ink::NIGHT).gamma_multiply(0.7));
    pen.sense(window, "shield");
    let (title, words, answers): (_, _, &[_]) = match prompt {
        Prompt::Name(_) => (
            "Save as",
            "A name alone puts it in My levels. A path with a / in it goes where it says.",
            &[("Save", Intent::Confirm), ("Cancel", Intent::Back)],
        ),
        Prompt::Replace(_) => (
            "That name is taken",
            "There is a file of that name already. Replacing it loses what is there now.",
            &[("Replace", Intent::Confirm), ("Rename", Intent::Save), ("Cancel", Intent::Back)],
        ),
        Prompt::Overwrite => (
            "The file has changed",
            "That file on disk is not the one that you opened. Overwriting it loses what is there now. \
             Taking it instead of your edits can be undone.",
            &[
                ("Overwrite", Intent::Confirm),
                ("Save as", Intent::Save),
                ("Take it", Intent::Undo),
                ("Cancel", Intent::Back),
            ],
        ),
    };
    let room =
        pen.panel(Rect::from_center_size(window.center().round(), vec2(440.0, 104.0)), title).shrink(5.0);
    pen.write(room.min, Align2::LEFT_TOP, prose::within(prose::plain(words, Ink::SILVER), room.width(), 3));
    if let Prompt::Name(name) = prompt {
        let field = pen.field(
            Rect::from_min_size(room.min + vec2(0.0, 18.0), vec2(room.width(), 19.0)),
            "name",
            name,
            "a name",
        );
        if !field.has_focus() {
            field.request_focus();
        }
    }
    for (nth, &(label, intent)) in answers.iter().rev().enumerate() {
        let corner = room.right_bottom() - vec2(103.0 * (nth + 1) as f32 - 3.0, 21.0);
        pen.offer(Rect::from_min_size(corner, vec2(100.0, 21.0)), label, intent, Mood::Plain);
    }
}

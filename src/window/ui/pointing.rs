//! Which letter of which text the pointer is on, so that a screen can explain the word there.

use bevy_egui::egui::{Context, Galley, Id, Pos2, Ui};

/// It is kept in egui's memory, and whatever is painted later takes its place.
#[derive(Clone, Default)]
pub struct PointedText {
    pub words: String,
    /// The place of the letter among those words, in bytes.
    pub place: usize,
    pub pointer: Pos2,
}

impl PointedText {
    /// Notes this text, which is painted from `origin`, if the pointer is on it.
    pub(super) fn note(ui: &Ui, origin: Pos2, galley: &Galley) {
        let pointer = ui.input(|input| input.pointer.hover_pos());
        let Some(pointer) = pointer.filter(|&pointer| ui.clip_rect().contains(pointer)) else { return };
        let within = pointer - origin;
        if galley.rows.iter().any(|row| row.rect().contains(within.to_pos2())) {
            let (words, letter) = (galley.text().to_owned(), galley.cursor_from_pos(within).index);
            let place = words.char_indices().nth(letter.0).map_or(words.len(), |(place, _)| place);
            ui.data_mut(|data| data.insert_temp(Id::NULL, Self { words, place, pointer }));
        }
    }

    pub(super) fn take(context: &Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp(Id::NULL))
    }
}

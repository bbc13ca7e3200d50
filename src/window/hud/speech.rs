//! A line that the explorer speaks, in the strip above the board.

use bevy_egui::egui::{Margin, Ui};

use crate::{
    grid::Heading,
    level_file::built_in_pieces,
    window::{
        art::{Ink, turned_sprite},
        ui::{Containers, Painting, icon, text},
    },
};

/// Fills the room that is left with the explorer's face and a speech bubble.
pub fn speech_bubble(ui: &mut Ui, words: &str) {
    let mut row = ui.rightward();
    row.add_space(1.0);
    let explorer = built_in_pieces().kind("Explorer").expect("it is built in");
    row.add(icon(&turned_sprite(explorer, Heading::South)));
    row.add_space(3.0);
    row.plate(row.available_rect_before_wrap(), Ink::PARCHMENT, Ink::BRASS);
    row.padded(Margin { left: 6, right: 4, top: 2, bottom: 0 }).add_wrapped(text(words, Ink::BARK));
}

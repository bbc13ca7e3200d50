//! Pointing at a piece's name, in any text of this screen, shows what the book says of it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2},
};

use super::{DescentMode, book_entries::BookEntries, pages::add_sprite};
use crate::{
    pieces::{Catalogue, PieceId, PieceName},
    window::{
        art::Ink,
        state::Overlay,
        ui::{Canvas, Containers, Painting, PointedText, UiLayer, prose, text},
    },
};

const WIDTH: f32 = 250.0;
const SPRITE_SIDE: f32 = 20.0;
const PADDING: f32 = 4.0;
/// It keeps this far from the pointer.
const CLEARANCE: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    // These two pages show the book's entry already.
    let is_of_use = not(in_state(Overlay::Book)).and_then(not(in_state(DescentMode::Party)));
    app.add_systems(EguiPrimaryContextPass, draw.after(UiLayer::Help).run_if(is_of_use));
}

fn draw(mut canvas: Canvas, entries: BookEntries) {
    let Some(PointedText { words, place, pointer }) = canvas.take_pointed_text() else { return };
    let (pieces, window) = (entries.pieces(), canvas.layout.window);
    let Some(piece) = piece_named_at(&words, place, pieces) else { return };
    let mut ui = canvas.region("name's tip", window);
    let name = text(pieces.name_of(piece).shown(), Ink::GOLD);
    let whole = entries
        .on(piece)
        .iter()
        .fold(name, |whole, (words, ink)| whole.then(prose(&format!("\n{words}"), *ink)));
    let whole = whole.within(WIDTH - SPRITE_SIDE - 3.0 * PADDING);
    let size = egui::vec2(WIDTH, whole.size(&ui).y.max(SPRITE_SIDE) + 2.0 * PADDING);
    let top =
        if pointer.y > window.center().y { pointer.y - CLEARANCE - size.y } else { pointer.y + CLEARANCE };
    let left = (pointer.x - WIDTH / 2.0).min(window.right() - WIDTH).max(0.0);
    let plate = egui::Rect::from_min_size(egui::pos2(left, top).round(), size);
    ui.plate(plate, Ink::NIGHT, Ink::GOLD);
    let inside = plate.shrink(PADDING);
    add_sprite(&mut ui.inside(inside).row(SPRITE_SIDE), piece, pieces, SPRITE_SIDE);
    whole.paint(&ui, inside.min + egui::vec2(SPRITE_SIDE + PADDING, 0.0), Align2::LEFT_TOP);
}

/// Finds the longest name that covers this place. Only a kind's may be in small letters, as the log writes those.
fn piece_named_at(words: &str, place: usize, pieces: &Catalogue) -> Option<PieceId> {
    let covers = |words: &str, name: &str| {
        words.match_indices(name).any(|(start, _)| {
            let end = start + name.len();
            let after = words[end..].strip_prefix('s').unwrap_or(&words[end..]);
            let is_whole =
                !words[..start].ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
            is_whole && (start..=end).contains(&place)
        })
    };
    let small = words.to_ascii_lowercase();
    let kinds = pieces
        .kinds
        .iter()
        .map(|kind| &kind.name)
        .filter(|name| covers(&small, &name.shown().to_ascii_lowercase()));
    let passives = pieces.relics.iter().chain(&pieces.statuses).map(|passive| &passive.name);
    let others = pieces
        .hazards
        .iter()
        .map(|hazard| &hazard.name)
        .chain(passives)
        .filter(|name| covers(words, name.shown()));
    kinds
        .chain(others)
        .max_by_key(|name| name.shown().len())
        .map(PieceName::written)
        .and_then(|name| pieces.piece(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::built_in_descent;

    #[test]
    fn the_longest_whole_name_under_the_pointer_is_found() {
        let pieces = &built_in_descent().pieces;
        let words = "Café: the Salamander Queen, a borc, two Coins, Pitch and a mark.";
        let found = ["Sala", "orc,", "Coins", "Pitch", "mark", "two"].map(|part| {
            piece_named_at(words, words.find(part).unwrap(), pieces)
                .map(|piece| pieces.name_of(piece).written())
        });
        assert_eq!(found, [Some("SalamanderQueen"), Some("Borc"), Some("Coin"), None, None, None]);
    }
}

//! What the party's page, the history and the book share: a list, and beside it a pane on its highlighted row.

use bevy_egui::egui::{self, Align2, Rect, Ui};

use crate::{
    pieces::{Catalogue, Hazard, PieceId},
    window::{
        art::{Ink, piece_sprite},
        hud::draw_card,
        input::ScreenAction,
        ui::{
            Canvas, Containers, Cutting, Kit, Layout, Mood, Painting, as_many_as_fit, button_face, icon,
            prose, text,
        },
    },
};

pub(super) const ROW_HEIGHT: f32 = 23.0;
const PORTRAIT_SIDE: f32 = 52.0;
const CARD_SIZE: egui::Vec2 = egui::vec2(94.0, 80.0);
const BETWEEN_CARDS: f32 = 4.0;
/// Cards are drawn only in a pane that is at least this tall.
const HEIGHT_FOR_CARDS: f32 = 240.0;

/// Divides the room into the list and the pane. The list is this wide, unless it lies below the pane.
pub(super) fn list_and_pane(layout: &Layout, mut room: Rect, width: f32) -> [Rect; 2] {
    let list =
        if layout.is_upright { room.cut_bottom((room.height() / 2.0).round()) } else { room.cut_left(width) };
    [list, room]
}

/// Returns a `Ui` between the top bar and the footer, which hides the board.
pub(super) fn blank_page(canvas: &mut Canvas, name: &'static str) -> Ui {
    let page = canvas.region(name, canvas.layout.middle);
    page.fill(canvas.layout.window, Ink::NIGHT);
    page
}

/// Fills a row with a button. Returns the room on it, and the ink to write there with.
pub(super) fn list_row<A: ScreenAction>(
    row: &mut Ui,
    is_highlighted: bool,
    highlight: A,
    on_a_click: Option<A>,
) -> (Ui, Ink) {
    let (response, face, ink) = button_face(row, row.available_size(), Mood::lit_if(is_highlighted));
    if !is_highlighted && row.is_drawn_to(&response) {
        row.trigger(highlight);
    }
    if let Some(action) = on_a_click.filter(|_| response.clicked()) {
        row.trigger(action);
    }
    (face, ink)
}

/// Adds a piece's sprite to a row, in a square of this size.
pub(super) fn add_sprite(row: &mut Ui, piece: PieceId, pieces: &Catalogue, side: f32) {
    let (room, name) = (row.take_room(egui::Vec2::splat(side)), piece_sprite(piece, pieces));
    icon(&name).fitted(row, room.size()).paint(row, room.center(), Align2::CENTER_CENTER);
    row.add_space(4.0);
}

/// Fills the pane with a piece's portrait and name, as many of these paragraphs as fit, and those cards.
pub(super) fn draw_a_piece(
    pane: &mut Ui,
    piece: PieceId,
    pieces: &Catalogue,
    paragraphs: &[(String, Ink)],
    cards: &[Hazard],
) {
    let mut room = pane.max_rect();
    if room.height() >= HEIGHT_FOR_CARDS && !cards.is_empty() {
        let mut row =
            pane.inside(room.cut_bottom(CARD_SIZE.y + BETWEEN_CARDS)).rightward().with_gap(BETWEEN_CARDS);
        for &card in cards.iter().take((room.width() / (CARD_SIZE.x + BETWEEN_CARDS)) as usize) {
            let place = row.take_room(CARD_SIZE);
            draw_card(&mut row.inside(place), &pieces[card], pieces, None, 1);
        }
    }
    let mut page = pane.inside(room);
    let mut heading = page.row(PORTRAIT_SIDE);
    add_sprite(&mut heading, piece, pieces, PORTRAIT_SIDE);
    heading.add(text(pieces.name_of(piece).shown(), Ink::GOLD).large());
    let room = page.available_size();
    let joined = |separator| {
        as_many_as_fit(&page, room, separator, paragraphs.iter().map(|(words, ink)| prose(words, *ink)))
    };
    // The paragraphs stand apart, unless that would leave one out.
    let apart = joined("\n\n");
    let words = if apart.words().split("\n\n").count() == paragraphs.len() { apart } else { joined("\n") };
    page.add(words);
}

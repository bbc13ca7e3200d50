//! The face of one card: its key and name, a picture, a diagram of its reach, and the same in words.

use bevy_egui::egui::{Align2, Margin, Rect, Ui, Vec2, vec2};

use crate::{
    board::Fuse,
    grid::{Area, Cell},
    pieces::{Catalogue, HazardDefinition, Map, Span, Tile, Touch},
    window::{
        art::{Ink, hazard_sprite},
        input::Control,
        ui::{Containers, Painting, badge, icon, keycap, text},
    },
};

/// A card that is narrower than this has no room for both its picture and its diagram.
pub const CARD_SIZE: Vec2 = vec2(94.0, 89.0);
const HEADER_HEIGHT: f32 = 14.0;
const PICTURE_HEIGHT: f32 = 43.0;
const EMBLEM_WIDTH: f32 = 48.0;
/// A square of the diagram has room for its digit at this size.
const SQUARE: f32 = 11.0;

/// Fills the room with a card.
pub fn draw_card(
    ui: &mut Ui,
    hazard: &HazardDefinition,
    pieces: &Catalogue,
    key: Option<Control>,
    copies: usize,
) {
    let is_narrow = ui.available_width() < CARD_SIZE.x;
    ui.plate(ui.max_rect(), Ink::PARCHMENT, Ink::BRASS);
    let mut face = ui.padded(Margin { bottom: 0, ..Margin::same(3) });

    let mut header = face.row(HEADER_HEIGHT);
    header.fill(header.max_rect(), if hazard.is_fire { Ink::BLOOD } else { Ink::NAVY });
    header.add_space(1.0);
    if let Some(key) = key {
        header.add(keycap(key));
    }
    header.middle().add(text(hazard.name.shown(), Ink::BONE).rows(1));

    let mut picture = face.row(PICTURE_HEIGHT);
    picture.plate(picture.max_rect(), Ink::PANEL, Ink::NIGHT);
    let patch = patch_around(hazard);
    let words = if is_narrow {
        draw_emblem(&picture, hazard);
        hazard.name.to_string()
    } else {
        // A wide shape needs the picture's room as well.
        if patch.max.x <= 1 {
            draw_emblem(&picture.column(EMBLEM_WIDTH), hazard);
        }
        draw_diagram(&mut picture.padded(2), hazard, patch);
        card_words(hazard, pieces)
    };
    face.middle().add(text(words, Ink::BARK).rows(2));
    if copies > 1 {
        badge(ui, picture.max_rect(), copies);
    }
    if let Some(turns) = hazard.lasts {
        let mut corner = ui.inside(
            Align2::LEFT_TOP.align_size_within_rect(vec2(30.0, 11.0), picture.max_rect().shrink(1.0)),
        );
        let mut row = corner.rightward().with_gap(1.0);
        row.add(icon("hourglass"));
        row.add(text(turns.to_string(), Ink::GLINT));
    }
}

/// Writes on a duel's card, in place of its words, how long it is a mark and how long it then lasts.
pub fn draw_fuse(ui: &mut Ui, card: Rect, Fuse { from, until, .. }: Fuse) {
    let foot = card.shrink(2.0).with_min_y(card.top() + 4.0 + HEADER_HEIGHT + PICTURE_HEIGHT);
    ui.fill(foot, Ink::PARCHMENT);
    let life = until.map_or(0, |until| until + 1 - from);
    ui.inside(foot).middle().add(text(format!("Fuse {from}\nLasts {life}"), Ink::BARK).rows(2));
}

/// Returns the hazard's own words for its card, or else words made from its numbers.
pub fn card_words(hazard: &HazardDefinition, pieces: &Catalogue) -> String {
    let damages = hazard.shape.iter().map(|touch| touch.damage).filter(|&damage| damage > 0);
    let amount = match damages.clone().min().zip(damages.max()) {
        _ if let Some(own) = &hazard.words.card => return own.clone(),
        Some((least, most)) if least < most => format!("Deals {least} to {most}"),
        Some((_, most)) => format!("Deals {most}"),
        None if let Some(first) = pieces.explain(&hazard.conduct).into_iter().next() => return first,
        None if hazard.is_solid => "Is a wall".into(),
        None if hazard.shape.iter().any(|touch| touch.pull > 0) => "Draws walkers".into(),
        None => "Does no harm".into(),
    };
    match (hazard.span, hazard.lasts) {
        (Span::Column, _) => format!("{amount} to its whole column"),
        (Span::Row, _) => format!("{amount} to its whole row"),
        (Span::Cell, Some(1)) => format!("{amount}, once"),
        (Span::Cell, Some(turns)) => format!("{amount}, for {turns} turns"),
        (Span::Cell, None) => format!("{amount} each turn"),
    }
}

/// Paints the hazard's sprite on a round glow, in the middle of the room.
fn draw_emblem(ui: &Ui, hazard: &HazardDefinition) {
    let middle = ui.max_rect().center().round();
    for size in [vec2(40.0, 22.0), vec2(34.0, 34.0), vec2(22.0, 40.0)] {
        ui.fill(Rect::from_center_size(middle, size), if hazard.is_fire { Ink::BARK } else { Ink::DEEP });
    }
    let name = hazard_sprite(hazard);
    let scale = if icon(&name).size(ui).max_elem() > 20.0 { 1.0 } else { 2.0 };
    let volley = [vec2(-12.0, -3.0), vec2(0.0, 4.0), vec2(12.0, -3.0)];
    let shifts: &[Vec2] = if hazard.span == Span::Column { &volley } else { &[Vec2::ZERO] };
    for &shift in shifts {
        icon(&name).scaled(scale).paint(ui, middle + shift, Align2::CENTER_CENTER);
    }
}

/// Returns the offsets that the diagram shows, which are at least those of the eight cells around.
fn patch_around(hazard: &HazardDefinition) -> Area {
    let mirrored = hazard.shape.iter().flat_map(|touch| [touch.cell, Cell::default() - touch.cell]);
    mirrored.fold(Cell::default().around(1), Area::including)
}

fn draw_diagram(ui: &mut Ui, hazard: &HazardDefinition, patch: Area) {
    let middle = patch.max;
    let floor = Map::filled(2 * middle.x + 1, 2 * middle.y + 1, Tile::Floor);
    let touches: Vec<_> = hazard.reach(hazard.at(middle).cell, &floor).collect();
    let most = touches.iter().map(|touch| touch.damage).max();
    let counts = vec2(floor.width() as f32, floor.height() as f32);
    let pitch = (ui.available_size() / counts).min_elem().floor().min(SQUARE);
    let room = Align2::CENTER_CENTER.align_size_within_rect(counts * pitch, ui.max_rect());
    let mut rows = ui.inside(room).with_gap(1.0);
    for y in 0..floor.height() {
        let mut row = rows.row(pitch - 1.0).with_gap(1.0);
        for x in 0..floor.width() {
            let square = row.take_room(Vec2::splat(pitch - 1.0));
            let (ink, label) = match touches.iter().find(|touch| touch.cell == Cell::new(x, y)) {
                None => (Ink::MORTAR, String::new()),
                Some(Touch { damage: 0, pull: 0, .. }) => (Ink::of(&hazard.appearance), String::new()),
                Some(Touch { damage: 0, pull, .. }) => (Ink::PINK, format!("-{pull}")),
                Some(touch) => (
                    if Some(touch.damage) == most { Ink::GOLD } else { Ink::FLAME },
                    touch.damage.to_string(),
                ),
            };
            row.fill(square, ink);
            if pitch == SQUARE {
                text(label, Ink::BARK).paint(&row, square.center(), Align2::CENTER_CENTER);
            }
        }
    }
}

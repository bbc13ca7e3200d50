//! The face of one card: its key and name, a picture, a diagram of its reach, and the same in words.

use bevy_egui::egui::{Align2, Margin, Rect, Ui, Vec2, vec2};

use crate::{
    board::Fuse,
    grid::{Area, Cell},
    pieces::{Catalogue, HazardDefinition, Map, Span, Tile, Touch},
    window::{
        art::{Ink, font, hazard_sprite},
        input::Control,
        ui::{Containers, Painting, badge, icon, keycap, keycap_size, text},
    },
};

const HEADER_HEIGHT: f32 = 12.0;
/// The words at a card's foot have room for two lines.
const WORDS_HEIGHT: f32 = 2.0 * font::SIZE;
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
    ui.plate(ui.max_rect(), Ink::PARCHMENT, Ink::BRASS);
    let mut face = ui.padded(Margin { bottom: 1, ..Margin::same(2) });

    let mut header = face.row(HEADER_HEIGHT);
    header.fill(header.max_rect(), if hazard.is_fire { Ink::BLOOD } else { Ink::NAVY });
    let name = text(hazard.name.shown(), Ink::BONE);
    let spare = header.available_width() - name.size(&header).x;
    if let Some(key) = key.filter(|&key| keycap_size(&header, key).x < spare) {
        header.add(keycap(key));
    }
    header.middle().add(name.rows(1));

    // Half a rule would only mislead, and the tip tells the whole of it while the card is aimed.
    let words = text(card_words(hazard, pieces), Ink::BARK).within(face.available_width());
    let has_words = words.size(&face).y <= WORDS_HEIGHT;
    let mut picture = face.row(face.available_height() - if has_words { WORDS_HEIGHT } else { 1.0 });
    picture.plate(picture.max_rect(), Ink::PANEL, Ink::NIGHT);
    let emblem = picture.column((picture.available_width() / 2.0).floor());
    draw_emblem(&emblem, hazard);
    draw_diagram(&mut picture.padded(1), hazard);
    if has_words {
        face.middle().add(words);
    }
    if copies > 1 {
        badge(ui, emblem.max_rect(), copies);
    }
    if let Some(turns) = hazard.lasts {
        let corner = Align2::LEFT_TOP.align_size_within_rect(vec2(30.0, 11.0), emblem.max_rect().shrink(1.0));
        let mut row = ui.inside(corner).rightward().with_gap(1.0);
        row.add(icon("hourglass"));
        row.add(text(turns.to_string(), Ink::GLINT));
    }
}

/// Writes on a duel's card, in place of its words, how long it is a mark and how long it then lasts.
pub fn draw_fuse(ui: &mut Ui, card: Rect, Fuse { from, until, .. }: Fuse) {
    let foot = card.shrink(1.0).with_min_y(card.bottom() - WORDS_HEIGHT - 1.0);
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
    for size in [vec2(32.0, 18.0), vec2(26.0, 26.0), vec2(18.0, 32.0)] {
        ui.fill(Rect::from_center_size(middle, size), if hazard.is_fire { Ink::BARK } else { Ink::DEEP });
    }
    let name = hazard_sprite(hazard);
    let scale = (ui.max_rect().size() / icon(&name).size(ui)).min_elem().floor().clamp(1.0, 2.0);
    let volley = [vec2(-9.0, -1.0), vec2(0.0, 1.0), vec2(9.0, -1.0)];
    let shifts: &[Vec2] = if hazard.span == Span::Column { &volley } else { &[Vec2::ZERO] };
    for &shift in shifts {
        icon(&name).scaled(scale).paint(ui, middle + shift, Align2::CENTER_CENTER);
    }
}

/// Returns the offsets that the diagram shows, which are at least those of the eight cells around.
///
/// A short straight line has bare floor beyond its ends, lest it be taken for a whole column or row.
fn patch_around(hazard: &HazardDefinition) -> Area {
    let mirrored = hazard.shape.iter().flat_map(|touch| [touch.cell, Cell::default() - touch.cell]);
    let shape = mirrored.fold(Cell::default().around(0), Area::including);
    let reach = match shape.max {
        Cell { x: 0, y } if hazard.span == Span::Cell => Cell::new(1, y + 1),
        Cell { x, y: 0 } if hazard.span == Span::Cell => Cell::new(x + 1, 1),
        Cell { x, y } => Cell::new(x.max(1), y.max(1)),
    };
    Area::between(Cell::default() - reach, reach)
}

fn draw_diagram(ui: &mut Ui, hazard: &HazardDefinition) {
    let patch = patch_around(hazard);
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
                // Only what steers has the colours of heat.
                Some(&touch) if hazard.heat_of(touch) <= 0 => (Ink::SILVER, touch.damage.to_string()),
                Some(touch) if Some(touch.damage) == most => (Ink::GOLD, touch.damage.to_string()),
                Some(touch) => (Ink::FLAME, touch.damage.to_string()),
            };
            row.fill(square, ink);
            if pitch == SQUARE {
                text(label, Ink::BARK).paint(&row, square.center(), Align2::CENTER_CENTER);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::built_in_descent;

    #[test]
    fn a_short_wall_is_drawn_with_floor_beyond_its_ends_and_a_whole_column_is_not() {
        let patch = |name| patch_around(built_in_descent().pieces.hazard(name).unwrap()).max;
        assert_eq!([patch("FireWall"), patch("ArrowWall")], [Cell::new(1, 2), Cell::new(1, 1)]);
    }
}

//! The face of one card: its key and name, a picture, a diagram of its damage, and the same in words.

use bevy_egui::egui::{Align2, Margin, Rect, Ui, Vec2, vec2};

use crate::{
    grid::Cell,
    pieces::{Hazard, Map, Tile},
    window::{
        art::{Ink, hazard_sprite},
        input::Control,
        ui::{Containers, Painting, badge, icon, keycap, text},
    },
};

/// A card that is narrower than this has no room for its diagram.
pub(super) const CARD_SIZE: Vec2 = vec2(94.0, 89.0);
const HEADER_HEIGHT: f32 = 14.0;
const PICTURE_HEIGHT: f32 = 43.0;
/// The diagram is a patch of floor with this many cells on a side, and the hazard in the middle.
const PATCH_SIDE: i32 = 3;
const MIDDLE: Cell = Cell::new(1, 1);
const SQUARE: f32 = 11.0;

/// Fills the room with a card.
pub(super) fn draw_card(ui: &mut Ui, hazard: Hazard, key: Control, copies: usize) {
    let is_narrow = ui.available_width() < CARD_SIZE.x;
    let name = format!("{hazard:?}");
    ui.plate(ui.max_rect(), Ink::PARCHMENT, Ink::BRASS);
    let mut face = ui.padded(Margin { bottom: 0, ..Margin::same(3) });

    let mut header = face.row(HEADER_HEIGHT);
    header.fill(header.max_rect(), if hazard == Hazard::ArrowWall { Ink::NAVY } else { Ink::BLOOD });
    header.add_space(1.0);
    header.add(keycap(key));

    let mut picture = face.row(PICTURE_HEIGHT);
    picture.plate(picture.max_rect(), Ink::PANEL, Ink::NIGHT);
    let words = if is_narrow {
        draw_emblem(&picture, hazard);
        name.replace("Rolling", "Rolling\n")
    } else {
        header.middle().add(text(name, Ink::BONE).rows(1));
        draw_emblem(&picture.column(48.0), hazard);
        picture.add_space(3.0);
        draw_diagram(&mut picture, hazard);
        damage_in_words(hazard)
    };
    face.middle().add(text(words, Ink::BARK));
    if copies > 1 {
        badge(ui, picture.max_rect(), copies);
    }
}

/// Paints the hazard's sprite on a round glow, in the middle of the room.
fn draw_emblem(ui: &Ui, hazard: Hazard) {
    let middle = ui.max_rect().center().round();
    let is_wall = hazard == Hazard::ArrowWall;
    for size in [vec2(40.0, 22.0), vec2(34.0, 34.0), vec2(22.0, 40.0)] {
        ui.fill(Rect::from_center_size(middle, size), if is_wall { Ink::DEEP } else { Ink::BARK });
    }
    let volley = [vec2(-12.0, -3.0), vec2(0.0, 4.0), vec2(12.0, -3.0)];
    let shifts: &[Vec2] = if is_wall { &volley } else { &[Vec2::ZERO] };
    for &shift in shifts {
        icon(hazard_sprite(hazard)).scaled(2.0).paint(ui, middle + shift, Align2::CENTER_CENTER);
    }
}

fn draw_diagram(ui: &mut Ui, hazard: Hazard) {
    let room = ui.take_room(Vec2::splat(PATCH_SIDE as f32 * SQUARE));
    let mut patch = ui.inside(room).with_gap(1.0);
    for y in 0..PATCH_SIDE {
        let mut row = patch.row(SQUARE - 1.0).with_gap(1.0);
        for x in 0..PATCH_SIDE {
            let square = row.take_room(Vec2::splat(SQUARE - 1.0));
            let damage = damage_at(hazard, Cell::new(x, y));
            if damage == 0 {
                row.fill(square, Ink::MORTAR);
            } else {
                row.fill(square, if damage == damage_at(hazard, MIDDLE) { Ink::GOLD } else { Ink::FLAME });
                text(damage.to_string(), Ink::BARK).paint(&row, square.center(), Align2::CENTER_CENTER);
            }
        }
    }
}

/// The damage that the hazard deals to a cell of the diagram's patch.
fn damage_at(hazard: Hazard, cell: Cell) -> i32 {
    let patch = Map::filled(PATCH_SIDE, PATCH_SIDE, Tile::Floor);
    hazard.at(MIDDLE).reach(&patch).find(|&(hit, _)| hit == cell).map_or(0, |(_, damage)| damage)
}

fn damage_in_words(hazard: Hazard) -> String {
    let most = damage_at(hazard, MIDDLE);
    match hazard {
        Hazard::Fireball => format!("Deals {most} here,\n{} all around", damage_at(hazard, Cell::new(0, 0))),
        Hazard::ArrowWall => format!("Deals {most} to its\nwhole column"),
        Hazard::RollingFireball => "Burns, then rolls\none cell west".into(),
    }
}

//! The tools, and what they paint with.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Rect, vec2};

use crate::{
    board::tale::capitalised,
    grid::Heading,
    pieces::Tile,
    window::{
        art::{Ink, hazard_sprite, item_sprite, kind_sprite, ship_sprite},
        editor::{Desk, Paint, Tool, Tools},
        intent::Intent,
        panels::pen::{Easel, Mood, Pen},
    },
};

const PITCH: f32 = 21.0;

/// Returns a word on whatever is pointed at.
pub(super) fn palette(mut easel: Easel, desk: Res<Desk>, mut tools: ResMut<Tools>) -> Option<String> {
    let (above, below) = easel.layout.hand.split_top_bottom_at_y(easel.layout.hand.top() + 68.0);
    let mut pen = easel.pen("palette");
    let square = |room: Rect, nth: usize| {
        Rect::from_min_size(room.min + vec2((nth % 3) as f32, (nth / 3) as f32) * PITCH, vec2(PITCH, PITCH))
    };
    let (room, mut pointed) = (pen.panel(above, "Tools"), None);
    for (nth, tool) in Tool::ALL.into_iter().enumerate() {
        let (rect, name) = (square(room, nth), format!("{tool:?}"));
        let (response, ink) = pen.button(rect, nth, Mood::lit_if(tool == tools.tool));
        pen.tinted(&name.to_lowercase(), rect.center() + vec2(0.0, 0.5), Align2::CENTER_CENTER, 1.0, ink);
        if response.hovered() {
            pointed = Some(format!("{name} (key {})", pen.cap(Intent::Pick(nth))));
        }
        if response.clicked() {
            pen.mean(Intent::Pick(nth));
        }
    }
    let room = pen.panel(below, "Paints");
    for (nth, paint) in Paint::all(&desk).into_iter().enumerate() {
        let rect = square(room, nth);
        let response = pen.sense(rect, ("paint", nth));
        swatch(&pen, rect.shrink(1.0), paint);
        if paint == tools.paint(&desk) || response.hovered() {
            pen.outline(rect, 2.0, if paint == tools.paint(&desk) { Ink::GOLD } else { Ink::STEEL });
        }
        if response.hovered() {
            pointed = Some(capitalised(paint.name()));
        }
        if response.clicked() {
            tools.choose(paint);
        }
    }
    pointed
}

pub(super) fn sprite_of(paint: Paint) -> &'static str {
    match paint {
        Paint::Tile(Tile::Floor | Tile::OffMap) => "floor",
        Paint::Tile(Tile::WetFloor) => "wet_floor",
        Paint::Tile(Tile::Wall) => "masonry_top",
        Paint::Tile(Tile::Tree) => "tree",
        Paint::Tile(Tile::Door) => "door",
        Paint::Tile(Tile::Water) => "ripple",
        Paint::Tile(Tile::Boat) => "boat",
        Paint::Tile(Tile::Cave) => "cave_small",
        Paint::Tile(Tile::Item(item)) => item_sprite(item),
        Paint::Explorer(Heading::North) => "explorer_north",
        Paint::Explorer(Heading::South) => "explorer_south",
        Paint::Explorer(_) => "explorer",
        Paint::Actor(kind) => kind_sprite(kind),
        Paint::Spawner => "spawner",
        Paint::Hazard(hazard) => hazard_sprite(hazard),
        Paint::Ship(seat) => ship_sprite(seat),
        Paint::Star => "star",
    }
}

fn swatch(pen: &Pen, rect: Rect, paint: Paint) {
    let is_wet = matches!(paint, Paint::Tile(tile) if tile.is_wet());
    pen.fill(rect, if is_wet { Ink::NAVY } else { Ink::MORTAR });
    let name = sprite_of(paint);
    pen.picture(
        name,
        rect.center(),
        Align2::CENTER_CENTER,
        if pen.size_of(name).max_elem() > 24.0 { 0.5 } else { 1.0 },
    );
    if let Paint::Explorer(heading) = paint {
        let corner = Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(9.0, 9.0), rect);
        pen.fill(corner, Ink::NIGHT);
        pen.text(corner.center(), Align2::CENTER_CENTER, ["↑", "→", "↓", "←"][heading as usize], Ink::GOLD);
    }
}

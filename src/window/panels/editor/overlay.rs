//! Over the map: its grid, its marks, what is selected, and what a drag is about to do.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, vec2};

use super::palette::sprite_of;
use crate::{
    grid::Cell,
    window::{
        art::Ink,
        editor::{Desk, Paint, Selection, Tools},
        panels::pen::Easel,
        stage::Lens,
    },
};

pub(super) fn overlay(mut easel: Easel, lens: Res<Lens>, desk: Res<Desk>, tools: Res<Tools>) {
    let layout = *easel.layout;
    let mut pen = easel.pen("overlay");
    pen.clip(layout.stage);
    let rect_of = |area| layout.rect_of(&lens, area);
    let (map, cell, hair) =
        (rect_of(desk.area()), rect_of(Cell::new(0, 0).around(0)).size(), 1.0 / layout.scale);
    if cell.x >= 6.0 {
        let faint = Color32::from_white_alpha(14);
        for x in (1..=desk.area().max.x).map(|x| map.left() + x as f32 * cell.x) {
            pen.fill(map.with_min_x(x).with_max_x(x + hair), faint);
        }
        for y in (1..=desk.area().max.y).map(|y| map.top() + y as f32 * cell.y) {
            pen.fill(map.with_min_y(y).with_max_y(y + hair), faint);
        }
    }
    pen.outline(map.expand(1.0), 1.0, Ink::LIT_STONE);

    for mark in &desk.marks {
        let rect = rect_of(mark.area);
        let ink = if mark.paint == Paint::Spawner { Ink::VIOLET } else { Ink::SKY };
        pen.outline(rect, hair, ink);
        // The stage shows only those that can stand where they are, and no spawner.
        if mark.paint == Paint::Spawner || !(desk.errors.is_empty() || desk.is_raid()) {
            let (name, first) = (sprite_of(mark.paint), rect_of(mark.area.min.around(0)));
            let scale = cell.x / pen.size_of(name).max_elem().max(16.0);
            pen.tinted(
                name,
                first.center(),
                Align2::CENTER_CENTER,
                scale,
                Color32::WHITE.gamma_multiply(0.8),
            );
        }
    }
    let cells = if let Some(Selection::Cells(area)) = tools.selection { Some(area) } else { None };
    if let Some(area) = cells.or(tools.selected_mark(&desk).map(|mark| mark.area)) {
        pen.outline(rect_of(area).expand(1.0), 1.5, Ink::GOLD);
    }
    for area in tools.pending(&desk) {
        pen.fill(rect_of(area), Color32::from(Ink::GOLD).gamma_multiply(0.35));
    }
    if let Some(cursor) = tools.cursor {
        pen.outline(rect_of(cursor.around(0)).expand2(vec2(1.0, 1.0)), 1.0, Ink::BONE);
    }
}

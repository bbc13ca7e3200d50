//! What is drawn over the map: its grid, its marks, the selection, and what a drag is about to do.

use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, Color32, Rect, Ui};

use crate::{
    grid::{Area, Cell},
    window::{
        art::Ink,
        camera::Lens,
        screens::editor::{EditedLevel, Tools, paints::Paint, tools::Selection},
        ui::{Canvas, Painting, Stage, icon},
    },
};

/// With cells narrower than this many points, a grid would hide the map.
const NARROWEST_GRID: f32 = 6.0;
/// A sprite of this many pixels fills a cell.
const SPRITE_SIDE: f32 = 16.0;

pub(super) fn overlay(
    mut canvas: Canvas,
    stage: Res<Stage>,
    lens: Single<&Lens>,
    editor: Single<(&EditedLevel, &Tools)>,
) {
    let (edited, tools) = *editor;
    let mut ui = canvas.region("overlay", stage.rect);
    ui.set_clip_rect(stage.rect);
    let rect_of = |area| lens.rect_of(area, &canvas.layout);
    let one_pixel = 1.0 / canvas.layout.scale;
    draw_grid(&ui, edited.area(), rect_of(edited.area()), one_pixel);

    for mark in &edited.marks {
        let is_a_spawner = mark.paint == Paint::Spawner;
        ui.outline(rect_of(mark.area), one_pixel, if is_a_spawner { Ink::VIOLET } else { Ink::SKY });
        // The stage shows no spawner, and with errors it may lack those who cannot stand where they are.
        if is_a_spawner || !(edited.errors.is_empty() || edited.is_a_raid()) {
            let first_cell = rect_of(mark.area.min.around(0));
            let name = mark.paint.sprite(edited.pieces());
            let ghost = icon(&name).tinted(Color32::WHITE.gamma_multiply(0.8));
            let scale = first_cell.width() / ghost.size(&ui).max_elem().max(SPRITE_SIDE);
            ghost.scaled(scale).paint(&ui, first_cell.center(), Align2::CENTER_CENTER);
        }
    }
    let selected = match tools.selection {
        Some(Selection::Cells(area)) => Some(area),
        _ => tools.selected_mark(edited).map(|mark| mark.area),
    };
    if let Some(area) = selected {
        ui.outline(rect_of(area).expand(1.0), 1.5, Ink::GOLD);
    }
    for area in tools.dragged_areas(edited) {
        ui.fill(rect_of(area), Color32::from(Ink::GOLD).gamma_multiply(0.35));
    }
    if let Some(cursor) = tools.cursor {
        ui.outline(rect_of(cursor.around(0)).expand(1.0), 1.0, Ink::BONE);
    }
}

fn draw_grid(ui: &Ui, cells: Area, map: Rect, line_width: f32) {
    let Cell { x: columns, y: rows } = cells.max + Cell::new(1, 1);
    if map.width() / columns as f32 >= NARROWEST_GRID {
        let faint = Color32::from_white_alpha(14);
        for x in (1..columns).map(|column| map.left() + map.width() * column as f32 / columns as f32) {
            ui.fill(map.with_min_x(x).with_max_x(x + line_width), faint);
        }
        for y in (1..rows).map(|row| map.top() + map.height() * row as f32 / rows as f32) {
            ui.fill(map.with_min_y(y).with_max_y(y + line_width), faint);
        }
    }
    ui.outline(map.expand(1.0), 1.0, Ink::LIT_STONE);
}

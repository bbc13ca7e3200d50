//! What is drawn over the map: its grid, its marks, an answer, the selection, and what a drag is about to do.

use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

use crate::{
    grid::{Area, Cell, Heading},
    window::{
        art::Ink,
        camera::Lens,
        screens::editor::{
            EditedLevel, Preview, Tools, paints::Paint, selection_actions::SelectionAction, tools::Selection,
        },
        ui::{Canvas, Containers, Kit, Mood, Painting, Stage, button_face, icon, text},
    },
};

/// With cells narrower than this many points, a grid would hide the map.
const NARROWEST_GRID: f32 = 6.0;
/// A sprite of this many pixels fills a cell.
const SPRITE_SIDE: f32 = 16.0;

/// The stage has this much room around it, for the buttons that grow the map.
pub(super) const EDGE: f32 = 11.0;

pub(super) fn overlay(
    mut canvas: Canvas,
    stage: Res<Stage>,
    lens: Single<&Lens>,
    editor: Single<(&EditedLevel, &Tools, &Preview)>,
) {
    let (edited, tools, preview) = *editor;
    if edited.is_only_fields() {
        return;
    }
    let mut ui = canvas.region("overlay", stage.rect);
    ui.set_clip_rect(stage.rect);
    let rect_of = |area| lens.rect_of(area, &canvas.layout);
    let one_pixel = 1.0 / canvas.layout.scale;
    draw_grid(&ui, edited.area(), rect_of(edited.area()), one_pixel);

    for mark in &edited.marks {
        let is_a_spawner = mark.paint == Paint::Spawner;
        ui.outline(rect_of(mark.area), one_pixel, if is_a_spawner { Ink::VIOLET } else { Ink::SKY });
        // The stage shows no spawner or latecomer, and with errors it may lack those who cannot stand where they are.
        if is_a_spawner || mark.list == "entrances" || !(edited.errors.is_empty() || edited.is_a_raid()) {
            let first_cell = rect_of(mark.area.min.around(0));
            let name = mark.paint.sprite(edited.pieces());
            let ghost = icon(&name).tinted(Color32::WHITE.gamma_multiply(0.8));
            let scale = first_cell.width() / ghost.size(&ui).max_elem().max(SPRITE_SIDE);
            ghost.scaled(scale).paint(&ui, first_cell.center(), Align2::CENTER_CENTER);
        }
    }
    for timed in preview.answer() {
        let rect = rect_of(timed.placement.cell.around(0));
        ui.outline(rect.expand(1.0), 1.5, Ink::GLINT);
        // A hazard for a later turn is not on the board yet.
        if timed.turn > 1 {
            icon(&Paint::Hazard(timed.placement.hazard).sprite(edited.pieces())).paint(
                &ui,
                rect.center(),
                Align2::CENTER_CENTER,
            );
            text(format!("Turn {}", timed.turn), Ink::GLINT).paint(
                &ui,
                rect.center_top(),
                Align2::CENTER_BOTTOM,
            );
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

/// Draws a button at each side of the stage, which adds a row or a column on that side of the map.
pub(super) fn edges(mut canvas: Canvas, stage: Res<Stage>, edited: Single<&EditedLevel>) {
    let around = stage.rect.expand(EDGE);
    let mut ui = canvas.region("edges", around);
    ui.outline(around, EDGE, Ink::NIGHT);
    // These are too thin for a finger, which has buttons among the tools instead.
    let has_buttons = !edited.is_a_raid() && !edited.is_only_fields() && !canvas.layout.is_for_fingers();
    let (wide, tall) = (vec2(30.0, EDGE), vec2(EDGE, 30.0));
    let sides = [
        (Align2::CENTER_TOP, wide),
        (Align2::RIGHT_CENTER, tall),
        (Align2::CENTER_BOTTOM, wide),
        (Align2::LEFT_CENTER, tall),
    ];
    for (side, (anchor, size)) in Heading::ALL.into_iter().zip(sides).filter(|_| has_buttons) {
        let rect = anchor.align_size_within_rect(size, around);
        let (response, _, ink) = button_face(&mut ui.inside(rect), size, Mood::Plain);
        text("+", ink).paint(&ui, rect.center(), Align2::CENTER_CENTER);
        if response.clicked() {
            ui.trigger(SelectionAction::Grow(side));
        }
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

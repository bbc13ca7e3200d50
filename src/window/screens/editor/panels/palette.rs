//! Draws the tools, and what they paint with.

use bevy::prelude::Single;
use bevy_egui::egui::{Align2, Rect, Sense, Ui, Vec2};
use strum::VariantArray;

use super::EditorLayout;
use crate::{
    board::tale::capitalised,
    pieces::{Catalogue, Tile},
    window::{
        art::Ink,
        input::Control,
        screens::editor::{EditedLevel, Tools, map_actions::ToolAction, paints::Paint, tools::Tool},
        ui::{
            Canvas, Containers, Kit, Mood, Painting, button_face, highlighted_list, icon, name_landmark, text,
        },
    },
};

const SQUARE: Vec2 = Vec2::splat(21.0);
/// A sprite that is larger than this is shown at half its size.
const LARGEST_SPRITE: f32 = 24.0;

/// Returns a line about whichever tool or paint is pointed at.
pub(super) fn palette(mut canvas: Canvas, editor: Single<(&EditedLevel, &Tools)>) -> Option<String> {
    let (edited, tools) = *editor;
    let layout = EditorLayout::new(&canvas.layout, edited);
    let mut pointed_at = None;

    in_rows(&mut canvas.region("tools", layout.tools).panel("Tools"), Tool::VARIANTS, |row, &tool| {
        let name = format!("{tool:?}");
        let (response, mut face, ink) = button_face(row, SQUARE, Mood::lit_if(tool == tools.tool));
        face.middle().add(icon(&name.to_lowercase()).tinted(ink));
        name_landmark(row, &name, response.rect);
        if response.hovered() {
            pointed_at = Some(format!("{name} (key {})", row.key_name(Control::Tool(tool as usize))));
        }
        if response.clicked() {
            row.trigger(ToolAction::ChooseTool(tool));
        }
    });

    let chosen = tools.paint(edited);
    let mut panel = canvas.region("paints", layout.paints).panel("Paints");
    let paints = Paint::all(edited);
    let beside_the_scroll_bar = panel.available_width() - panel.spacing().scroll.allocated_width();
    let columns = squares_across(beside_the_scroll_bar);
    let chosen_row = paints.iter().position(|&paint| paint == chosen).unwrap_or(0) / columns;
    highlighted_list(&mut panel, paints.len().div_ceil(columns), SQUARE.y, chosen_row, |row, nth| {
        for &paint in paints.iter().skip(nth * columns).take(columns) {
            let response = row.allocate_response(SQUARE, Sense::CLICK);
            draw_swatch(row, response.rect.shrink(1.0), paint, edited.pieces());
            if paint == chosen || response.hovered() {
                row.outline(response.rect, 2.0, if paint == chosen { Ink::GOLD } else { Ink::STEEL });
            }
            if response.hovered() {
                pointed_at = Some(capitalised(paint.name(edited.pieces())));
            }
            if response.clicked() {
                row.trigger(ToolAction::ChoosePaint(paint));
            }
        }
    });
    pointed_at
}

/// Lays squares out in as many rows as they need.
fn in_rows<T>(ui: &mut Ui, items: &[T], mut add: impl FnMut(&mut Ui, &T)) {
    for items in items.chunks(squares_across(ui.available_width())) {
        let mut row = ui.row(SQUARE.y);
        for item in items {
            add(&mut row, item);
        }
    }
}

fn squares_across(width: f32) -> usize {
    ((width / SQUARE.x) as usize).max(1)
}

fn draw_swatch(ui: &Ui, rect: Rect, paint: Paint, pieces: &Catalogue) {
    let is_wet = matches!(paint, Paint::Tile(tile) if tile.is_wet() || tile == Tile::SteppingStone);
    ui.fill(rect, if is_wet { Ink::NAVY } else { Ink::MORTAR });
    let name = paint.sprite(pieces);
    let sprite = icon(&name);
    let scale = if sprite.size(ui).max_elem() > LARGEST_SPRITE { 0.5 } else { 1.0 };
    sprite.scaled(scale).paint(ui, rect.center(), Align2::CENTER_CENTER);
    if let Paint::Explorer(heading) = paint {
        let corner = Align2::RIGHT_BOTTOM.align_size_within_rect(Vec2::splat(9.0), rect);
        ui.fill(corner, Ink::NIGHT);
        text(["↑", "→", "↓", "←"][heading as usize], Ink::GOLD).paint(
            ui,
            corner.center(),
            Align2::CENTER_CENTER,
        );
    }
}

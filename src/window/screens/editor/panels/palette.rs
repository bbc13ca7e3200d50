//! Draws the tools, and what they paint with.

use bevy::prelude::Single;
use bevy_egui::egui::{Align2, Rect, Sense, Ui, Vec2};
use strum::VariantArray;

use super::EditorLayout;
use crate::{
    board::tale::capitalised,
    grid::Heading,
    pieces::{Catalogue, Tile},
    window::{
        art::Ink,
        input::Control,
        screens::editor::{
            EditedLevel, Tools, map_actions::ToolAction, paints::Paint, selection_actions::SelectionAction,
            tools::Tool,
        },
        ui::{
            Canvas, Containers, Kit, Layout, Mood, Painting, button, button_face, button_row,
            highlighted_list, icon, name_landmark, text,
        },
    },
};

const SQUARE: f32 = 21.0;
/// The room that a panel's frame, ribbon and scroll bar take.
const AROUND_THE_SQUARES: Vec2 = Vec2::new(22.0, 26.0);
/// A sprite that is larger than this is shown at half its size.
const LARGEST_SPRITE: f32 = 24.0;

/// The size of the tools' panel. For fingers it also holds the buttons that grow the map.
pub(super) fn tools_size(layout: &Layout) -> Vec2 {
    let squares = if layout.is_for_fingers() { Vec2::new(4.0, 3.0) } else { Vec2::new(3.0, 2.0) };
    squares * layout.tappable(SQUARE) + AROUND_THE_SQUARES
}

/// Returns a line about whichever tool or paint is pointed at.
pub(super) fn palette(mut canvas: Canvas, editor: Single<(&EditedLevel, &Tools)>) -> Option<String> {
    let (edited, tools) = *editor;
    if edited.is_only_fields() {
        return None;
    }
    let layout = EditorLayout::new(&canvas.layout, edited);
    let mut pointed_at = None;

    let square = Vec2::splat(canvas.layout.tappable(SQUARE));
    let mut panel = canvas.region("tools", layout.tools).panel("Tools");
    in_rows(&mut panel, Tool::VARIANTS, |row, &tool| {
        let name = format!("{tool:?}");
        let (response, mut face, ink) = button_face(row, square, Mood::lit_if(tool == tools.tool));
        face.middle().add(icon(&name.to_lowercase()).tinted(ink));
        name_landmark(row, &name, response.rect);
        if response.hovered() {
            pointed_at = Some(match row.key_name(Control::Tool(tool as usize)) {
                key if key.is_empty() => name,
                key => format!("{name} (key {key})"),
            });
        }
        if response.clicked() {
            row.trigger(ToolAction::ChooseTool(tool));
        }
    });

    if canvas.layout.is_for_fingers() && !edited.is_a_raid() {
        let grow = |side: Heading| {
            button(["+ top", "+ right", "+ foot", "+ left"][side as usize], SelectionAction::Grow(side))
        };
        button_row(&mut panel.row(square.y), 0.0, Heading::ALL.map(grow));
    }

    let chosen = tools.paint(edited);
    let mut panel = canvas.region("paints", layout.paints).panel("Paints");
    let paints = Paint::all(edited);
    let beside_the_scroll_bar = panel.available_width() - panel.spacing().scroll.allocated_width();
    let columns = squares_across(&panel, beside_the_scroll_bar);
    let chosen_row = paints.iter().position(|&paint| paint == chosen).unwrap_or(0) / columns;
    highlighted_list(&mut panel, paints.len().div_ceil(columns), square.y, chosen_row, |row, nth| {
        for &paint in paints.iter().skip(nth * columns).take(columns) {
            let response = row.allocate_response(square, Sense::CLICK);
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
    for items in items.chunks(squares_across(ui, ui.available_width())) {
        let mut row = ui.control_row(SQUARE);
        for item in items {
            add(&mut row, item);
        }
    }
}

fn squares_across(ui: &Ui, width: f32) -> usize {
    ((width / ui.tappable(SQUARE)) as usize).max(1)
}

fn draw_swatch(ui: &Ui, rect: Rect, paint: Paint, pieces: &Catalogue) {
    let is_wet = matches!(paint, Paint::Tile(tile) if tile.is_wet() || tile == Tile::SteppingStone);
    ui.fill(rect, if is_wet { Ink::NAVY } else { Ink::MORTAR });
    let name = paint.sprite(pieces);
    let sprite = icon(&name);
    let scale = if sprite.size(ui).max_elem() > LARGEST_SPRITE { 0.5 } else { 1.0 };
    sprite.scaled(scale * (rect.width() / 18.0).floor().max(1.0)).paint(
        ui,
        rect.center(),
        Align2::CENTER_CENTER,
    );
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

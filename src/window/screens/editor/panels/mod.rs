//! Draws the editor: the palette, the map and the inspector side by side, between a bar and a footer.

mod bar;
mod help;
mod inspector;
mod overlay;
mod palette;
mod problems;
mod prompt;
mod sketch;
mod waves;

use bevy::prelude::*;
use bevy_egui::egui;

use super::{EditedLevel, Tools};
use crate::window::{
    state::{FrameSet, Screen},
    ui::{AddPanels, Cutting, Layout, Stage, StageUse},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_stage.in_set(FrameSet::Layout).run_if(in_state(Screen::Editor)));
    // The palette and the inspector pass on a line about whatever is pointed at, for the footer to show.
    let with_footer = palette::palette.pipe(inspector::inspector).pipe(bar::editors_footer);
    let panels = (
        overlay::overlay,
        overlay::edges,
        waves::selected_wave,
        waves::timeline,
        bar::top_bar,
        problems::problems,
        with_footer,
        sketch::sketch,
        prompt::prompt,
    );
    app.add_panels(Screen::Editor, panels.chain()).add_help(Screen::Editor, help::help);
}

struct EditorLayout {
    tools: egui::Rect,
    paints: egui::Rect,
    inspector: egui::Rect,
    problems: egui::Rect,
    /// Only a raid has room for this.
    timeline: egui::Rect,
    map: egui::Rect,
}

impl EditorLayout {
    fn new(layout: &Layout, edited: &EditedLevel) -> Self {
        let mut map = layout.above_the_toolbar();
        if edited.is_only_fields() {
            return Self::of_only_fields(layout);
        }
        let squares = palette::tools_size(layout);
        let (tools, paints, inspector) = if layout.is_upright {
            let inspector = map.cut_bottom((map.height() / 4.0).round());
            let mut paints = map.cut_bottom(squares.y);
            (paints.cut_left(squares.x), paints, inspector)
        } else {
            let mut paints = map.cut_left(squares.x);
            (
                paints.cut_top(squares.y),
                paints,
                map.cut_right(if layout.is_for_fingers() { 222.0 } else { 164.0 }),
            )
        };
        let problems = map.cut_bottom(if edited.is_a_raid() { 47.0 } else { 67.0 });
        let timeline = map.cut_bottom(if edited.is_a_raid() { 72.0 } else { 0.0 });
        Self { tools, paints, inspector, problems, timeline, map }
    }

    /// With nothing to paint, the inspector and the bots' report have the room.
    fn of_only_fields(layout: &Layout) -> Self {
        let mut map = layout.above_the_toolbar();
        let inspector = if layout.is_upright {
            map.cut_bottom((0.4 * map.height()).round())
        } else {
            map.cut_right(222.0)
        };
        let problems = map.cut_bottom((0.42 * map.height()).round().min(170.0));
        let none = egui::Rect::from_min_max(map.min, map.min);
        Self { tools: none, paints: none, inspector, problems, timeline: none, map }
    }
}

fn set_the_stage(layout: Res<Layout>, editor: Single<(&EditedLevel, &Tools)>, mut stage: ResMut<Stage>) {
    let (edited, tools) = *editor;
    let key_cursor = tools.cursor.filter(|_| tools.is_cursor_by_keys);
    *stage = Stage {
        rect: EditorLayout::new(&layout, edited).map.shrink(overlay::EDGE),
        used_for: if edited.is_only_fields() { StageUse::Show } else { StageUse::Edit },
        key_cursor,
    };
}

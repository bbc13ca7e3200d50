//! The keys and the mouse on the editor's map.

use bevy::prelude::*;
use strum::VariantArray;

use super::{EditedLevel, EditorFocus, Inspector, Tools, paints::Paint, regions, tools::Tool};
use crate::{
    grid::{Cell, Heading},
    window::{
        camera::StagePointer,
        input::{AddActions, Control, Keyboard, ScreenAction},
        notices::Notices,
        state::{Screen, has_focus},
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<CursorAction, _>(has_focus(EditorFocus::Map));
    for focus in EditorFocus::EDITING {
        app.add_actions::<ToolAction, _>(has_focus(focus));
        app.add_observer(follow_the_pointer.run_if(in_state(focus)));
    }
    app.add_observer(work_the_cursor).add_observer(work_the_tools);
}

/// These need the map to have the keys.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum CursorAction {
    Move(Heading),
    /// Paints one cell with a brush. With another tool, it begins or ends a drag.
    Press,
    /// Drops the drag or the selection, or leaves the hall or the editor if there is neither.
    Back,
    FocusInspector,
}

impl ScreenAction for CursorAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(Heading::North)),
        (Control::Arrow(Heading::East), Self::Move(Heading::East)),
        (Control::Arrow(Heading::South), Self::Move(Heading::South)),
        (Control::Arrow(Heading::West), Self::Move(Heading::West)),
        (Control::Confirm, Self::Press),
        (Control::Back, Self::Back),
        (Control::SwitchPane, Self::FocusInspector),
    ];
}

/// These work while the inspector has the keys too.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ToolAction {
    ChooseTool(Tool),
    NextTool,
    ChoosePaint(Paint),
    /// Moves along the palette by this many paints.
    ShiftPaint(i32),
}

impl ScreenAction for ToolAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Tool(0), Self::ChooseTool(Tool::Brush)),
        (Control::Tool(1), Self::ChooseTool(Tool::Line)),
        (Control::Tool(2), Self::ChooseTool(Tool::Rectangle)),
        (Control::Tool(3), Self::ChooseTool(Tool::Fill)),
        (Control::Tool(4), Self::ChooseTool(Tool::Picker)),
        (Control::Tool(5), Self::ChooseTool(Tool::Select)),
        (Control::NextTool, Self::NextTool),
        (Control::PreviousPaint, Self::ShiftPaint(-1)),
        (Control::NextPaint, Self::ShiftPaint(1)),
    ];
}

fn follow_the_pointer(
    pointer: On<StagePointer>,
    editor: Single<(&mut Tools, &mut EditedLevel, &mut Inspector)>,
    keyboard: Res<Keyboard>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (mut tools, mut edited, mut inspector) = editor.into_inner();
    match *pointer {
        _ if edited.is_only_fields() => {}
        StagePointer::Moved(cell) => {
            tools.is_cursor_by_keys = false;
            tools.point_at(&mut edited, cell);
        }
        StagePointer::Pressed => {
            commands.set_state_if_neq(EditorFocus::Map);
            inspector.finish_typing(&mut edited, &mut notices);
            if keyboard.has_shift() { tools.begin_selecting() } else { tools.press(&mut edited) }
        }
        // A drag that the keys began is theirs to end.
        StagePointer::Released if tools.is_cursor_by_keys => {}
        StagePointer::Released => tools.release(&mut edited),
        StagePointer::RightClicked => {
            if let Some(pointed_at) = tools.pointed_at(&edited).filter(|_| tools.drag.is_none()) {
                regions::delete(&mut edited, pointed_at);
            }
            let_go(&mut tools);
        }
    }
}

fn let_go(tools: &mut Tools) {
    tools.drag = None;
    tools.selection = None;
}

fn work_the_cursor(
    action: On<CursorAction>,
    editor: Single<(&mut Tools, &mut EditedLevel, &mut Inspector)>,
    mut commands: Commands,
) {
    let (mut tools, mut edited, mut inspector) = editor.into_inner();
    match *action {
        CursorAction::Move(_) | CursorAction::Press if edited.is_only_fields() => {}
        CursorAction::Move(way) => {
            let area = edited.area();
            let middle = Cell::new(area.max.x / 2, area.max.y / 2);
            let cell = area.nearest(tools.cursor.map_or(middle, |cell| cell.step(way)));
            tools.is_cursor_by_keys = true;
            tools.point_at(&mut edited, Some(cell));
        }
        CursorAction::Press if tools.drag.is_some() => tools.release(&mut edited),
        CursorAction::Press => {
            tools.press(&mut edited);
            if tools.tool == Tool::Brush && !tools.is_carrying() {
                tools.release(&mut edited);
            }
        }
        CursorAction::Back if tools.drag.is_some() || tools.selection.is_some() => let_go(&mut tools),
        CursorAction::Back if edited.is_in_a_hall() => inspector.close(&mut edited, &mut tools),
        CursorAction::Back => commands.set_state(Screen::Menu),
        CursorAction::FocusInspector => commands.set_state(EditorFocus::Inspector),
    }
}

fn work_the_tools(action: On<ToolAction>, editor: Single<(&mut Tools, &EditedLevel)>) {
    let (mut tools, edited) = editor.into_inner();
    match *action {
        ToolAction::ChooseTool(tool) => tools.choose_tool(tool),
        ToolAction::NextTool => {
            let next = wrap_round(tools.tool as usize, 1, Tool::VARIANTS.len());
            tools.choose_tool(Tool::VARIANTS[next]);
        }
        ToolAction::ChoosePaint(paint) => tools.choose_paint(paint),
        ToolAction::ShiftPaint(steps) => {
            let all = Paint::all(edited);
            let now = all.iter().position(|&paint| paint == tools.paint(edited)).unwrap_or(0);
            tools.choose_paint(all[wrap_round(now, steps, all.len())]);
        }
    }
}

//! The keys and buttons with which a sprite or a shape is drawn.

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools,
    prompt::{PromptKind, ShowPrompt},
    shapes,
    sketch::Sketch,
};
use crate::{
    grid::{Cell, Heading},
    level_file::Axis,
    window::{
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        state::has_focus,
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<SketchAction, _>(has_focus(EditorFocus::Sketch)).add_observer(carry_out);
    app.add_observer(open);
    // However the sketch is left, what was drawn goes into the level.
    app.add_systems(OnExit(EditorFocus::Sketch), finish_on_leaving);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum SketchAction {
    Move(Heading),
    Dab,
    Erase,
    /// Begins a stroke of the mouse on this cell.
    Press(Cell, Option<u8>),
    /// Carries the stroke on to this cell.
    Stroke(Cell, Option<u8>),
    ChooseInk(Option<u8>),
    /// Moves along the inks by this many.
    ShiftInk(i32),
    Resize(Axis, i32),
    /// Changes between painting one pixel and filling an area.
    ToggleFill,
    Clear,
    Mirror,
    OpenPicture,
    NextFrame,
    AddFrame,
    RemoveFrame,
    Undo,
    Done,
}

impl ScreenAction for SketchAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(Heading::North)),
        (Control::Arrow(Heading::East), Self::Move(Heading::East)),
        (Control::Arrow(Heading::South), Self::Move(Heading::South)),
        (Control::Arrow(Heading::West), Self::Move(Heading::West)),
        (Control::Confirm, Self::Dab),
        (Control::Delete, Self::Erase),
        (Control::PreviousPaint, Self::ShiftInk(-1)),
        (Control::NextPaint, Self::ShiftInk(1)),
        (Control::InsertRow, Self::Resize(Axis::Row, 1)),
        (Control::RemoveRow, Self::Resize(Axis::Row, -1)),
        (Control::InsertColumn, Self::Resize(Axis::Column, 1)),
        (Control::RemoveColumn, Self::Resize(Axis::Column, -1)),
        (Control::Tool(3), Self::ToggleFill),
        (Control::Tool(4), Self::Clear),
        (Control::Tool(5), Self::Mirror),
        (Control::OpenLevel, Self::OpenPicture),
        (Control::NextTool, Self::NextFrame),
        (Control::Duplicate, Self::AddFrame),
        (Control::Cut, Self::RemoveFrame),
        (Control::Undo, Self::Undo),
        (Control::Back, Self::Done),
    ];
}

/// Asks for this field of the selected piece to be opened for drawing.
#[derive(Event)]
pub(super) struct OpenSketch(pub &'static str);

fn open(
    request: On<OpenSketch>,
    editor: Single<(Entity, &EditedLevel, &Tools)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let OpenSketch(field) = *request;
    let (entity, edited, tools) = *editor;
    let Some(sketch) = tools.selection.and_then(|piece| Sketch::open(edited, piece, field)) else {
        return notices.tell("This piece cannot be drawn until its errors are mended.");
    };
    commands.entity(entity).insert(sketch);
    commands.set_state(EditorFocus::Sketch);
}

fn carry_out(action: On<SketchAction>, mut sketch: Single<&mut Sketch>, mut commands: Commands) {
    let (cursor, ink) = (sketch.cursor, sketch.ink);
    match *action {
        SketchAction::Move(way) => sketch.cursor = sketch.frame().area().nearest(cursor.step(way)),
        SketchAction::Dab => commands.trigger(SketchAction::Press(cursor, ink)),
        SketchAction::Erase => commands.trigger(SketchAction::Press(cursor, None)),
        SketchAction::Press(cell, ink) => {
            sketch.begin_a_change();
            if sketch.is_filling { sketch.fill(cell, ink) } else { sketch.draw(cell, ink) }
        }
        SketchAction::Stroke(..) if sketch.is_filling => {}
        SketchAction::Stroke(cell, ink) => shapes::line(cursor, cell).for_each(|cell| sketch.draw(cell, ink)),
        SketchAction::ChooseInk(ink) => sketch.ink = ink,
        SketchAction::ShiftInk(steps) => {
            let inks = sketch.inks();
            let now = inks.iter().position(|&other| other == ink).unwrap_or(0);
            sketch.ink = inks[wrap_round(now, steps, inks.len())];
        }
        SketchAction::Resize(axis, by) => sketch.resize(axis, by),
        SketchAction::ToggleFill => sketch.is_filling = !sketch.is_filling,
        SketchAction::Clear => sketch.clear(),
        SketchAction::Mirror => sketch.mirror(),
        SketchAction::OpenPicture if sketch.is_a_sprite() => {
            commands.trigger(ShowPrompt(PromptKind::Picture(String::new())))
        }
        SketchAction::OpenPicture => {}
        SketchAction::NextFrame => sketch.shown = wrap_round(sketch.shown, 1, sketch.frames.len()),
        SketchAction::AddFrame => sketch.add_frame(),
        SketchAction::RemoveFrame => sketch.remove_frame(),
        SketchAction::Undo => sketch.undo(),
        SketchAction::Done => commands.set_state(EditorFocus::Inspector),
    }
}

fn finish_on_leaving(mut editors: Query<(Entity, &Sketch, &mut EditedLevel)>, mut commands: Commands) {
    for (entity, sketch, mut edited) in &mut editors {
        finish(sketch, &mut edited, commands.entity(entity));
    }
}

/// Writes what has been drawn into the level, and closes the sketch.
pub(super) fn finish(sketch: &Sketch, edited: &mut EditedLevel, mut editor: EntityCommands) {
    let edits = sketch.edits(edited);
    edited.edit(edits);
    editor.try_remove::<Sketch>();
}

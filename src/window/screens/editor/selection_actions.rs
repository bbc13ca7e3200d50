//! What can be done to the selection or, with none, to whatever is under the cursor.

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools, lines,
    regions::{self, Clipping},
    tools::Selection,
};
use crate::{
    grid::Heading,
    level_file::Axis,
    window::{
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        platform::{AskForPaste, CopyCode},
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<SelectionAction, _>(has_focus(focus));
    }
    app.init_resource::<Clipboard>().add_observer(carry_out);
    // The next paste is then of the code, as the latest thing copied.
    app.add_observer(|_: On<CopyCode>, mut clipboard: ResMut<Clipboard>| clipboard.0 = None);
}

/// It outlasts a level, so that part of one can be pasted into another.
#[derive(Resource, Default)]
struct Clipboard(Option<Clipping>);

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum SelectionAction {
    Copy,
    Cut,
    /// Pastes at the cursor what was copied. With nothing copied or nowhere to put it, it opens the code on the
    /// system's clipboard.
    Paste,
    Delete,
    Duplicate,
    /// Inserts a row or a column on this side of the selected cells, or of the cursor.
    InsertLine(Heading),
    RemoveLines(Axis),
    /// Adds a row or a column on this side of the whole map.
    Grow(Heading),
}

impl ScreenAction for SelectionAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Copy, Self::Copy),
        (Control::Cut, Self::Cut),
        (Control::Paste, Self::Paste),
        (Control::Delete, Self::Delete),
        (Control::Duplicate, Self::Duplicate),
        (Control::InsertRow, Self::InsertLine(Heading::North)),
        (Control::InsertColumn, Self::InsertLine(Heading::West)),
        (Control::RemoveRow, Self::RemoveLines(Axis::Row)),
        (Control::RemoveColumn, Self::RemoveLines(Axis::Column)),
    ];
}

fn carry_out(
    action: On<SelectionAction>,
    editor: Single<(&mut Tools, &mut EditedLevel)>,
    mut clipboard: ResMut<Clipboard>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    use SelectionAction::*;

    let (mut tools, mut edited) = editor.into_inner();
    let edited = &mut *edited;
    let pointed_mark = tools.pointed_mark(edited).map(|mark| mark.selection());
    let subject = tools.selection.or(pointed_mark);
    let selected_cells = if let Some(Selection::Cells(area)) = tools.selection { Some(area) } else { None };
    let cells = selected_cells.or(tools.cursor.map(|cell| cell.around(0)));
    match *action {
        Copy | Cut if let Some(subject) = subject => {
            clipboard.0 = Clipping::of(edited, subject);
            if *action == Cut && clipboard.0.is_some() {
                commands.trigger(Delete);
            }
        }
        Copy => commands.trigger(super::filing::FileAction::CopyCode),
        Paste => match (&clipboard.0, tools.cursor.or(cells.map(|area| area.min))) {
            (Some(clipping), Some(corner)) => tools.selection = clipping.paste(edited, corner),
            _ => commands.trigger(AskForPaste),
        },
        Delete if let Some(subject) = tools.selection.take().or(tools.pointed_at(edited)) => {
            regions::delete(edited, subject);
        }
        Duplicate if let Some(subject) = subject => {
            tools.selection = regions::duplicate(edited, subject).or(tools.selection);
        }
        InsertLine(side) if let Some(area) = cells => {
            let moved = lines::insert(edited, area, side);
            tools.selection = selected_cells.map(|_| Selection::Cells(moved)).or(tools.selection);
        }
        RemoveLines(axis) if let Some(area) = cells => {
            lines::remove(edited, area, axis);
            tools.selection = None;
            tools.cursor = tools.cursor.map(|cell| edited.area().nearest(cell));
        }
        Grow(side) => {
            lines::insert(edited, edited.area(), side);
            tools.selection = None;
        }
        Cut | Delete | Duplicate | InsertLine(_) | RemoveLines(_) => {
            notices.tell("Point at something, or select it, first.")
        }
    }
    tools.drag = None;
}

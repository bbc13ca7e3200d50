//! Working the inspector: moving among its rows, changing their values, and typing into them.

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools, own_pieces,
    prompt::{PromptKind, ShowPrompt},
    row::{InspectorRow, RowKind},
    rows::rows,
    sketch_actions::OpenSketch,
};
use crate::{
    grid::Heading,
    level_file::{Edit, PathStep, schema::ValueShape},
    window::{
        input::{AddActions, AwaitingText, Control, ScreenAction},
        notices::Notices,
        state::{FrameSet, has_focus},
        ui::wrap_round,
    },
};

const NEW_WAVE: &str = "(count: 4, after: 300)";

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<InspectorAction, _>(has_focus(EditorFocus::Inspector)).add_observer(carry_out);
    app.add_systems(
        Update,
        release_the_letters.in_set(FrameSet::Derive).run_if(resource_exists::<AwaitingText>),
    );
}

#[derive(Component, Default)]
pub(super) struct Inspector {
    pub highlight: usize,
    pub typing: Option<Typing>,
}

/// The row that is being typed into, and the text so far.
pub(super) struct Typing {
    pub row: InspectorRow,
    pub text: String,
    /// What the field held at first. Leaving that there changes nothing.
    at_first: String,
}

impl Typing {
    /// Fails with what should have been typed.
    pub fn edits(&self, edited: &EditedLevel) -> Result<Vec<Edit>, &'static str> {
        if self.text == self.at_first || self.text == self.row.value {
            return Ok(Vec::new());
        }
        self.row.edits(edited, &self.text)
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum InspectorAction {
    /// Moves the highlight down by this many rows.
    Move(i32),
    /// Takes the keys, and moves the highlight to this row.
    Highlight(usize),
    /// Changes the highlighted value by this many steps.
    Change(i32),
    /// Presses the highlighted button, changes its choice, or begins or ends typing into it.
    Activate,
    /// Drops what is being typed, or else gives the keys back to the map.
    Back,
    FocusMap,
}

impl ScreenAction for InspectorAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Arrow(Heading::West), Self::Change(-1)),
        (Control::Arrow(Heading::East), Self::Change(1)),
        (Control::Confirm, Self::Activate),
        (Control::Back, Self::Back),
        (Control::SwitchPane, Self::FocusMap),
    ];
}

impl Inspector {
    /// Whatever was being typed goes into the level, unless it makes no sense.
    pub fn finish_typing(&mut self, edited: &mut EditedLevel, notices: &mut Notices) {
        let Some(typing) = self.typing.take() else { return };
        match typing.edits(edited) {
            Ok(edits) => {
                edited.edit(edits);
            }
            Err(expected) => {
                notices.tell(format!("The {} is unchanged: it takes {expected}.", typing.row.label))
            }
        }
    }

    fn activate(
        &mut self,
        row: &InspectorRow,
        edited: &mut EditedLevel,
        tools: &mut Tools,
        commands: &mut Commands,
    ) {
        match row.kind {
            RowKind::Select(selection) => {
                edited.edit(edited.written_out("waves").filter(|_| selection.is_some()));
                tools.selection = selection;
                self.highlight = 0;
            }
            RowKind::Act(action) => commands.trigger(action),
            RowKind::Draw(field) => commands.trigger(OpenSketch(field)),
            RowKind::AddPiece(list) => {
                tools.selection = own_pieces::add(edited, list);
                if let Some(paint) = tools.selection.and_then(|piece| own_pieces::paint_of(edited, piece)) {
                    tools.choose_paint(paint);
                }
                self.highlight = 0;
                // A new piece's first row is its name, which whatever is typed next replaces.
                let name = rows(edited, tools).into_iter().next().filter(|_| tools.selection.is_some());
                self.typing = name.map(|row| Typing {
                    row: InspectorRow { usual: row.value.clone(), ..row },
                    text: String::new(),
                    at_first: String::new(),
                });
            }
            RowKind::Value(_, ValueShape::Paragraph) => {
                commands
                    .trigger(ShowPrompt(PromptKind::Paragraph { row: row.clone(), text: row.value.clone() }));
            }
            RowKind::AddWave => {
                let add =
                    Edit::Set(vec![PathStep::Field("waves"), PathStep::Entry(usize::MAX)], NEW_WAVE.into());
                edited.edit(edited.written_out("waves").into_iter().chain([add]));
            }
            RowKind::Value(_, ValueShape::OneOf(_)) => row.change(1, edited),
            _ => {
                self.typing =
                    Some(Typing { row: row.clone(), text: row.value.clone(), at_first: row.value.clone() })
            }
        }
    }
}

fn carry_out(
    action: On<InspectorAction>,
    editor: Single<(&mut Inspector, &mut EditedLevel, &mut Tools)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    use InspectorAction::*;
    let (mut inspector, mut edited, mut tools) = editor.into_inner();
    let was_typing = inspector.typing.is_some();
    if *action == Back {
        inspector.typing = None;
    }
    inspector.finish_typing(&mut edited, &mut notices);
    let rows = rows(&edited, &tools);
    let place = inspector.highlight.min(rows.len() - 1);
    match *action {
        Back | Activate if was_typing => {}
        Back | FocusMap => commands.set_state(EditorFocus::Map),
        Activate => inspector.activate(&rows[place], &mut edited, &mut tools, &mut commands),
        Move(steps) => inspector.highlight = wrap_round(place, steps, rows.len()),
        Highlight(place) => {
            inspector.highlight = place;
            commands.set_state_if_neq(EditorFocus::Inspector);
        }
        Change(steps) if rows[place].has_steps() => rows[place].change(steps, &mut edited),
        Change(_) => {}
    }
    if inspector.typing.is_some() {
        commands.insert_resource(AwaitingText);
    } else {
        commands.remove_resource::<AwaitingText>();
    }
}

/// Shortcuts work again once the typing has ended, however that came about.
fn release_the_letters(
    inspectors: Query<&Inspector>,
    focus: Option<Res<State<EditorFocus>>>,
    mut commands: Commands,
) {
    let is_typing = inspectors.iter().any(|inspector| inspector.typing.is_some());
    if !is_typing || focus.is_none_or(|focus| *focus != EditorFocus::Inspector) {
        commands.remove_resource::<AwaitingText>();
    }
}

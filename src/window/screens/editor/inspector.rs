//! Working the inspector: moving among its rows, changing their values, and typing into them.

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools, own_pieces,
    pages::{self, Page},
    picks::Chooser,
    prompt::{PromptKind, ShowPicks, ShowPrompt},
    row::{InspectorRow, RowKind},
    rows::rows,
    sample::SampleAction,
    sketch_actions::OpenSketch,
};
use crate::{
    grid::Heading,
    level_file::{Edit, PathStep, schema::ValueShape},
    window::{
        input::{AddActions, AwaitingText, Control, ScreenAction},
        notices::Notices,
        state::{FrameSet, Screen, has_focus},
        ui::wrap_round,
    },
};

/// Choosing a row that has no more choices than this goes on to the next, and shows no list.
const FEW_CHOICES: usize = 4;
const NEW_WAVE: &str = "(count: 4, after: 300)";

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<InspectorAction, _>(has_focus(EditorFocus::Inspector)).add_observer(carry_out);
    app.add_systems(Update, take_the_keys.in_set(FrameSet::Derive).run_if(in_state(EditorFocus::Map)));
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
    /// Drops what is being typed, or else closes a page, or else gives the keys back to the map.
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
        match row.kind.clone() {
            RowKind::Select(selection) => {
                edited.edit(edited.written_out("waves").filter(|_| selection.is_some()));
                tools.selection = selection;
                self.highlight = 0;
            }
            RowKind::Act(action) => commands.trigger(action),
            RowKind::Draw(field) => commands.trigger(OpenSketch(field)),
            RowKind::AddPiece(sort) => {
                tools.selection = own_pieces::add(edited, sort);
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
            RowKind::Value(_, ValueShape::OneOf(choices))
                if choices.names(edited.pieces()).len() <= FEW_CHOICES =>
            {
                row.change(1, edited);
            }
            RowKind::Value(path, ValueShape::OneOf(choices)) => {
                let is_optional = !row.value.is_empty() && matches!(path.last(), Some(PathStep::Field(_)));
                let chooser = Chooser::Name { removal: is_optional.then(|| path.clone()), path, choices };
                commands.trigger(ShowPicks { title: row.label.trim().into(), chooser });
            }
            RowKind::Choose(chooser) => {
                commands
                    .trigger(ShowPicks { title: row.label.trim_start_matches(['+', ' ']).into(), chooser });
            }
            RowKind::Open(page) => self.open(page, edited, tools),
            RowKind::Close => self.close(edited, tools),
            RowKind::Remove(path) => {
                edited.edit([Edit::Remove(path)]);
                self.close(edited, tools);
            }
            RowKind::DrawHall(path) => {
                tools.pages.enter_a_hall();
                edited.turn_to_a_hall(Some(path));
                self.highlight = 0;
                commands.set_state(EditorFocus::Map);
            }
            RowKind::File(action) => commands.trigger(action),
            RowKind::Sample(action) => commands.trigger(action),
            RowKind::SampleSeed | RowKind::SampleRank => change(row, 1, edited, commands),
            _ => {
                self.typing =
                    Some(Typing { row: row.clone(), text: row.value.clone(), at_first: row.value.clone() })
            }
        }
    }

    /// The page of one of a descent's halls puts that hall on the stage.
    fn open(&mut self, page: Page, edited: &mut EditedLevel, tools: &mut Tools) {
        let writing_out = match &page {
            Page::Value { shape: ValueShape::Behaviours(_), .. } => {
                tools.selection.and_then(|piece| own_pieces::writing_out_its_behaviours(edited, piece))
            }
            _ => pages::writing_out(edited, &page),
        };
        edited.edit(writing_out);
        if let Page::Value { title, path, .. } = &page
            && let [PathStep::Field("acts"), _, PathStep::Field("halls" | "lairs" | "bosses"), _] = path[..]
        {
            tools.sample.hall.clone_from(title);
        }
        tools.pages.push(page, tools.selection, std::mem::take(&mut self.highlight));
    }

    /// Closes the page, or else the hall that is being drawn.
    pub fn close(&mut self, edited: &mut EditedLevel, tools: &mut Tools) {
        if let Some(place) = tools.pages.pop(tools.selection) {
            self.highlight = place;
        } else if edited.is_in_a_hall() {
            tools.pages.leave_the_hall();
            (tools.selection, tools.cursor, self.highlight) = (None, None, 0);
            edited.turn_to_a_hall(None);
        }
    }
}

fn change(row: &InspectorRow, steps: i32, edited: &mut EditedLevel, commands: &mut Commands) {
    match row.kind {
        RowKind::SampleSeed => commands.trigger(SampleAction::ShiftSeed(steps)),
        RowKind::SampleRank => commands.trigger(SampleAction::ShiftRank(steps)),
        _ => row.change(steps, edited),
    }
}

/// A descent or a pack has no map that could have the keys.
fn take_the_keys(edited: Single<&EditedLevel>, mut commands: Commands) {
    if edited.is_only_fields() {
        commands.set_state(EditorFocus::Inspector);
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
        Back if tools.pages.top(tools.selection).is_some() => inspector.close(&mut edited, &mut tools),
        Back | FocusMap if !edited.is_only_fields() => commands.set_state(EditorFocus::Map),
        Back if tools.selection.is_some() => (tools.selection, inspector.highlight) = (None, 0),
        Back => commands.set_state(Screen::Menu),
        FocusMap => {}
        Activate => {
            inspector.highlight = place;
            inspector.activate(&rows[place], &mut edited, &mut tools, &mut commands);
        }
        Move(steps) => inspector.highlight = wrap_round(place, steps, rows.len()),
        Highlight(place) => {
            inspector.highlight = place;
            commands.set_state_if_neq(EditorFocus::Inspector);
        }
        Change(steps) if rows[place].has_steps() => change(&rows[place], steps, &mut edited, &mut commands),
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

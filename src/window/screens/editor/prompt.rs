//! The editor's questions: what to do with the file, what to call it, whether to overwrite one, and longer texts.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools,
    export::{self, PackDetails},
    filing::{FileAction, SaveLevel, SaveTarget},
    picks::{self, Chooser, Pick, PickOutcome},
    row::InspectorRow,
};
use crate::{
    files,
    grid::Heading,
    level::printable,
    level_file::{PACK_FILE, is_a_code},
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::{DroppedPicture, EditTarget, OpenEditor},
        notices::Notices,
        platform::{InAPage, Storage},
        state::has_focus,
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<PromptAction, _>(has_focus(EditorFocus::Prompt));
    app.add_observer(show)
        .add_observer(show_the_picks)
        .add_observer(take_the_pick)
        .add_observer(move_the_highlight)
        .add_observer(answer);
}

#[derive(Component)]
pub(super) struct Prompt {
    pub kind: PromptKind,
    /// The row of its list, or the one of its text fields, that has the keys.
    pub highlight: usize,
    /// The part of the editor that has the keys again once it is answered.
    back_to: EditorFocus,
}

/// Asks the maker a question. If one is still up, the new one takes its place.
#[derive(Event)]
pub(super) struct ShowPrompt(pub PromptKind);

/// Asks the maker to pick from a list.
#[derive(Event)]
pub(super) struct ShowPicks {
    pub title: String,
    pub chooser: Chooser,
}

#[derive(Event)]
struct TakePick(PickOutcome);

#[derive(Clone)]
pub(super) enum PromptKind {
    /// It lists the picks that have what is typed in them.
    Picks {
        title: String,
        typed: String,
        picks: Vec<Pick>,
    },
    /// It asks for the path of a PNG.
    Picture(String),
    FileMenu(Vec<(&'static str, FileAction)>),
    /// It lists the levels whose labels have what is typed in them.
    Open {
        typed: String,
        levels: Vec<(String, EditTarget)>,
    },
    SaveAs(TypedName),
    Rename(TypedName),
    /// It asks whether to replace the file that has the name which was typed.
    Replace(SaveTarget),
    /// It asks whether to overwrite the open file, which has changed on disk.
    Overwrite,
    /// It asks whether to drop a level that has never been saved, for a new one of its kind.
    StartAgain,
    Paragraph {
        row: InspectorRow,
        text: String,
    },
    Export(PackDetails),
    ReplaceZip {
        file: PathBuf,
        bytes: Vec<u8>,
    },
}

/// Where a level is to go.
#[derive(Clone, Default)]
pub(super) struct TypedName {
    pub name: String,
    /// A folder among the player's own levels, or nothing.
    pub pack: String,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum PromptAction {
    /// Moves the highlight down by this many rows.
    Move(i32),
    Highlight(usize),
    Accept,
    Cancel,
    /// Asks for another name.
    OtherName,
    /// Drops the edits, and takes the file as it now is on disk.
    TakeTheFile,
}

impl ScreenAction for PromptAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Confirm, Self::Accept),
        (Control::Back, Self::Cancel),
        (Control::Save, Self::OtherName),
        (Control::Undo, Self::TakeTheFile),
    ];
}

impl PromptKind {
    fn row_count(&self) -> usize {
        match self {
            Self::FileMenu(entries) => entries.len(),
            Self::Open { typed, levels } => matching(typed, levels).len(),
            Self::Picks { typed, picks, .. } => picks::matching(typed, picks).len(),
            Self::SaveAs(_) | Self::Rename(_) => 2,
            Self::Export(_) => 4,
            _ => 1,
        }
    }
}

/// Lists the levels to offer for what is typed. A code, or the path of a file that is there, is offered itself.
pub(super) fn matching(typed: &str, levels: &[(String, EditTarget)]) -> Vec<(String, EditTarget)> {
    let (path, wanted) = (typed_path(typed), typed.trim().to_lowercase());
    if is_a_code(&path) || files::is_file(&path) {
        return vec![(printable(typed.trim()), EditTarget::Existing(path))];
    }
    levels.iter().filter(|(label, _)| label.to_lowercase().contains(&wanted)).cloned().collect()
}

fn show(
    request: On<ShowPrompt>,
    focus: If<Res<State<EditorFocus>>>,
    open: Option<Single<&mut Prompt>>,
    mut commands: Commands,
) {
    let kind = request.0.clone();
    match open {
        Some(mut prompt) => **prompt = Prompt { kind, highlight: 0, back_to: prompt.back_to },
        None => {
            // A sketch is put away as soon as it loses the keys.
            let back_to =
                if *focus.get() == EditorFocus::Sketch { EditorFocus::Inspector } else { *focus.get() };
            let prompt = Prompt { kind, highlight: 0, back_to };
            commands.spawn((Name::new("Prompt"), prompt, DespawnOnExit(EditorFocus::Prompt)));
        }
    }
    commands.set_state_if_neq(EditorFocus::Prompt);
}

fn show_the_picks(request: On<ShowPicks>, editor: Single<(&EditedLevel, &Tools)>, mut commands: Commands) {
    let (edited, tools) = *editor;
    let picks = request.chooser.picks(edited, &tools.sample);
    commands.trigger(ShowPrompt(PromptKind::Picks {
        title: request.title.clone(),
        typed: String::new(),
        picks,
    }));
}

fn take_the_pick(pick: On<TakePick>, editor: Single<(&mut EditedLevel, &mut Tools)>, mut commands: Commands) {
    let (mut edited, mut tools) = editor.into_inner();
    match pick.0.clone() {
        PickOutcome::Edits(edits) => {
            edited.edit(edits);
        }
        PickOutcome::Sample(sample) => tools.sample = sample,
        PickOutcome::Ask(title, chooser) => commands.trigger(ShowPicks { title: title.into(), chooser }),
    }
}

fn move_the_highlight(action: On<PromptAction>, mut prompt: Single<&mut Prompt>) {
    match *action {
        PromptAction::Move(steps) => {
            prompt.highlight = wrap_round(prompt.highlight, steps, prompt.kind.row_count())
        }
        PromptAction::Highlight(place) => prompt.highlight = place,
        _ => {}
    }
}

/// Whatever follows from an answer may ask again, and the prompt then stays up.
fn answer(
    action: On<PromptAction>,
    prompt: Single<&Prompt>,
    mut edited: Single<&mut EditedLevel>,
    storage: Res<Storage>,
    page: Option<Res<InAPage>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    use PromptAction::*;

    let has_a_clash =
        matches!(prompt.kind, PromptKind::Replace(_) | PromptKind::Overwrite | PromptKind::StartAgain);
    let is_an_answer = match *action {
        Accept | Cancel => true,
        OtherName => has_a_clash,
        TakeTheFile => matches!(prompt.kind, PromptKind::Overwrite),
        Move(_) | Highlight(_) => false,
    };
    if !is_an_answer {
        return;
    }
    commands.set_state(prompt.back_to);
    match (*action, &prompt.kind) {
        (Cancel, _) => {}
        (OtherName, PromptKind::Replace(SaveTarget::Renamed(_))) => commands.trigger(FileAction::Rename),
        (OtherName, _) => commands.trigger(FileAction::SaveAs),
        (TakeTheFile, _) | (_, PromptKind::StartAgain) => commands.trigger(FileAction::Revert),
        (_, PromptKind::FileMenu(entries)) => commands.trigger(entries[prompt.highlight].1),
        (_, PromptKind::Picks { typed, picks, .. }) => {
            let offered = picks::matching(typed, picks);
            match offered.get(prompt.highlight).or(offered.first()) {
                Some(pick) => commands.trigger(TakePick(pick.outcome.clone())),
                None => commands.set_state_if_neq(EditorFocus::Prompt),
            }
        }
        (_, PromptKind::Picture(typed)) => commands.trigger(DroppedPicture(typed_path(typed))),
        (_, PromptKind::Open { typed, levels }) => {
            let offered = matching(typed, levels);
            match offered.get(prompt.highlight).or(offered.first()) {
                Some((_, target)) => commands.trigger(OpenEditor(target.clone())),
                None => commands.set_state_if_neq(EditorFocus::Prompt),
            }
        }
        (_, PromptKind::SaveAs(typed) | PromptKind::Rename(typed)) => match typed
            .file(edited.source().is_ron(), &storage)
        {
            Ok(file) => {
                let is_anothers = files::exists(&file)
                    && edited.document.file.as_deref().and_then(files::full_path) != files::full_path(&file);
                let is_taken = is_anothers || (files::exists(&file) && edited.document.has_changed_on_disk());
                let target = if let PromptKind::Rename(_) = prompt.kind {
                    SaveTarget::Renamed(file)
                } else {
                    SaveTarget::Other(file)
                };
                if is_taken {
                    commands.trigger(ShowPrompt(PromptKind::Replace(target)));
                } else {
                    commands.trigger(SaveLevel(target));
                }
            }
            Err(advice) => {
                notices.tell(advice);
                commands.set_state_if_neq(EditorFocus::Prompt);
            }
        },
        (_, PromptKind::Replace(target)) => commands.trigger(SaveLevel(target.clone())),
        (_, PromptKind::Overwrite) => commands.trigger(SaveLevel(SaveTarget::OwnFileEvenIfChanged)),
        (_, PromptKind::Paragraph { row, text }) => {
            let edits = row.edits(&edited, text).unwrap_or_default();
            edited.edit(edits);
        }
        (_, PromptKind::Export(details)) => {
            export::export(details, &mut edited, &storage, page.is_some(), &mut notices, &mut commands);
        }
        (_, PromptKind::ReplaceZip { file, bytes }) => export::write_the_zip(file, bytes, &mut notices),
    }
}

impl TypedName {
    /// A name goes among the player's own levels, and a path that begins at the root, at `.` or at `~` goes where
    /// it says. Fails with what to type instead.
    fn file(&self, is_ron: bool, storage: &Storage) -> Result<PathBuf, &'static str> {
        let mut file = typed_path(&self.name);
        if file.file_name().is_none() {
            return Err("The level needs a name.");
        }
        let extension = if is_ron { "ron" } else { "in" };
        if !file.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension)) {
            file.add_extension(extension);
        }
        if file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE)) {
            return Err("That name is for the file that describes a pack. Choose another.");
        }
        let is_a_path = file.has_root() || file.starts_with(".") || file.starts_with("..");
        Ok(if is_a_path {
            file
        } else {
            storage.levels_folder().join(self.pack.trim().trim_start_matches(['/', '\\', '.'])).join(file)
        })
    }
}

/// Reads a path as people type or paste one: perhaps in quotes, and perhaps beginning at their home folder.
fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    let at_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
    at_home().unwrap_or_else(|| path.into())
}

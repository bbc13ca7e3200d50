//! The file menu, and what its entries do: saving, undoing, sharing and trying the level out.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Preview, Tools,
    draft::{self, OwnDraft},
    export::PackDetails,
    inspector,
    prompt::{self, PromptKind, TypedName},
};
use crate::{
    files,
    level::printable,
    level_file::{Document, SaveError, Saved, Shared},
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::{self, EditTarget, LevelLibrary, OpenEditor, Origin, Share, TEMPLATES, Template},
        notices::Notices,
        platform::{Download, InAPage, Storage, Stored, WatchFile},
        saves::{Achievements, Drafts, LevelKey},
        session::{Purpose, Session},
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<FileAction, _>(has_focus(focus));
    }
    app.add_observer(carry_out);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum FileAction {
    ShowMenu,
    New(&'static Template),
    Open,
    Save,
    SaveAs,
    Rename,
    Export,
    CopyCode,
    Undo,
    Redo,
    /// Goes back to the file as it is on disk. This too can be undone.
    Revert,
    /// Takes up another draft of the level.
    OtherEdits,
    TryOut,
    /// Hands the level to the player of a web page, as it is now.
    Download,
}

impl ScreenAction for FileAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::FileMenu, Self::ShowMenu),
        (Control::OpenLevel, Self::Open),
        (Control::Save, Self::Save),
        (Control::SaveAs, Self::SaveAs),
        (Control::Undo, Self::Undo),
        (Control::Redo, Self::Redo),
        (Control::TryOut, Self::TryOut),
    ];
}

#[derive(Clone)]
pub(super) enum SaveTarget {
    /// The file that it was opened from, unless that has changed on disk.
    OwnFile,
    OwnFileEvenIfChanged,
    Other(PathBuf),
    /// Another file, which takes the place of its own.
    Renamed(PathBuf),
}

fn carry_out(action: On<FileAction>, mut commands: Commands) {
    commands.run_system_cached(inspector::finish_typing);
    match *action {
        FileAction::Save => commands.run_system_cached_with(save, SaveTarget::OwnFile),
        FileAction::TryOut => commands.run_system_cached(try_out),
        FileAction::OtherEdits => commands.run_system_cached(draft::take_up_another),
        FileAction::Download => commands.run_system_cached(download),
        FileAction::New(template) => commands.run_system_cached_with(begin_a_level, template),
        FileAction::CopyCode => commands.run_system_cached(copy_the_code),
        FileAction::Undo | FileAction::Redo | FileAction::Revert => {
            commands.run_system_cached_with(go_through_history, *action);
        }
        FileAction::Export => {
            commands.run_system_cached_with(save, SaveTarget::OwnFile);
            commands.run_system_cached_with(ask_about, *action);
        }
        FileAction::ShowMenu | FileAction::Open | FileAction::SaveAs | FileAction::Rename => {
            commands.run_system_cached_with(ask_about, *action);
        }
    }
}

/// Each kind of new level has one draft, so one that has never been saved must make way for the next.
fn begin_a_level(In(template): In<&'static Template>, edited: Single<&EditedLevel>, mut commands: Commands) {
    let document = &edited.document;
    if document.is_edited() && document.file.is_none() && document.source().path() == template.file {
        commands.run_system_cached_with(prompt::ask, PromptKind::StartAgain);
    } else {
        commands.trigger(OpenEditor(EditTarget::New(template)));
    }
}

/// Puts up the question that this action begins with.
fn ask_about(
    In(action): In<FileAction>,
    editor: Single<(&EditedLevel, &OwnDraft)>,
    (library, storage, drafts): (Res<LevelLibrary>, Res<Storage>, Res<Drafts>),
    page: Option<Res<InAPage>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (edited, own_draft) = *editor;
    let document = &edited.document;
    let question = match action {
        FileAction::ShowMenu => {
            let mut entries = menu_entries(document, page.is_some());
            entries.extend(
                own_draft.next_other(document, &drafts).map(|_| ("Other edits", FileAction::OtherEdits)),
            );
            PromptKind::FileMenu(entries)
        }
        FileAction::Open => {
            PromptKind::Open { typed: String::new(), levels: EditTarget::all_existing(&library, &storage) }
        }
        FileAction::Rename => PromptKind::Rename(suggested_place(edited, &storage)),
        // The save that comes first is asking a question of its own.
        FileAction::Export if document.is_edited() || !document.is_on_disk() => {
            return notices.tell("Save the level first, and then export its pack.");
        }
        FileAction::Export => {
            notices.clear();
            PromptKind::Export(PackDetails::of(
                document,
                edited.level.as_ref().map_or("", |level| level.name()),
                &storage,
            ))
        }
        _ => PromptKind::SaveAs(suggested_place(edited, &storage)),
    };
    commands.run_system_cached_with(prompt::ask, question);
}

fn menu_entries(document: &Document, is_in_a_page: bool) -> Vec<(&'static str, FileAction)> {
    let mut entries = TEMPLATES.map(|template| (template.label, FileAction::New(template))).to_vec();
    entries.extend([("Open...", FileAction::Open), ("Save as...", FileAction::SaveAs)]);
    entries.extend(document.is_on_disk().then_some(("Rename or move...", FileAction::Rename)));
    entries.extend([("Export the pack...", FileAction::Export), ("Copy its code", FileAction::CopyCode)]);
    entries.extend(is_in_a_page.then_some(("Download", FileAction::Download)));
    entries.extend(document.is_edited().then_some(("Revert", FileAction::Revert)));
    entries
}

fn copy_the_code(edited: Single<&EditedLevel>, mut commands: Commands) {
    commands.trigger(Share(Shared::Game(edited.source().clone().into())));
}

pub(super) fn go_through_history(
    In(action): In<FileAction>,
    editor: Single<(&mut EditedLevel, &mut Tools)>,
    mut notices: ResMut<Notices>,
) {
    let (mut edited, mut tools) = editor.into_inner();
    match action {
        FileAction::Undo => edited.document.undo(),
        FileAction::Redo => edited.document.redo(),
        _ => edited.document.revert().unwrap_or_else(|error| notices.tell(error.to_string())),
    }
    edited.reread();
    tools.let_go_of_what_is_gone(&edited);
}

fn try_out(editor: Single<(&EditedLevel, &Preview)>, mut commands: Commands) {
    let (edited, preview) = *editor;
    let (source, last_try) = (edited.source().clone(), preview.last_try.clone());
    commands.queue(move |world: &mut World| {
        if navigation::open_source(world, Origin::Elsewhere, &source, None).is_err() {
            return world
                .resource_mut::<Notices>()
                .tell("It cannot be played until the errors below are mended.");
        }
        let session = world.resource::<Session>().clone();
        if let Some(last_try) = last_try.filter(|_| session.purpose == Purpose::Play) {
            session.with_hazards_of(&last_try).start(world);
        }
    });
}

fn download(edited: Single<&EditedLevel>, mut notices: ResMut<Notices>, mut commands: Commands) {
    // Away from its pack, it needs that pack's pieces as its own.
    let source = match edited.source().moved_to(None) {
        Ok(source) => source,
        Err(error) => return notices.complain(error),
    };
    let name = match edited.document.file.as_deref().and_then(Path::file_name) {
        Some(name) => name.to_string_lossy().into(),
        None => format!("{}.{}", suggested_name(&edited), if source.is_ron() { "ron" } else { "in" }),
    };
    commands.trigger(Download { name, bytes: source.text().into() });
}

pub(super) fn save(
    In(target): In<SaveTarget>,
    mut edited: Single<&mut EditedLevel>,
    storage: Res<Storage>,
    mut achievements: ResMut<Stored<Achievements>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let document = &mut edited.document;
    let is_a_copy = matches!(target, SaveTarget::Other(_));
    let old_key = key_on_disk(document, &storage).filter(|_| !is_a_copy);
    let file = if let SaveTarget::Other(file) | SaveTarget::Renamed(file) = &target {
        Some(file.clone())
    } else {
        document.file.clone()
    };
    let shown = printable(&file.clone().unwrap_or_default().to_string_lossy());
    let saved = match target {
        SaveTarget::OwnFile => document.save(false),
        SaveTarget::OwnFileEvenIfChanged => document.save(true),
        SaveTarget::Other(file) => document.save_as(file).map(|()| Saved::Written),
        SaveTarget::Renamed(file) => document.rename(file).map(|()| Saved::Written),
    };
    match saved {
        Ok(Saved::NothingToWrite) => notices.tell("There is nothing new to save."),
        Ok(Saved::Written) => notices.tell(format!("Saved {shown}")),
        Ok(Saved::ConvertedFromUtf16) => {
            notices.tell(format!("Saved {shown} as UTF-8. It was UTF-16 before."))
        }
        Err(SaveError::ChangedOnDisk) => {
            return commands.run_system_cached_with(prompt::ask, PromptKind::Overwrite);
        }
        Err(error @ SaveError::WouldNotOpen(_)) => {
            return notices.tell(format!("This is not saved, because {error}. Your edits are safe."));
        }
        Err(error) => {
            if let SaveError::Failed(cause) = error {
                notices.tell(format!("Cannot save {shown}: {cause}. Your edits are still here."));
            }
            return commands.run_system_cached_with(ask_about, FileAction::SaveAs);
        }
    }
    if let Some((old, new)) = old_key.zip(key_on_disk(document, &storage)).filter(|(old, new)| old != new) {
        achievements.follow_a_move(&old, &new);
    }
    // In another folder it may have another pack.
    edited.reread();
    commands.trigger(WatchFile(file));
}

/// Returns the key under which the level's stars are kept, as it was last saved.
fn key_on_disk(document: &Document, storage: &Storage) -> Option<LevelKey> {
    let file = document.file.as_deref().filter(|_| document.is_on_disk())?;
    let source = document.source().with_text(document.base().into());
    let (level, _errors) = source.examine();
    Some(LevelKey::new(file, &source, level.as_ref().map_or("", |level| level.name()), storage))
}

/// Suggests the level's present place or, if it has none, its title.
fn suggested_place(edited: &EditedLevel, storage: &Storage) -> TypedName {
    let Some(file) = &edited.document.file else {
        return TypedName { name: suggested_name(edited), pack: String::new() };
    };
    let pack = file.parent().and_then(|folder| folder.strip_prefix(storage.levels_folder()).ok());
    let name = if pack.is_some() { file.file_stem().map(PathBuf::from) } else { files::full_path(file) };
    let [name, pack] =
        [name.as_deref(), pack].map(|path| path.map_or(String::new(), |path| path.to_string_lossy().into()));
    TypedName { name, pack }
}

fn suggested_name(edited: &EditedLevel) -> String {
    as_a_file_name(edited.level.as_ref().map_or("", |level| level.name()))
}

pub(super) fn as_a_file_name(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-") }
}

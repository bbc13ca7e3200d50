//! The file menu, and what its entries do: saving, undoing, sharing and trying the level out.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Inspector, Preview, Tools,
    draft::OwnDraft,
    export::{self, AskForPackDetails},
    prompt::{PromptKind, ShowPrompt, TypedName},
    sample::SampleAction,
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
        playback::Playback,
        saves::{Achievements, Drafts, LevelKey},
        session::Purpose,
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<FileAction, _>(has_focus(focus));
    }
    app.add_observer(carry_out).add_observer(save);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum FileAction {
    ShowMenu,
    ShowTemplates,
    New(&'static Template),
    Open,
    Save,
    SaveAs,
    Rename,
    Export,
    CopyCode,
    CopyThePacksCode,
    OpenThePack,
    /// Moves the selected piece to the level's `pack.ron`.
    GiveToThePack,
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

/// Asks for the level to be saved. If it cannot be, the maker is told why or asked what to do.
#[derive(Event)]
pub(super) struct SaveLevel(pub SaveTarget);

fn carry_out(
    action: On<FileAction>,
    editor: Single<(&mut EditedLevel, &mut Inspector, &mut Tools, &mut OwnDraft, &Preview)>,
    (library, storage, drafts): (Res<LevelLibrary>, Res<Storage>, Res<Drafts>),
    page: Option<Res<InAPage>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (mut edited, mut inspector, mut tools, mut own_draft, preview) = editor.into_inner();
    inspector.finish_typing(&mut edited, &mut notices);
    match *action {
        FileAction::ShowMenu => {
            let has_other_edits = own_draft.next_other(&edited.document, &drafts).is_some();
            let entries = menu_entries(&edited, &storage, page.is_some(), has_other_edits);
            commands.trigger(ShowPrompt(PromptKind::FileMenu(entries)));
        }
        FileAction::ShowTemplates => {
            let entries = TEMPLATES.map(|template| (template.label, FileAction::New(template)));
            commands.trigger(ShowPrompt(PromptKind::FileMenu(entries.into())));
        }
        FileAction::New(template) => begin_a_level(template, &edited.document, &mut commands),
        FileAction::Open => {
            let levels = EditTarget::all_existing(&library, &storage);
            commands.trigger(ShowPrompt(PromptKind::Open { typed: String::new(), levels }));
        }
        FileAction::SaveAs | FileAction::Rename | FileAction::TryOut if edited.pack.is_some() => {
            notices.tell("This file describes its pack. Open one of the pack's levels for that.");
        }
        FileAction::Save => commands.trigger(SaveLevel(SaveTarget::OwnFile)),
        FileAction::SaveAs => {
            commands.trigger(ShowPrompt(PromptKind::SaveAs(suggested_place(&edited, &storage))))
        }
        FileAction::Rename => {
            commands.trigger(ShowPrompt(PromptKind::Rename(suggested_place(&edited, &storage))))
        }
        FileAction::Export => {
            commands.trigger(SaveLevel(SaveTarget::OwnFile));
            commands.trigger(AskForPackDetails);
        }
        FileAction::CopyCode if edited.pack.is_none() => {
            commands.trigger(Share(Shared::Game(edited.document.source().clone().into())));
        }
        FileAction::CopyCode | FileAction::CopyThePacksCode => {
            match export::pack_folder(&edited.document, &storage) {
                Some(folder) if !edited.document.is_edited() => {
                    commands.queue(navigation::share_the_pack(folder))
                }
                _ => notices.tell("Save it in a pack first, and then copy the pack's code."),
            }
        }
        FileAction::OpenThePack if let Some(pack) = edited.source().pack() => {
            commands.trigger(OpenEditor(EditTarget::Existing(pack.source().path().into())));
        }
        FileAction::OpenThePack => {}
        FileAction::GiveToThePack => {
            match tools.selection.map(|piece| export::give_to_the_pack(piece, &mut edited, &storage)) {
                Some(Ok(words)) => notices.tell(words),
                Some(Err(error)) => notices.complain(error.context("it is not moved")),
                None => {}
            }
            tools.selection = None;
        }
        FileAction::Undo | FileAction::Redo | FileAction::Revert => {
            go_through_history(*action, &mut edited, &mut tools, &mut notices);
        }
        FileAction::OtherEdits => own_draft.take_up_another(&mut edited, &mut tools, &drafts),
        FileAction::TryOut if edited.is_in_a_hall() => commands.trigger(SampleAction::Play),
        FileAction::TryOut => try_out(&edited, preview, &mut commands),
        FileAction::Download => download(&edited, &mut notices, &mut commands),
    }
}

/// Each kind of new level has one draft, so one that has never been saved must make way for the next.
fn begin_a_level(template: &'static Template, document: &Document, commands: &mut Commands) {
    if document.is_edited() && document.file.is_none() && document.source().path() == template.file {
        commands.trigger(ShowPrompt(PromptKind::StartAgain));
    } else {
        commands.trigger(OpenEditor(EditTarget::New(template)));
    }
}

fn menu_entries(
    edited: &EditedLevel,
    storage: &Storage,
    is_in_a_page: bool,
    has_other_edits: bool,
) -> Vec<(&'static str, FileAction)> {
    let (document, is_a_level) = (&edited.document, edited.pack.is_none());
    let mut entries = vec![("New...", FileAction::ShowTemplates), ("Open...", FileAction::Open)];
    entries.extend(is_a_level.then_some(("Save as...", FileAction::SaveAs)));
    entries
        .extend((is_a_level && document.is_on_disk()).then_some(("Rename or move...", FileAction::Rename)));
    entries.push(("Export the pack...", FileAction::Export));
    entries.extend(is_a_level.then_some(("Copy its code", FileAction::CopyCode)));
    entries.extend(
        export::pack_folder(document, storage)
            .map(|_| ("Copy the pack's code", FileAction::CopyThePacksCode)),
    );
    entries.extend(is_in_a_page.then_some(("Download", FileAction::Download)));
    entries.extend(document.is_edited().then_some(("Revert", FileAction::Revert)));
    entries.extend(has_other_edits.then_some(("Other edits", FileAction::OtherEdits)));
    entries
}

pub(super) fn go_through_history(
    action: FileAction,
    edited: &mut EditedLevel,
    tools: &mut Tools,
    notices: &mut Notices,
) {
    match action {
        FileAction::Undo => edited.document.undo(),
        FileAction::Redo => edited.document.redo(),
        _ => edited.document.revert().unwrap_or_else(|error| notices.tell(error.to_string())),
    }
    edited.reread();
    tools.let_go_of_what_is_gone(edited);
}

fn try_out(edited: &EditedLevel, preview: &Preview, commands: &mut Commands) {
    let (source, last_try) = (edited.document.source().clone(), preview.last_try.clone());
    commands.queue(move |world: &mut World| {
        if navigation::open_source(world, Origin::Elsewhere, &source, None).is_err() {
            return world
                .resource_mut::<Notices>()
                .tell("It cannot be played until the errors below are mended.");
        }
        let playback =
            world.get_resource::<Playback>().filter(|playback| playback.purpose == Purpose::Play).cloned();
        if let Some((playback, last_try)) = playback.zip(last_try).filter(|_| !source.is_a_descent()) {
            playback.with_hazards_of(&last_try).start(world);
        }
    });
}

fn download(edited: &EditedLevel, notices: &mut Notices, commands: &mut Commands) {
    // Away from its pack, it needs that pack's pieces as its own.
    let whole = edited.document.source();
    let source = match if edited.pack.is_some() { Ok(whole.clone()) } else { whole.moved_to(None) } {
        Ok(source) => source,
        Err(error) => return notices.complain(error),
    };
    let name = match edited.document.file.as_deref().and_then(Path::file_name) {
        Some(name) => name.to_string_lossy().into(),
        None => format!("{}.{}", suggested_name(edited), if source.is_ron() { "ron" } else { "in" }),
    };
    commands.trigger(Download { name, bytes: source.text().into() });
}

fn save(
    request: On<SaveLevel>,
    mut edited: Single<&mut EditedLevel>,
    storage: Res<Storage>,
    mut achievements: ResMut<Stored<Achievements>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let SaveLevel(target) = &*request;
    let document = &mut edited.document;
    let is_a_copy = matches!(target, SaveTarget::Other(_));
    let old_key = key_on_disk(document, &storage).filter(|_| !is_a_copy);
    let file = if let SaveTarget::Other(file) | SaveTarget::Renamed(file) = target {
        Some(file.clone())
    } else {
        document.file.clone()
    };
    let shown = printable(&file.clone().unwrap_or_default().to_string_lossy());
    let saved = match target {
        SaveTarget::OwnFile => document.save(false),
        SaveTarget::OwnFileEvenIfChanged => document.save(true),
        SaveTarget::Other(file) => document.save_as(file.clone()).map(|()| Saved::Written),
        SaveTarget::Renamed(file) => document.rename(file.clone()).map(|()| Saved::Written),
    };
    match saved {
        Ok(Saved::NothingToWrite) => notices.tell("There is nothing new to save."),
        Ok(Saved::Written) => notices.tell(format!("Saved {shown}")),
        Ok(Saved::ConvertedFromUtf16) => {
            notices.tell(format!("Saved {shown} as UTF-8. It was UTF-16 before."))
        }
        Err(SaveError::ChangedOnDisk) => return commands.trigger(ShowPrompt(PromptKind::Overwrite)),
        Err(error @ SaveError::WouldNotOpen(_)) => {
            return notices.tell(format!("This is not saved, because {error}. Your edits are safe."));
        }
        Err(error) => {
            if let SaveError::Failed(cause) = error {
                notices.tell(format!("Cannot save {shown}: {cause}. Your edits are still here."));
            }
            return commands.trigger(ShowPrompt(PromptKind::SaveAs(suggested_place(&edited, &storage))));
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
    files::name_from(edited.title().unwrap_or_default())
}

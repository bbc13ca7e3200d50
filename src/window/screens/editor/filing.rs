//! Saving, undoing, trying the level out, keeping a draft, and a file that changes under the editor.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools, inspector,
    prompt::{self, PromptKind},
};
use crate::{
    level::printable,
    level_file::{SaveError, Saved},
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::{self, Home, Origin},
        notices::Notices,
        platform::{Download, FileChanged, WatchFile},
        saves::Drafts,
        state::{FrameSet, Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    for focus in EditorFocus::EDITING {
        app.add_actions::<FileAction, _>(has_focus(focus));
    }
    app.add_observer(carry_out);
    let is_stroke_over = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    app.add_systems(Last, keep_draft.run_if(is_stroke_over.or_else(on_message::<AppExit>)));
    app.add_systems(OnExit(Screen::Editor), keep_draft);
    let has_changed = on_message::<FileChanged>.and_then(resource_equals(Home(Screen::Editor)));
    app.add_systems(Update, follow_the_file.in_set(FrameSet::Input).run_if(has_changed));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum FileAction {
    Save,
    Undo,
    Redo,
    /// Goes back to the file as it is on disk. This too can be undone.
    Revert,
    TryOut,
    /// Hands the level to the player of a web page, as it is now.
    Download,
}

impl ScreenAction for FileAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Save, Self::Save),
        (Control::Undo, Self::Undo),
        (Control::Redo, Self::Redo),
        (Control::TryOut, Self::TryOut),
    ];
}

pub(super) enum SaveTarget {
    /// The file that it was opened from, unless that has changed on disk.
    OwnFile,
    OwnFileEvenIfChanged,
    Other(PathBuf),
}

/// The revision of the level that its draft was last brought up to.
#[derive(Component)]
pub(super) struct DraftedRevision(u64);

fn carry_out(action: On<FileAction>, mut commands: Commands) {
    commands.run_system_cached(inspector::finish_typing);
    match *action {
        FileAction::Save => commands.run_system_cached_with(save, SaveTarget::OwnFile),
        FileAction::TryOut => commands.run_system_cached(try_out),
        FileAction::Download => commands.run_system_cached(download),
        action => commands.run_system_cached_with(go_through_history, action),
    }
}

fn go_through_history(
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

fn try_out(edited: Single<&EditedLevel>, mut commands: Commands) {
    let source = edited.source().clone();
    commands.queue(move |world: &mut World| {
        if navigation::open_source(world, Origin::Elsewhere, &source, None).is_err() {
            world.resource_mut::<Notices>().tell("It cannot be played until the errors below are mended.");
        }
    });
}

fn download(edited: Single<&EditedLevel>, mut commands: Commands) {
    let source = edited.source();
    let name = match edited.document.file.as_deref().and_then(Path::file_name) {
        Some(name) => name.to_string_lossy().into(),
        None => format!("{}.{}", suggested_name(&edited), if source.is_ron() { "ron" } else { "in" }),
    };
    commands.trigger(Download { name, bytes: source.text().into() });
}

pub(super) fn save(
    In(target): In<SaveTarget>,
    mut edited: Single<&mut EditedLevel>,
    drafts: Res<Drafts>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let document = &mut edited.document;
    let draft_name = Drafts::name_for(document);
    let file = if let SaveTarget::Other(file) = &target { Some(file.clone()) } else { document.file.clone() };
    let shown = printable(&file.clone().unwrap_or_default().to_string_lossy());
    let saved = match target {
        SaveTarget::OwnFile => document.save(false),
        SaveTarget::OwnFileEvenIfChanged => document.save(true),
        SaveTarget::Other(file) => document.save_as(file).map(|()| Saved::Written),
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
                notices.tell(format!("Cannot save {shown}: {cause}. Your edits are safe; try another name."));
            }
            return commands.run_system_cached_with(prompt::ask, PromptKind::Name(suggested_name(&edited)));
        }
    }
    drafts.discard(&draft_name);
    commands.trigger(WatchFile(file));
}

/// The level's title, as a file's name.
fn suggested_name(edited: &EditedLevel) -> String {
    let title = edited.level.as_ref().map_or("level", |level| level.name()).to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

pub(super) fn keep_draft(
    editors: Query<(Entity, &EditedLevel, Option<&DraftedRevision>)>,
    drafts: Res<Drafts>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Ok((entity, EditedLevel { document, revision, .. }, drafted)) = editors.single() else { return };
    if drafted.is_some_and(|DraftedRevision(drafted)| drafted == revision) {
        return;
    }
    commands.entity(entity).try_insert(DraftedRevision(*revision));
    let name = Drafts::name_for(document);
    if !document.is_edited() {
        drafts.discard(&name);
    } else if let Err(complaint) = drafts.keep(&name, document.base(), document.source().text()) {
        notices.tell(complaint);
    }
}

fn follow_the_file(edited: Single<&EditedLevel>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if !edited.document.has_changed_on_disk() {
        return;
    }
    if edited.document.is_edited() {
        notices.tell("The file has changed on disk. Your edits are still here, and saving will ask.");
    } else {
        commands.run_system_cached_with(go_through_history, FileAction::Revert);
    }
}

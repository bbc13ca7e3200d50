//! The editor's questions: what to call a file, and whether to overwrite one.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus,
    filing::{self, FileAction, SaveTarget},
};
use crate::{
    files,
    window::{
        input::{AddActions, Control, ScreenAction},
        platform::Storage,
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<PromptAction, _>(has_focus(EditorFocus::Prompt)).add_observer(answer);
}

#[derive(Component)]
pub(super) struct Prompt {
    pub kind: PromptKind,
    /// The part of the editor that has the keys again once it is answered.
    back_to: EditorFocus,
}

pub(super) enum PromptKind {
    /// It asks for a file's name, and holds what has been typed so far.
    Name(String),
    /// It asks whether to replace this file, which has the name that was typed.
    Replace(PathBuf),
    /// It asks whether to overwrite the open file, which has changed on disk.
    Overwrite,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum PromptAction {
    Accept,
    Cancel,
    /// Asks for another name.
    Rename,
    /// Drops the edits, and takes the file as it now is on disk.
    TakeTheFile,
}

impl ScreenAction for PromptAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Confirm, Self::Accept),
        (Control::Back, Self::Cancel),
        (Control::Save, Self::Rename),
        (Control::Undo, Self::TakeTheFile),
    ];
}

/// A system that asks a question. If one is still up, the new one takes its place.
pub(super) fn ask(
    In(kind): In<PromptKind>,
    focus: Res<State<EditorFocus>>,
    open: Option<Single<&mut Prompt>>,
    mut commands: Commands,
) {
    match open {
        Some(mut prompt) => prompt.kind = kind,
        None => {
            commands.spawn((
                Name::new("Prompt"),
                Prompt { kind, back_to: **focus },
                DespawnOnExit(EditorFocus::Prompt),
            ));
        }
    }
    commands.set_state_if_neq(EditorFocus::Prompt);
}

fn answer(
    action: On<PromptAction>,
    mut prompt: Single<&mut Prompt>,
    edited: Single<&EditedLevel>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let target = match (*action, &prompt.kind) {
        (PromptAction::Accept, PromptKind::Name(name)) if !name.trim().is_empty() => {
            let file = file_for(name.trim(), edited.source().is_ron(), &storage);
            if files::exists(&file) {
                return prompt.kind = PromptKind::Replace(file);
            }
            Some(SaveTarget::Other(file))
        }
        (PromptAction::Accept, PromptKind::Replace(file)) => Some(SaveTarget::Other(file.clone())),
        (PromptAction::Accept, PromptKind::Overwrite) => Some(SaveTarget::OwnFileEvenIfChanged),
        (PromptAction::Rename, PromptKind::Replace(_) | PromptKind::Overwrite) => {
            return prompt.kind = PromptKind::Name(String::new());
        }
        (PromptAction::TakeTheFile, PromptKind::Overwrite) => {
            commands.trigger(FileAction::Revert);
            None
        }
        (PromptAction::Cancel, _) => None,
        _ => return,
    };
    // This comes before the save, which asks again if it fails.
    commands.set_state(prompt.back_to);
    if let Some(target) = target {
        commands.run_system_cached_with(filing::save, target);
    }
}

/// A bare name goes among the player's own levels, and a path goes where it says.
fn file_for(name: &str, is_ron: bool, storage: &Storage) -> PathBuf {
    let extension = if is_ron { "ron" } else { "in" };
    let has_extension =
        Path::new(name).extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension));
    let name = if has_extension { name.into() } else { format!("{name}.{extension}") };
    if name.contains(std::path::is_separator) { name.into() } else { storage.levels_folder().join(name) }
}

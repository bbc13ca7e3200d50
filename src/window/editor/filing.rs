//! Saving, undoing, drafts, a file that changes under the editor, and trying the level out.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Desk, Job, Tools, desk};
use crate::{
    level::{SaveError, Saved, printable},
    store::{self, Drafts},
    window::{
        intent::Intent,
        notice::Notices,
        opening::{self, Opened},
        screen::{Help, Home, Screen},
        watch::{FileChanged, Watch},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_stroke_over = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    app.add_systems(Last, keep_draft.run_if(is_stroke_over.or_else(on_message::<AppExit>)));
    app.add_systems(
        Update,
        follow_the_file.run_if(on_message::<FileChanged>.and_then(resource_equals(Home(Screen::Editor)))),
    );
    app.add_observer(back_to_the_editor.run_if(in_state(Help::Hidden)));
}

/// A question that must be answered before anything else is done.
#[derive(Clone, PartialEq)]
pub enum Prompt {
    /// With the name so far.
    Name(String),
    /// The name is taken.
    Replace(PathBuf),
    /// The open file has changed on disk.
    Overwrite,
}

pub(super) fn obey(
    In(intent): In<Intent>,
    mut desk: ResMut<Desk>,
    mut tools: ResMut<Tools>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    match intent {
        Intent::Save => return commands.run_system_cached_with(save, Target::Own { overwrite: false }),
        Intent::TryOut => {
            let source = desk.document.source().clone();
            return commands.queue(move |world: &mut World| {
                if opening::play(world, Opened::Elsewhere, &source, None).is_err() {
                    world
                        .resource_mut::<Notices>()
                        .tell("It cannot be played until the errors below are mended.");
                }
            });
        }
        Intent::Undo => desk.document.undo(),
        Intent::Redo => desk.document.redo(),
        _ => desk.document.revert().unwrap_or_else(|error| notices.tell(error.to_string())),
    }
    desk.reread();
    tools.settle(&desk);
}

pub(super) fn answer(In(intent): In<Intent>, mut desk: ResMut<Desk>, mut commands: Commands) {
    match (intent, desk.prompt.take()) {
        (Intent::Back, _) => {}
        (Intent::Confirm, Some(Prompt::Overwrite)) => {
            commands.run_system_cached_with(save, Target::Own { overwrite: true })
        }
        (Intent::Undo, Some(Prompt::Overwrite)) => commands.run_system_cached_with(obey, Intent::Restart),
        (Intent::Save, Some(Prompt::Overwrite | Prompt::Replace(_))) => {
            desk.prompt = Some(Prompt::Name(String::new()))
        }
        (Intent::Confirm, Some(Prompt::Name(name))) if !name.trim().is_empty() => {
            let file = file_for(name.trim(), desk.document.source().is_ron());
            match file.exists() {
                true => desk.prompt = Some(Prompt::Replace(file)),
                false => commands.run_system_cached_with(save, Target::Other(file)),
            }
        }
        (Intent::Confirm, Some(Prompt::Replace(file))) => {
            commands.run_system_cached_with(save, Target::Other(file))
        }
        (_, prompt) => desk.prompt = prompt,
    }
}

/// A bare name goes among the user's own levels, and a path where it says.
fn file_for(name: &str, is_ron: bool) -> PathBuf {
    let extension = if is_ron { "ron" } else { "in" };
    let has_it = Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let name = if has_it { name.into() } else { format!("{name}.{extension}") };
    if name.contains('/') { name.into() } else { store::levels_folder().join(name) }
}

enum Target {
    Own { overwrite: bool },
    Other(PathBuf),
}

fn save(
    In(target): In<Target>,
    mut desk: ResMut<Desk>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (file, saved) = match target {
        Target::Own { overwrite } => (desk.document.file.clone(), desk.document.save(overwrite)),
        Target::Other(file) => (Some(file.clone()), desk.document.save_as(file).map(|()| Saved::Written)),
    };
    let shown = printable(&file.clone().unwrap_or_default().to_string_lossy());
    match saved {
        Ok(Saved::NothingToWrite) => notices.tell("There is nothing new to save."),
        Ok(Saved::Written) => notices.tell(format!("Saved {shown}")),
        Ok(Saved::ConvertedFromUtf16) => {
            notices.tell(format!("Saved {shown} as UTF-8. It was UTF-16 before."))
        }
        Err(SaveError::ChangedOnDisk) => return desk.prompt = Some(Prompt::Overwrite),
        Err(error @ SaveError::WouldNotOpen(_)) => {
            return notices.tell(format!("This is not saved, because {error}. Your edits are safe."));
        }
        Err(error) => {
            if let SaveError::Failed(cause) = error {
                notices.tell(format!("Cannot save {shown}: {cause}. Your edits are safe; try another name."));
            }
            let title = desk.level.as_ref().map_or("level", |level| level.name()).to_lowercase();
            let words: Vec<_> =
                title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            return desk.prompt = Some(Prompt::Name(words.join("-")));
        }
    }
    Drafts::default().discard(&desk.key);
    desk.key = desk::key(&desk.document);
    commands.queue(move |world: &mut World| Watch::set(world, file.as_deref()));
}

pub(super) fn keep_draft(mut desk: If<ResMut<Desk>>, mut notices: ResMut<Notices>) {
    if !std::mem::take(&mut desk.has_fresh_edits) {
        return;
    }
    let (drafts, document) = (Drafts::default(), &desk.document);
    if !document.is_edited() {
        drafts.discard(&desk.key);
    } else if let Err(trouble) = drafts.keep(&desk.key, document.base(), document.source().text()) {
        notices.tell(trouble);
    }
}

fn follow_the_file(desk: Res<Desk>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match (desk.document.has_changed_on_disk(), desk.document.is_edited()) {
        (false, _) => {}
        (true, true) => {
            notices.tell("The file has changed on disk. Your edits are still here, and saving will ask.")
        }
        (true, false) => commands.run_system_cached_with(obey, Intent::Restart),
    }
}

/// F5 leads back from trying a level out, and from any other game to editing its level.
fn back_to_the_editor(
    intent: On<Intent>,
    screen: Res<State<Screen>>,
    home: Res<Home>,
    opened: Res<Opened>,
    mut commands: Commands,
) {
    match (&*opened, screen.get()) {
        _ if *intent != Intent::TryOut => {}
        (_, Screen::Menu | Screen::Editor | Screen::Settings) => {}
        _ if home.0 == Screen::Editor => commands.set_state(Screen::Editor),
        (Opened::Named(name), _) => {
            let job = Job::Existing(name.clone());
            commands.queue(move |world: &mut World| super::open(world, &job));
        }
        _ => {}
    }
}

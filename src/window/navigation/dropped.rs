//! Opening whatever is dropped on the window: a level, a pack, a record, a backup, a picture, or a file that holds a code.
//!
//! Each is told by what it holds, whatever it is called.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    EditTarget, LevelLibrary, OpenEditor, OpenPack, Origin, after_asking, close_lobby, packs::receive_a_pack,
    sharing::open_from_elsewhere,
};
use crate::{
    files,
    level::limits,
    level_file::{RecordedGame, Shared},
    window::{
        notices::Notices,
        platform::{InAPage, Storage},
        playback::Playback,
        saves::{Backup, SavedFiles},
        state::{FrameSet, Screen, apply_transitions},
    },
};

/// This many bytes tell whether a file is a picture.
const GLANCE: u64 = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_the_drop.in_set(FrameSet::Input));
}

/// A picture has been dropped on the editor.
#[derive(Event)]
pub struct DroppedPicture(pub PathBuf);

fn take_the_drop(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    for file in dropped {
        commands.queue(move |world: &mut World| {
            let opened = match Backup::read(&file) {
                Ok(Some(backup)) => merge_backup(world, backup),
                Ok(None) => {
                    return after_asking("Open", |world: &mut World| open_or_complain(world, file))
                        .apply(world);
                }
                Err(error) => Err(error),
            };
            opened.unwrap_or_else(|error| world.resource_mut::<Notices>().complain(error));
        });
    }
}

/// Adds a backup to the player's files, and leaves the screen as it is.
pub fn merge_backup(world: &mut World, backup: Backup) -> anyhow::Result<()> {
    let mut state = SystemState::<(SavedFiles, Res<Storage>, ResMut<Notices>)>::new(world);
    let (mut saved, storage, mut notices) = state.get_mut(world).expect("the files are loaded");
    notices.tell(backup.merge_into(&mut saved, &storage)?);
    Ok(())
}

/// Any change of screen is made at once, for the sake of a file that was dropped along with this one.
fn open_or_complain(world: &mut World, file: PathBuf) {
    open(world, &file).unwrap_or_else(|error| world.resource_mut::<Notices>().complain(error));
    world.flush();
    apply_transitions(world);
}

fn open(world: &mut World, file: &Path) -> anyhow::Result<()> {
    let is_for_the_editor = *world.resource::<State<Screen>>() == Screen::Editor;
    if is_for_the_editor && files::read(file, GLANCE).is_ok_and(|start| infer::image::is_png(&start)) {
        world.trigger(DroppedPicture(file.into()));
        return Ok(());
    }
    let library = world.resource::<LevelLibrary>();
    if let Some(pack) = library.pack(file)? {
        if files::is_file(file) {
            return receive_a_pack(world, file, &files::read(file, limits::ZIP_BYTES)?);
        }
        pack.check()?;
        close_lobby(world);
        world.trigger(OpenPack(file.into()));
        return Ok(());
    }
    let mut shared =
        library.shared(file).or_else(|error| recorded_on_this_board(world, file).ok_or(error))?;
    let mut origin = Origin::of(file, library, &shared);
    let mut file = file.to_owned();
    // A page cannot come back to a file that it was handed, so it keeps a copy of a level that opens.
    if let (Shared::Game(game), Some(_)) = (&mut shared, &origin)
        && world.contains_resource::<InAPage>()
    {
        // The editor can mend a level that has mistakes, so long as it can read the file.
        if !is_for_the_editor {
            game.source.parse_any()?;
        }
        file = keep(world, &file, if game.source.is_ron() { "ron" } else { "in" });
        game.source = world.resource::<LevelLibrary>().source(&file)?;
        origin = Some(Origin::Named(file.clone()));
    }
    if is_for_the_editor && !matches!(shared, Shared::Pack(_)) {
        world.trigger(OpenEditor(EditTarget::Existing(file)));
    } else {
        open_from_elsewhere(world, origin, shared);
    }
    Ok(())
}

/// A record's level may be in none of the usual places, and yet be the one that is open.
fn recorded_on_this_board(world: &World, file: &Path) -> Option<Shared> {
    let source = world.get_resource::<Playback>()?.source.as_deref()?.clone();
    RecordedGame::read(file).ok()?.on(source).ok().map(Shared::Game)
}

/// Copies a file to the player's own levels, and returns the copy. If that fails, it says so and returns the file.
fn keep(world: &mut World, file: &Path, extension: &str) -> PathBuf {
    let place = world.resource::<Storage>().place_for(file, extension);
    files::read(file, limits::ZIP_BYTES).and_then(|bytes| files::keep_a_copy(&place, &bytes)).unwrap_or_else(
        |error| {
            world
                .resource_mut::<Notices>()
                .tell(format!("It is open, but cannot be kept among your levels: {error}."));
            file.into()
        },
    )
}

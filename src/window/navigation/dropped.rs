//! Opening whatever is dropped on the window: a level, a pack, a record, or a file that holds a code.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::prelude::*;

use super::{
    EditTarget, LevelLibrary, OpenEditor, OpenPack, Origin, close_lobby, sharing::open_from_elsewhere,
};
use crate::{
    files,
    level::limits,
    level_file::{RecordedGame, Shared, is_a_zip},
    window::{
        notices::Notices,
        platform::Storage,
        session::Session,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_the_drop.in_set(FrameSet::Input));
}

fn take_the_drop(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let Some(file) = dropped.last() else { return };
    commands.queue(move |world: &mut World| {
        if let Err(error) = open(world, &file) {
            world.resource_mut::<Notices>().complain(error);
        }
    });
}

fn open(world: &mut World, file: &Path) -> anyhow::Result<()> {
    let library = world.resource::<LevelLibrary>();
    if let Some(pack) = library.pack(file)? {
        pack.check()?;
        let kept = if is_a_zip(file) { keep(file, world.resource()) } else { Ok(file.into()) };
        let kept = kept.context("the pack cannot be copied to your levels")?;
        close_lobby(world);
        world.trigger(OpenPack(kept));
        return Ok(());
    }
    let shared = library.shared(file).or_else(|error| recorded_on_this_board(world, file).ok_or(error))?;
    // The editor can mend a level that has mistakes, so long as it can read the file.
    if *world.resource::<State<Screen>>() == Screen::Editor {
        world.trigger(OpenEditor(EditTarget::Existing(file.into())));
    } else {
        open_from_elsewhere(world, Origin::of(file, world.resource::<LevelLibrary>(), &shared), shared);
    }
    Ok(())
}

/// A record's level may be in none of the usual places, and yet be the one that is open.
fn recorded_on_this_board(world: &World, file: &Path) -> Option<Shared> {
    let source = world.resource::<Session>().source.as_deref()?.clone();
    RecordedGame::read(file).ok()?.on(source).ok().map(Shared::Game)
}

/// Copies a zip to the player's own levels, under a name that is free or that has these very bytes.
fn keep(zip: &Path, storage: &Storage) -> io::Result<PathBuf> {
    let bytes = files::read(zip, limits::ZIP_BYTES)?;
    let stem = zip.file_stem().unwrap_or_default().to_string_lossy();
    let mut place = storage.levels_folder().join(zip.file_name().unwrap_or_default());
    for copy in 2.. {
        if !files::exists(&place) {
            files::write_whole(&place, &bytes)?;
            break;
        } else if files::read(&place, limits::ZIP_BYTES + 1).is_ok_and(|there| there == bytes) {
            break;
        }
        place.set_file_name(format!("{stem}-{copy}.zip"));
    }
    Ok(place)
}

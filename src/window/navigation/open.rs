//! Opening a level of any kind to play it. The screen for its kind observes the event and takes over.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{HasNextLevel, Home, LevelLibrary, OpenDescent, Origin, UnfinishedGame, close_lobby};
use crate::{
    descent::check_lesson,
    level::{AnyLevel, Level},
    level_file::{LevelError, Source},
    window::{notices::LevelErrors, platform::WatchFile, state::Screen},
};

/// Asks for a board for one player. The seed is the one that the command line gave, if it gave one.
#[derive(Event)]
pub struct OpenBoard {
    pub source: Source,
    pub level: Arc<Level>,
    pub seed: Option<u64>,
}

/// Asks for a duel in this arena, which is valid.
#[derive(Event)]
pub struct OpenArena {
    pub source: Source,
    pub seed: Option<u64>,
}

/// Asks for a game of Saucer Shoot on this level, which is valid.
#[derive(Event)]
pub struct OpenRaid {
    pub source: Source,
    pub seed: Option<u64>,
}

/// Opens a built-in level or a file. If that fails, the screen stays as it is and shows why.
pub fn open_level(world: &mut World, name: &Path) {
    let source = world.resource::<LevelLibrary>().source(name);
    let opened = source.and_then(|source| open_source(world, Origin::Named(name.into()), &source, None));
    world.insert_resource(LevelErrors(opened.err().map(|error| error.to_string())));
}

pub fn open_source(
    world: &mut World,
    origin: Origin,
    source: &Source,
    seed: Option<u64>,
) -> Result<(), LevelError> {
    let level = source.parse_any()?;
    if let AnyLevel::Descent(descent) = &level {
        check_lesson(descent).map_err(|error| LevelError::Invalid(format!("{error:#}")))?;
    }
    close_lobby(world);
    world.remove_resource::<HasNextLevel>();
    set_origin(world, origin);
    let source = source.clone();
    match level {
        AnyLevel::Board(level) if level.duel.is_some() => world.trigger(OpenArena { source, seed }),
        AnyLevel::Board(level) => world.trigger(OpenBoard { source, level, seed }),
        AnyLevel::Saucer(_) => world.trigger(OpenRaid { source, seed }),
        AnyLevel::Descent(descent) => {
            // The game that was left no longer has its origin.
            world.remove_resource::<UnfinishedGame>();
            world.trigger(OpenDescent { descent, start: seed.map(Into::into), source: Some(source) });
        }
    }
    world.flush();
    Ok(())
}

/// Notes where the level in play came from, and watches its file if it has one.
pub fn set_origin(world: &mut World, origin: Origin) {
    // An editor that is trying its level out goes on watching its own file.
    if *world.resource::<Home>() == Home(Screen::Menu) {
        let file = match &origin {
            Origin::Named(name) => world.resource::<LevelLibrary>().file(name),
            _ => None,
        };
        world.trigger(WatchFile(file));
    }
    world.insert_resource(origin);
}

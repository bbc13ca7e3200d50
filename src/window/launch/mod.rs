//! Opening the window on whatever the command line or the page asked for.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::prepare;

use super::{
    navigation::{self, EditTarget, LobbyForm, Offline, OpenDescent, OpenEditor, Origin},
    playback::Playback,
    saves::Backup,
    screens::play::{self, AgentFeed},
    screens::{duel::DuelRequest, saucer::RaidRequest},
    state::Screen,
};
use crate::{
    level::{
        Level,
        descent::{Descent, RunStart},
    },
    level_file::Shared,
    window::navigation::{LevelLibrary, OpenPack},
};

/// What the window shows first.
pub enum Opening {
    Menu {
        offline: bool,
    },
    /// A level of any kind to play, or a game or a run to watch.
    Level {
        name: PathBuf,
        shared: Shared,
        record: Option<PathBuf>,
    },
    Pack(PathBuf),
    /// The menu, once this backup has been merged with the player's files.
    Backup(Box<Backup>),
    Descent {
        descent: Arc<Descent>,
        start: Option<RunStart>,
    },
    Editor(EditTarget),
    /// A hunt that an outside agent plays.
    Watch {
        level: Arc<Level>,
        feed: AgentFeed,
    },
    Duel {
        name: PathBuf,
        request: DuelRequest,
        form: LobbyForm,
    },
    Saucer {
        name: PathBuf,
        request: Box<RaidRequest>,
        form: LobbyForm,
    },
}

impl Opening {
    pub(super) fn begin(self, app: &mut App) -> anyhow::Result<()> {
        let world = app.world_mut();
        // There is always a board, if only an empty one, so that no system need ask.
        Playback::blank().start(world);
        match self {
            Self::Menu { offline: false } => {}
            Self::Menu { offline: true } => world.insert_resource(Offline),
            Self::Level { name, shared, .. } => {
                let origin = Origin::of(&name, world.resource::<LevelLibrary>(), &shared);
                navigation::open_shared(world, origin, shared)?;
            }
            Self::Backup(backup) => navigation::merge_backup(world, *backup)?,
            Self::Pack(path) => world.trigger(OpenPack(path)),
            Self::Descent { descent, start } => world.trigger(OpenDescent { descent, start, source: None }),
            Self::Editor(target) => world.trigger(OpenEditor(target)),
            Self::Watch { level, feed } => play::watch_an_agent(world, level, feed),
            Self::Duel { name, request, form } => {
                request.open_lobby(world, form);
                navigation::set_origin(world, Origin::Named(name));
            }
            Self::Saucer { name, request, form } => {
                request.open_lobby(world, form);
                navigation::set_origin(world, Origin::Named(name));
            }
        }
        world.flush();
        // The first frame is of the screen that was asked for, and the menu is never entered on the way.
        if let NextState::Pending(screen) | NextState::PendingIfNeq(screen) =
            std::mem::take(&mut *world.resource_mut::<NextState<Screen>>())
        {
            app.insert_state(screen);
        }
        Ok(())
    }
}

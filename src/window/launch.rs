//! Opening the window on whatever the command line asked for.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    navigation::{self, EditTarget, LevelLibrary, LobbyForm, Offline, OpenDescent, OpenEditor, Origin},
    platform::{Storage, desktop},
    screens::{duel::DuelRequest, play::Recording, saucer::RaidRequest},
    session::{AgentFeed, Driver, Session},
    state::Screen,
};
use crate::{
    level::{Level, descent::Descent},
    level_file::{Library, Source},
};

/// What the window shows first.
pub enum Opening {
    Menu {
        offline: bool,
    },
    /// A level of any kind, whose source is known to be valid.
    Level {
        name: PathBuf,
        source: Source,
        seed: Option<u64>,
        record: Option<PathBuf>,
    },
    Descent {
        descent: Arc<Descent>,
        seed: Option<u64>,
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

/// A window that has found its display and its graphics adapter.
pub struct ReadyWindow(App);

impl ReadyWindow {
    pub fn with<M>(mut self, plugins: impl bevy::app::Plugins<M>) -> Self {
        self.0.add_plugins(plugins);
        self
    }

    /// Returns when the player closes the window.
    pub fn run(mut self) -> anyhow::Result<()> {
        anyhow::ensure!(self.0.run().is_success(), "the window closed on an error");
        Ok(())
    }
}

pub fn prepare(library: Library, opening: Opening) -> anyhow::Result<ReadyWindow> {
    // A bad file is reported before a display is looked for.
    let mut recording = None;
    match &opening {
        Opening::Level { name, record: Some(path), .. } => {
            recording = Some(Recording::open(path, Origin::Named(name.clone()))?);
        }
        Opening::Editor(target) => drop(target.document(&library)?),
        _ => {}
    }
    let mut app = desktop::engine()?;
    app.insert_resource(LevelLibrary(library)).insert_resource(Storage::of_the_user());
    app.add_plugins((super::plugin, desktop::plugin));
    if let Some(recording) = recording {
        app.insert_resource(recording);
    }
    opening.begin(&mut app)?;
    Ok(ReadyWindow(app))
}

impl Opening {
    pub(super) fn begin(self, app: &mut App) -> anyhow::Result<()> {
        let world = app.world_mut();
        // There is always a board, if only an empty one, so that no system need ask.
        Session::blank().start(world);
        match self {
            Self::Menu { offline: false } => {}
            Self::Menu { offline: true } => world.insert_resource(Offline),
            Self::Level { name, source, seed, .. } => {
                navigation::open_source(world, Origin::Named(name), &source, seed)?;
            }
            Self::Descent { descent, seed } => world.trigger(OpenDescent { descent, seed }),
            Self::Editor(target) => world.trigger(OpenEditor(target)),
            Self::Watch { level, feed } => {
                Session::new(level.clone(), level.seed_or(None)).driven_by(Driver::Agent(feed)).start(world);
                world.commands().set_state(Screen::Play);
            }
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
        if let NextState::Pending(screen) = std::mem::take(&mut *world.resource_mut::<NextState<Screen>>()) {
            app.insert_state(screen);
        }
        Ok(())
    }
}

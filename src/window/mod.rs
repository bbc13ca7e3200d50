//! The window. It shows what the rules tell, and turns keys and clicks into orders.
//!
//! Each frame, input becomes [`intent::Intent`]s, `play` and `menu` act on them, `stage` draws the
//! board with sprites and `panels` draws everything around it with egui.

mod art;
mod bindings;
mod duel;
mod editor;
mod errand;
mod gamepad;
mod graphics;
mod icon;
mod intent;
mod key_labels;
mod keyboard;
mod keys;
mod launch;
mod layout;
mod leaving;
mod lobby;
mod menu;
mod notice;
mod opening;
mod panels;
mod play;
mod pointer;
mod rest;
mod saucer;
mod screen;
mod settings;
mod sound;
mod stage;
mod waking;
mod watch;

use std::{path::PathBuf, sync::Arc};

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_egui::EguiPrimaryContextPass;
pub use duel::Fixture;
pub use editor::{Desk, Job};
pub use lobby::Lobby;
use opening::Opened;
pub use play::Feed;
use play::{Helm, Session};
pub use saucer::Outing;

use crate::{
    board,
    level::{Level, Library, Source},
};

/// What the window shows first.
pub enum Opening {
    Menu {
        offline: bool,
    },
    /// The source is valid.
    Level {
        name: PathBuf,
        source: Source,
        seed: Option<u64>,
        record: Option<PathBuf>,
    },
    Editor(Box<Desk>),
    Duel {
        name: PathBuf,
        fixture: Fixture,
        lobby: Lobby,
    },
    Watch {
        level: Arc<Level>,
        feed: Feed,
    },
    Saucer {
        name: PathBuf,
        outing: Box<Outing>,
        lobby: Lobby,
    },
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Input,
    Play,
    Arrange,
    Show,
    Animate,
}

/// A window that has found its display and its graphics adapter.
pub struct Ready(App);

impl Ready {
    pub fn with<M>(mut self, plugins: impl bevy::app::Plugins<M>) -> Self {
        self.0.add_plugins(plugins);
        self
    }

    /// Returns when the player closes it.
    pub fn run(mut self) -> anyhow::Result<()> {
        anyhow::ensure!(self.0.run().is_success(), "the window closed on an error");
        Ok(())
    }
}

pub fn prepare(library: Library, opening: Opening) -> anyhow::Result<Ready> {
    let record = match &opening {
        Opening::Level { name, record: Some(path), .. } => {
            Some(play::Record::open(path, Opened::Named(name.clone()))?)
        }
        _ => None,
    };
    let mut app = launch::engine()?;
    app.configure_sets(
        Update,
        (Frame::Input, Frame::Play, Frame::Arrange, Frame::Show, Frame::Animate).chain(),
    );
    // Each of our systems takes less time than handing it to a thread would.
    for schedule in [Update.intern(), EguiPrimaryContextPass.intern()] {
        app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    app.insert_resource(opening::Shelves(library)).add_plugins((
        (board::plugin, crate::net::plugin),
        (screen::plugin, notice::plugin, errand::plugin, watch::plugin, settings::plugin, rest::plugin),
        (
            keyboard::plugin,
            key_labels::plugin,
            waking::plugin,
            keys::plugin,
            gamepad::plugin,
            intent::plugin,
            leaving::plugin,
        ),
        (
            opening::plugin,
            menu::plugin,
            play::plugin,
            lobby::plugin,
            saucer::plugin,
            duel::plugin,
            editor::plugin,
        ),
        (art::plugin, icon::plugin, layout::plugin, stage::plugin, panels::plugin, sound::plugin),
    ));
    if let Some(record) = record {
        app.insert_resource(record);
    }
    // There is always a board, if only an empty one, so that no system need ask.
    Session::blank().start(app.world_mut());
    opening.take_up(app.world_mut())?;
    // So that the first frame is of that screen, and the menu is never entered on the way.
    if let NextState::Pending(screen) =
        std::mem::take(&mut *app.world_mut().resource_mut::<NextState<screen::Screen>>())
    {
        app.insert_state(screen);
    }
    Ok(Ready(app))
}

impl Opening {
    fn take_up(self, world: &mut World) -> anyhow::Result<()> {
        match self {
            Self::Menu { offline: false } => {}
            Self::Menu { offline: true } => _ = world.add_observer(lobby::keep_offline),
            Self::Level { name, source, seed, .. } => {
                opening::play(world, Opened::Named(name), &source, seed)?
            }
            Self::Editor(desk) => desk.sit_down(world),
            Self::Watch { level, feed } => {
                Session::new(level.clone(), level.seed_or(None)).steered_by(Helm::Agent(feed)).start(world);
                world.resource_mut::<NextState<screen::Screen>>().set(screen::Screen::Play);
            }
            Self::Duel { name, fixture, lobby } => {
                world.insert_resource(lobby);
                fixture.begin(world);
                opening::follow(world, Opened::Named(name));
            }
            Self::Saucer { name, outing, lobby } => {
                world.insert_resource(lobby);
                outing.begin(world);
                opening::follow(world, Opened::Named(name));
            }
        }
        Ok(())
    }
}

//! The window. It shows what the rules tell, and turns keys and clicks into orders.
//!
//! Each frame, input becomes [`intent::Intent`]s, `play` and `menu` act on them, `stage` draws the
//! board with sprites and `panels` draws everything around it with egui.

mod art;
mod gamepad;
mod intent;
mod keys;
mod launch;
mod layout;
mod lobby;
mod menu;
mod panels;
mod play;
mod pointer;
mod rest;
mod saucer;
mod screen;
mod stage;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
pub use lobby::Lobby;
pub use play::Feed;
use play::{Helm, Session};
pub use saucer::Outing;

use crate::{
    board,
    level::{Level, Library},
};

/// What the window shows first.
pub enum Opening {
    Menu,
    Level { level: Arc<Level>, seed: u64, record: Option<PathBuf> },
    Watch { level: Arc<Level>, feed: Feed },
    Saucer { outing: Outing, lobby: Lobby },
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
        Opening::Level { record: Some(path), .. } => Some(play::Record::open(path)?),
        _ => None,
    };
    let mut app = launch::engine()?;
    app.configure_sets(
        Update,
        (Frame::Input, Frame::Play, Frame::Arrange, Frame::Show, Frame::Animate).chain(),
    );
    app.insert_resource(menu::Menu::new(library)).add_plugins((
        board::plugin,
        screen::plugin,
        art::plugin,
        intent::plugin,
        layout::plugin,
        play::plugin,
        menu::plugin,
        stage::plugin,
        panels::plugin,
        rest::plugin,
    ));
    app.add_plugins((crate::net::plugin, keys::plugin, gamepad::plugin, lobby::plugin, saucer::plugin));
    if let Some(record) = record {
        app.insert_resource(record);
    }
    let session = match opening {
        Opening::Menu => return Ok(Ready(app)),
        Opening::Saucer { outing, lobby } => {
            app.insert_state(screen::Screen::Lobby);
            outing.begin(lobby, app.world_mut());
            return Ok(Ready(app));
        }
        Opening::Level { level, seed, .. } => Session::new(level, seed),
        Opening::Watch { level, feed } => {
            Session::new(level.clone(), level.seed_or(None)).steered_by(Helm::Agent(feed))
        }
    };
    app.insert_state(screen::Screen::Play);
    app.add_systems(Startup, move |world: &mut World| session.clone().start(world));
    Ok(Ready(app))
}

//! The window. It shows what the rules tell, and turns keys and clicks into orders.
//!
//! Each frame, input becomes [`intent::Intent`]s, `play` and `menu` act on them, `stage` draws the
//! board with sprites and `panels` draws everything around it with egui.

mod art;
mod intent;
mod keys;
mod launch;
mod layout;
mod menu;
mod panels;
mod play;
mod pointer;
mod rest;
mod screen;
mod stage;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
pub use play::Feed;
use play::{Helm, Session};

use crate::{
    board,
    level::{Level, Library},
};

/// What the window shows first.
pub enum Opening {
    Menu,
    Level { level: Arc<Level>, seed: u64, record: Option<PathBuf> },
    Watch { level: Arc<Level>, feed: Feed },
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
    if let Some(record) = record {
        app.insert_resource(record);
    }
    let session = match opening {
        Opening::Menu => return Ok(Ready(app)),
        Opening::Level { level, seed, .. } => Session::new(level, seed),
        Opening::Watch { level, feed } => {
            Session::new(level.clone(), level.seed_or(None)).steered_by(Helm::Agent(feed))
        }
    };
    app.insert_state(screen::Screen::Play);
    app.add_systems(Startup, move |world: &mut World| session.clone().start(world));
    Ok(Ready(app))
}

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

use crate::{
    board,
    level::{Level, Library},
};

/// What the window shows first.
pub enum Opening {
    Menu,
    Level { level: Arc<Level>, seed: u64, record: Option<PathBuf> },
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Input,
    Play,
    Arrange,
    Show,
    Animate,
}

/// Returns when the player closes it.
pub fn open(library: Library, opening: Opening) -> anyhow::Result<()> {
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
    if let Opening::Level { level, seed, .. } = opening {
        app.insert_state(screen::Screen::Play);
        app.add_systems(Startup, move |world: &mut World| {
            play::Session::new(level.clone(), seed).start(world)
        });
    }
    anyhow::ensure!(app.run().is_success(), "the window closed on an error");
    Ok(())
}

//! What only a desktop has: a display server, threads, a sound card, fonts, and files to watch.

mod clipboard;
mod engine;
mod fonts;
mod gamepads;
mod graphics;
mod icon;
#[cfg(target_os = "linux")]
mod keyboard_layout;
mod speaker;
mod watcher;

use bevy::prelude::*;
pub use engine::engine;

use super::Storage;
use crate::net::link::SeatKeys;

pub fn plugin(app: &mut App) {
    app.insert_resource(SeatKeys::in_the_users_folder());
    app.add_plugins((
        super::clock::plugin,
        super::rest::plugin,
        clipboard::plugin,
        fonts::plugin,
        gamepads::plugin,
        icon::plugin,
        speaker::plugin,
        watcher::plugin,
    ));
    #[cfg(target_os = "linux")]
    app.add_plugins(keyboard_layout::plugin);
}

/// The folders that the system sets aside for the game. With no home folder, the working one serves.
pub fn users_storage() -> Storage {
    match directories::ProjectDirs::from("", "", "dragons-hollow") {
        Some(folders) => Storage::new(folders.config_dir(), folders.data_dir()),
        None => Storage::in_folder(".dragons-hollow".as_ref()),
    }
}

//! What only a desktop has: a display server, threads, a sound card, fonts, and files to watch.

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

pub fn plugin(app: &mut App) {
    app.add_plugins((
        super::clock::plugin,
        super::rest::plugin,
        fonts::plugin,
        gamepads::plugin,
        icon::plugin,
        speaker::plugin,
        watcher::plugin,
    ));
    #[cfg(target_os = "linux")]
    app.add_plugins(keyboard_layout::plugin);
}

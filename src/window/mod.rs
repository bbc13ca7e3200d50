//! The window. It shows what the rules tell, and turns keys and clicks into orders.
//!
//! A module imports only from those listed below it; see `docs/architecture.md`.

mod launch;

mod screens;

mod hud;

mod navigation;

mod board_view;

mod sky_view;

mod camera;

mod playback;

mod session;

mod ui;

mod input;

mod sound;

mod art;

mod saves;

mod platform;

mod notices;

mod state;

#[cfg(test)]
mod testing;

use bevy::prelude::*;
pub use launch::Opening;
pub use navigation::EditTarget;
#[cfg(target_family = "wasm")]
pub use platform::browser::show_panics_on_the_page;
pub use screens::{duel::DuelRequest, play::AgentFeed, saucer::RaidRequest};
#[cfg(not(target_family = "wasm"))]
pub use {launch::prepare, saves::Backup, sound::write_music};

/// Everything but the engine and the devices, so that it also runs in a test with no display.
fn plugin(app: &mut App) {
    app.add_plugins((crate::board::plugin, crate::net::plugin));
    app.add_plugins((
        state::plugin,
        notices::plugin,
        platform::plugin,
        saves::plugin,
        art::plugin,
        sound::plugin,
        input::plugin,
        ui::plugin,
        (session::plugin, playback::plugin),
        camera::plugin,
        sky_view::plugin,
        board_view::plugin,
        navigation::plugin,
        hud::plugin,
        screens::plugin,
    ));
}

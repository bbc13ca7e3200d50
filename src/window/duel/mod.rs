//! Duel in the window. The board on show is the seat's own recollection, never the true game.

mod controls;
mod fixture;
mod mirror;

use bevy::prelude::*;
pub use fixture::Fixture;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((fixture::plugin, mirror::plugin, controls::plugin));
}

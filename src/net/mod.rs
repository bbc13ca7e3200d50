//! Everything that crosses a socket.

mod address;
// It starts processes and opens TCP sockets, which a browser cannot.
#[cfg(not(target_family = "wasm"))]
pub mod bounty;
pub mod duel;
pub mod link;
pub mod matches;
pub mod saucer;

pub use address::{Address, listen, parse_port};
use bevy::prelude::*;

/// Both ends must register the same things in the same order, with a window or without, so every
/// mode is registered here.
pub fn plugin(app: &mut App) {
    app.add_plugins((link::plugin, matches::plugin, saucer::plugin, duel::plugin));
}

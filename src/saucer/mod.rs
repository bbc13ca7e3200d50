//! Saucer Shoot: its state as components, its rules as one schedule, and a bot to fly with.
//!
//! A networked game adds [`plugin`] to its own app; everything else plays in a [`Flight`].

mod extras;
mod flight;
mod rules;
mod sky;
#[cfg(test)]
mod tests;
mod things;
pub mod wingman;

use bevy::prelude::*;
pub use extras::{Bolt, Pickup, SkyCard, SkyHazard};
pub use flight::{Flight, begin, play_tick, take_over};
pub use sky::Sky;
pub use things::{Bullet, Controls, Saucer, Seat, Ship, Steer, Tally};

pub fn plugin(app: &mut App) {
    app.add_plugins(rules::plugin);
}

//! A duel in real time, on one machine or two.
//!
//! The true game is in a world of the host's own. Each seat, the host's too, is given only its
//! sightings, and answers each with one order.

mod guest;
mod host;
mod player;
mod sitting;
#[cfg(test)]
mod tests;
mod words;

use bevy::prelude::*;
pub use player::{Pilot, Wish};
pub use sitting::{Duel, DuelNews, Rival, Stage, abandon};
pub use words::{Debrief, Outcome};

pub const MODE: &str = "Duel";

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DuelNews>().add_plugins((words::plugin, sitting::plugin));
}

//! The turn-based game: its state as components and resources, and its rules as one schedule.
//!
//! The window adds [`plugin`] to its own app; everything else plays in a [`Game`].

mod actor;
mod game;
mod known_board;
mod meter;
mod news;
mod order;
mod roster;
mod rules;
mod script;
pub mod sighting;
mod snapshot;
mod state;
pub mod tale;
#[cfg(test)]
mod tests;
pub mod text;
pub mod transcript;

use bevy::prelude::*;

pub use actor::{Arms, Health, Who};
pub use game::{Game, begin, give, play_turn};
pub use known_board::KnownBoard;
pub use meter::Meter;
pub use news::{Cause, Fate, Hit, News};
pub use order::{Order, Placer, Refusal};
pub use roster::Roster;
pub use rules::{Explore, Fuse, Fuses, view_of};
pub use script::{Script, ScriptChecker, ScriptError, Timed};
pub use snapshot::Snapshot;
pub use state::{CurrentLevel, Hand, Outcome, Progress, Terrain};

pub fn plugin(app: &mut App) {
    app.add_message::<News>().init_resource::<Meter>().add_plugins((
        state::plugin,
        roster::plugin,
        rules::plugin,
    ));
}

//! The turn-based game: its state as components and resources, and its rules as one schedule.
//!
//! The window adds [`plugin`] to its own app; everything else plays in a [`Game`].

mod actor;
pub mod behaviours;
pub mod conditions;
pub mod effects;
mod game;
mod hazards;
mod known_board;
mod meter;
mod modifiers;
mod news;
mod order;
mod reactions;
mod roster;
mod rules;
mod script;
pub mod shorthands;
pub mod sighting;
mod snapshot;
mod state;
mod statuses;
pub mod tale;
pub mod targets;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod transcript;
pub mod triggers;
mod walking;

use bevy::prelude::*;

pub use actor::{Arms, Health, Who};
pub use behaviours::explore::{Explore, view_of};
pub use game::{Game, begin, give, play_turn};
pub use hazards::{AllHazards, Fuse};
pub use known_board::KnownBoard;
pub use meter::Meter;
pub use news::{Cause, Change, Fate, Hit, News};
pub use order::{Order, Placer, Refusal};
pub use roster::Roster;
pub use script::{Script, ScriptChecker, ScriptError, Timed};
pub use snapshot::Snapshot;
pub use state::{CurrentLevel, Hand, Outcome, Pile, Progress, SavedHeroes, Terrain};
pub use statuses::Statuses;
pub use walking::{Reason, Reasons};

pub fn plugin(app: &mut App) {
    app.add_message::<News>().init_resource::<rules::Rules>();
    app.add_plugins((state::plugin, roster::plugin));
}

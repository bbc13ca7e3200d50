//! The turn-based game: its state as components and resources, and its rules as systems.
//!
//! Turns are played only in a [`Game`]. The window adds [`plugin`] to its own app, to set snapshots out in.

/// Declares each of these files as a module, and lists the static that each describes itself with.
macro_rules! modules {
    ($(#[$doc:meta])* pub static $list:ident: [$entry:ty] = $item:ident of [$($file:ident,)*];) => {
        $(pub mod $file;)*

        $(#[$doc])*
        pub static $list: &[&$entry] = &[$(&$file::$item),*];
    };
}

mod actor;
pub mod behaviours;
mod chronicle;
pub mod conditions;
pub mod effects;
mod game;
mod hazards;
mod known_board;
mod meter;
mod modifiers;
mod news;
mod order;
mod position;
mod reactions;
mod record;
mod restore;
mod roster;
mod rules;
mod script;
mod script_checker;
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
pub use chronicle::{CastRecord, Chronicle, Departure};
pub use game::{Game, give, give_in_advance};
pub use hazards::{AllHazards, Fuse};
pub use known_board::KnownBoard;
pub use meter::Meter;
pub use news::{Cause, Change, Fate, Hit, News};
pub use order::{Order, Placer, Refusal};
pub use position::Position;
pub use record::Record;
pub use roster::Roster;
pub use script::{Script, ScriptError, Timed, TimedOrder};
pub use script_checker::ScriptChecker;
pub use snapshot::Snapshot;
pub use state::{CurrentLevel, Hand, Outcome, Pile, Progress, SavedHeroes, Terrain};
pub use statuses::Statuses;
pub use walking::{Reason, Reasons};

pub fn plugin(app: &mut App) {
    app.add_message::<News>();
    app.add_plugins((state::plugin, roster::plugin));
}

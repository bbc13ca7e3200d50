//! A duel, on one machine or two. Between two people it has a clock, and against a bot it waits for the player.
//!
//! The true game is in a world that only the host's `Referee` holds. Each seat, the host's too, is sent
//! only what it may see, and answers each turn with one order. In every frame the seat at this machine
//! answers, the referee acts, the messages are routed, and the seat listens.

mod hosting;
mod messages;
mod player;
mod referee;
mod routing;
mod seat;
mod state;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub use hosting::{change_arena, finish_against_a_bot};
pub use messages::{DuelOutcome, DuelResult, MatchRecord};
pub use player::{Player, Wish};
pub use seat::DuelNews;
pub use state::{Controller, DuelClock, DuelSetup, abandon, sit_down};

use super::matches::MatchSystems;

/// The name by which a host and a guest know that they both mean to play a duel.
pub const MODE: &str = "Duel";

pub(super) fn plugin(app: &mut App) {
    use DuelSystems::*;
    let frame = (Tick, Answer, Receive, Referee, Send, Listen).chain().run_if(resource_exists::<DuelSetup>);
    app.configure_sets(PreUpdate, frame.after(MatchSystems::KeepUp));
    app.configure_sets(PreUpdate, MatchSystems::MoveOn.after(Referee).before(Send));
    app.add_plugins((messages::plugin, state::plugin, routing::plugin, hosting::plugin, seat::plugin));
}

/// The steps of a duel's frame, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum DuelSystems {
    Tick,
    Answer,
    Receive,
    Referee,
    Send,
    Listen,
}

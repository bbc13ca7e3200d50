//! Two machines finding each other over UDP, whatever the game. See `docs/network.md`.
//!
//! A mode calls [`open`], watches the [`Link`], and talks through [`FromGuest`] and [`ToGuest`].

mod absence;
mod admission;
mod exchange;
mod listed_game;
#[cfg_attr(target_family = "wasm", path = "no_listener.rs")]
mod listener;
#[cfg_attr(target_family = "wasm", path = "no_listing.rs")]
mod listing;
#[cfg(not(target_family = "wasm"))]
mod older_guests;
mod pace;
mod peer;
mod seat_keys;
mod socket;
#[cfg(test)]
pub mod tests;

pub use absence::{Absence, GuestReturned, Patience};
pub use admission::{Admitting, Occupied, SeatLost, Terms};
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::RepliconRenetPlugins;
pub use listed_game::ListedGame;
pub use listing::Lookout;
pub use pace::Sending;
pub use peer::{FromGuest, ToGuest, hang_up_soon, round_trip};
pub use seat_keys::SeatKeys;
pub use socket::{Call, HostAddress, LinkEnd, hang_up, open};

pub(super) fn plugin(app: &mut App) {
    let replicon = RepliconPlugins
        .set(RepliconSharedPlugin { auth_method: AuthMethod::Custom })
        .set(ServerPlugin::new(PostUpdate));
    app.add_plugins((replicon, RepliconRenetPlugins)).init_resource::<Link>().add_message::<LogLine>();
    app.add_plugins((admission::plugin, absence::plugin, listener::plugin, pace::plugin, peer::plugin));
    app.init_resource::<SeatKeys>().add_plugins((exchange::guest::plugin, listing::plugin));
}

/// The state of the connection to the other player.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub enum Link {
    #[default]
    Closed,
    Listening,
    Calling,
    Joined,
    /// The connection has been lost, and the peer's seat is being kept.
    Dropped,
    PeerLeft,
    /// This guest could not join, for this reason.
    Failed(String),
}

impl Link {
    /// Whether the peer is there, or may yet come back.
    pub fn has_a_peer(&self) -> bool {
        matches!(self, Self::Joined | Self::Dropped)
    }
}

/// A line for the host's log.
#[derive(Message)]
pub struct LogLine(pub String);

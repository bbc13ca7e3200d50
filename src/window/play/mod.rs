//! Playing a board: the session, its clock, the hazard in hand, and what is kept of the game.

mod aim;
mod chronicle;
mod clock;
mod controls;
mod feed;
mod helm;
mod outlook;
mod record;
mod session;

pub use aim::{Aim, cards};
use bevy::prelude::*;
pub use chronicle::{Chronicle, Fortune};
pub use clock::Clock;
pub use feed::Feed;
pub use helm::Helm;
pub use outlook::Outlook;
pub use record::Record;
pub use session::{Reset, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        chronicle::plugin,
        clock::plugin,
        controls::plugin,
        aim::plugin,
        helm::plugin,
        outlook::plugin,
    ));
}

//! Playing a board: the session, its clock, the hazard in hand, and what is kept of the game.

mod aim;
mod chronicle;
mod clock;
mod controls;
mod feed;
mod foresight;
mod helm;
mod hints;
mod laurels;
mod odds_map;
mod outlook;
mod record;
mod session;

pub use aim::{Aim, cards};
use bevy::prelude::*;
pub use chronicle::{Chronicle, Fortune};
pub use clock::Clock;
pub use feed::Feed;
pub use foresight::Foresight;
pub use helm::Helm;
pub use hints::Hints;
pub use laurels::stars_won;
pub use odds_map::OddsMap;
pub use outlook::Outlook;
pub use record::Record;
pub use session::{Purpose, Reset, Session, listen as catch_up};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        chronicle::plugin,
        clock::plugin,
        controls::plugin,
        aim::plugin,
        helm::plugin,
        outlook::plugin,
        foresight::plugin,
        hints::plugin,
        laurels::plugin,
        odds_map::plugin,
    ));
}

//! The game or the sky that is on show, and all that is worked out from it. Nothing here draws.

mod aim;
mod chronicle;
mod clock;
mod explorers;
mod feed;
mod forecast;
mod game;
mod reasons;
mod sky;
mod turns;

pub use aim::{Aim, cards};
use bevy::prelude::*;
pub use chronicle::{CastRecord, Chronicle};
pub use clock::Clock;
pub use explorers::{ExplorerPlan, ExplorerPlans, Fog, FogCover};
pub use feed::AgentFeed;
pub use forecast::{PuzzleForecasting, ShownForecast};
pub use game::{Driver, HuntRole, Purpose, Session};
pub use reasons::ShownReason;
pub use sky::{SkyNews, SkyOnShow};
pub use turns::{BoardChanged, BoardReset, act, advance, give_order};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        turns::plugin,
        chronicle::plugin,
        clock::plugin,
        aim::plugin,
        explorers::plugin,
        forecast::plugin,
        reasons::plugin,
        sky::plugin,
    ));
}

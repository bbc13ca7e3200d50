//! The board or the sky that is on show, and all that is worked out from it.
//!
//! Nothing here draws, and nothing here plays a turn. Whoever owns a game hands over its snapshots and its news.

mod aim;
mod clock;
mod explorers;
mod reasons;
mod show;
mod sky;
mod staging;

pub use aim::{Aim, Liftable, cards, take_up};
use bevy::prelude::*;
pub use clock::{Clock, TurnDue};
pub use explorers::{BlindLead, ExplorerPlan, ExplorerPlans, Fog, FogCover};
pub use reasons::ShownReason;
pub use show::{BoardChanged, BoardReset, Purpose, QuietJourneys, ShownForecast, show_change, show_game};
pub use sky::{SkyNews, SkyOnShow};
pub use staging::{Happening, Staging};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        show::plugin,
        clock::plugin,
        aim::plugin,
        explorers::plugin,
        reasons::plugin,
        sky::plugin,
        staging::plugin,
    ));
}

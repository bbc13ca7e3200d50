//! Saucer Shoot in real time, on one machine or two.
//!
//! The host plays the rules in its app's world, and replicon copies what flies to the guest. The
//! guest sends only its controls, and sees ahead of the host by playing those on a copy.

mod ending;
mod guest;
mod host;
mod mission;
mod rejoining;
mod stream;
#[cfg(test)]
mod tests;
mod text;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
pub use ending::{RaidOutcome, RaidResult};
pub use guest::predict_sky;
pub use mission::{Mission, Pilot, Sticks, abandon, embark};
pub use rejoining::fly_on_with_a_bot;
pub use text::{TextPort, TextPortPlace};

use crate::{
    pieces::craft::TICKS_A_SECOND,
    saucer::{self, Bolt, Bullet, Pickup, Saucer, Ship, SkyHazard, Tally},
};

pub const MODE: &str = "Saucer Shoot";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND.into())).init_resource::<Sticks>();
    app.replicate::<Tally>().register_required_components::<Tally, Replicated>();
    app.replicate::<Ship>().register_required_components::<Ship, Replicated>();
    // A saucer changes only when it is hit, dives, or comes round again.
    app.replicate::<Saucer>().register_required_components::<Saucer, Replicated>();
    app.replicate_once::<Bullet>().register_required_components::<Bullet, Replicated>();
    app.replicate_once::<Bolt>().register_required_components::<Bolt, Replicated>();
    app.replicate_once::<Pickup>().register_required_components::<Pickup, Replicated>();
    app.replicate_once::<SkyHazard>().register_required_components::<SkyHazard, Replicated>();
    app.add_plugins((
        saucer::plugin,
        stream::plugin,
        host::plugin,
        guest::plugin,
        ending::plugin,
        rejoining::plugin,
        text::plugin,
    ));
}

//! Going on with a pilot who has come back, or with a bot.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Mission, Pilot,
    ending::tell_the_ending,
    mission::{Briefing, hosting},
    stream::{self, Obeyed},
};
use crate::{
    level::fresh_seed,
    net::{
        link::{GuestReturned, ToGuest},
        matches::{self, Match, Rival},
    },
    saucer::{self, Sky, Tally},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, brief_again.run_if(hosting.and_then(on_message::<GuestReturned>)));
    app.add_systems(OnEnter(ClientState::Connected), forget_the_sky.run_if(resource_exists::<Mission>));
}

/// A new connection is sent the whole sky anew, and numbers its controls from 0.
fn forget_the_sky(world: &mut World) {
    Sky::clear(world);
    stream::reset(world);
}

fn brief_again(world: &mut World) {
    let Ok(tally) = world.query_filtered::<Entity, With<Tally>>().single(world) else { return };
    stream::reset(world);
    world.entity_mut(tally).insert(Obeyed(0));
    let Mission { text, outcome, .. } = world.resource::<Mission>().clone();
    world.tell_guest(Briefing { text, is_under_way: true });
    if let Some(outcome) = outcome {
        tell_the_ending(world, outcome);
    }
}

/// Gives a missing pilot's ship to a bot. A guest goes on from the sky as it last saw it.
pub fn fly_on_with_a_bot(world: &mut World) {
    let was_guest = world.resource::<Match>().rival == Rival::Host;
    matches::play_on_alone(world);
    stream::reset(world);
    let mut mission = world.resource_mut::<Mission>();
    mission.crew = mission.crew.map(|pilot| if pilot == Pilot::Peer { Pilot::Bot } else { pilot });
    let raid = mission.raid.clone();
    if Sky::of(world).is_none() {
        world.resource_mut::<Match>().restart();
    } else if was_guest {
        saucer::take_over(world, &raid, fresh_seed());
    }
}

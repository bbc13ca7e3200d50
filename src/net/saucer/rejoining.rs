//! Holding a raid while a pilot is missing, and going on with them or with a bot.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Mission, MissionStage, Pilot,
    ending::tell_the_ending,
    mission::{Briefing, hosting},
    stream::{self, Obeyed},
};
use crate::{
    level::fresh_seed,
    net::link::{self, Absence, GuestReturned, ToGuest},
    pieces::craft::TICKS_A_SECOND,
    saucer::{self, Sky, Tally},
};

/// Both pilots have this long to get ready before the raid goes on.
pub(super) const COUNTDOWN: u32 = 2 * TICKS_A_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, count_down.run_if(resource_exists::<Mission>));
    app.add_systems(Update, brief_again.run_if(hosting.and_then(on_message::<GuestReturned>)));
    app.add_systems(OnEnter(ClientState::Connected), forget_the_sky.run_if(resource_exists::<Mission>));
}

fn count_down(absence: Option<Res<Absence>>, mut mission: ResMut<Mission>) {
    mission.countdown = if absence.is_some() { COUNTDOWN } else { mission.countdown.saturating_sub(1) };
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
    let mut mission = world.resource_mut::<Mission>();
    mission.countdown = COUNTDOWN;
    mission.eager = [false; 2];
    let Mission { text, stage, .. } = mission.clone();
    world.tell_guest(Briefing { text, is_under_way: true });
    if let MissionStage::Ended { outcome, .. } = stage {
        tell_the_ending(world, outcome);
    }
}

/// Stops waiting for the other pilot, and gives their ship to a bot. A guest goes on from the sky as it last saw it.
pub fn fly_on_with_a_bot(world: &mut World) {
    link::hang_up(world);
    stream::reset(world);
    let has_a_sky = Sky::of(world).is_some();
    let mut mission = world.resource_mut::<Mission>();
    let was_guest = mission.is_guest();
    mission.crew = mission.crew.map(|pilot| if pilot == Pilot::Peer { Pilot::Bot } else { pilot });
    if !has_a_sky {
        mission.stage = MissionStage::Waiting;
    } else if was_guest {
        let raid = mission.raid.clone();
        saucer::take_over(world, &raid, fresh_seed());
    }
}

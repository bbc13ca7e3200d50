//! The side that plays the rules. A game on one machine is a host with no guest.

use bevy::prelude::*;

use super::{
    Mission, Pilot, RaidOutcome, TextPort,
    ending::end,
    mission::{Briefing, hosting},
    stream::Inbox,
};
use crate::{
    level::fresh_seed,
    net::{
        link::ToGuest,
        matches::{BeginMatch, is_moving},
    },
    saucer::{self, Seat, Sky, Tally},
};

pub(super) fn plugin(app: &mut App) {
    let begin = |_: On<BeginMatch>, mut commands: Commands| commands.queue(take_off);
    app.add_observer(begin.run_if(resource_exists::<Mission>));
    app.add_systems(FixedUpdate, fly.run_if(hosting.and_then(is_moving)));
}

fn take_off(world: &mut World) {
    let mut mission = world.resource_mut::<Mission>();
    mission.outcome = None;
    let seed = mission.seed.unwrap_or_else(fresh_seed);
    mission.dice = Some(seed);
    let Mission { raid, text, crew, .. } = mission.clone();
    let seats: Vec<_> = Seat::BOTH.into_iter().filter(|&seat| crew[seat as usize] != Pilot::Absent).collect();
    saucer::begin(world, &raid, seed, &seats);
    let obeyed = world.resource_mut::<Inbox>().skip();
    let (entity, _) = tally(world);
    world.entity_mut(entity).insert(obeyed);
    world.tell_guest(Briefing { text, is_under_way: false });
}

fn fly(world: &mut World) {
    let (entity, before) = tally(world);
    if world.resource::<Mission>().ticks.is_some_and(|last| before.tick >= last) {
        return end(world, RaidOutcome::Stopped);
    }
    let [first, local] = Seat::BOTH.map(|seat| Mission::take_controls(world, seat, Sky::of));
    let (remote, obeyed) = world.resource_mut::<Inbox>().take();
    let second = local.then(remote).then(TextPort::take_controls(world));
    world.entity_mut(entity).insert(obeyed);
    saucer::play_tick(world, [first, second]);
    let (_, after) = tally(world);
    if let Some(outcome) = RaidOutcome::of(after) {
        end(world, outcome);
    }
}

fn tally(world: &mut World) -> (Entity, Tally) {
    let find = |found: Single<(Entity, &Tally)>| {
        let (entity, &tally) = *found;
        (entity, tally)
    };
    world.run_system_cached(find).expect("a game has begun")
}

//! Ending a raid so that both sides agree on its last tick.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Mission, Pilot, guest::Briefed, mission::visiting};
use crate::{
    net::{
        link::ToGuest,
        matches::{self, Match, RivalLeft},
    },
    saucer::{Ship, Sky, Tally},
};

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<Ending>(Channel::Ordered).add_message::<RaidResult>();
    app.add_systems(Update, hear_ending.after(Briefed).run_if(visiting)).add_observer(lose_the_rival);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RaidOutcome {
    GameOver,
    Stopped,
    PeerLeft,
    Won,
}

impl RaidOutcome {
    /// Returns how the rules have ended a game, if they have.
    pub fn of(tally: Tally) -> Option<Self> {
        tally.has_ended().then_some(if tally.won { Self::Won } else { Self::GameOver })
    }

    /// Returns how long the ending takes to show.
    pub fn ceremony(self) -> Duration {
        if matches!(self, Self::GameOver | Self::Won) { Duration::from_secs(5) } else { Duration::ZERO }
    }
}

/// This world's view of a game that has just ended.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RaidResult {
    pub outcome: RaidOutcome,
    pub ticks: u32,
    pub score: u32,
    pub saucers: usize,
    pub players: usize,
}

impl RaidResult {
    pub fn of(Sky { tally, ships, saucers, .. }: &Sky, outcome: RaidOutcome) -> Self {
        Self { outcome, ticks: tally.tick, score: tally.score, saucers: saucers.len(), players: ships.len() }
    }
}

/// Tells the guest that the game has ended. The last tally travels with it, since the tally's own copy is
/// sent unreliably.
#[derive(Message, Serialize, Deserialize)]
struct Ending(RaidOutcome, Tally);

pub(super) fn end(world: &mut World, outcome: RaidOutcome) {
    let result = RaidResult::of(&Sky::of(world).unwrap_or_default(), outcome);
    world.write_message(result);
    world.resource_mut::<Mission>().outcome = Some(outcome);
    matches::end(world);
    if world.resource::<Match>().rival == matches::Rival::Guest {
        tell_the_ending(world, outcome);
    }
}

pub(super) fn tell_the_ending(world: &mut World, outcome: RaidOutcome) {
    let tally = Sky::of(world).unwrap_or_default().tally;
    world.tell_guest(Ending(outcome, tally));
}

fn lose_the_rival(
    _: On<RivalLeft>,
    mission: If<Res<Mission>>,
    ships: Query<(Entity, &Ship)>,
    mut commands: Commands,
) {
    for (entity, _) in ships.iter().filter(|(_, ship)| mission.crew[ship.seat as usize] == Pilot::Peer) {
        commands.entity(entity).despawn();
    }
    commands.queue(|world: &mut World| end(world, RaidOutcome::PeerLeft));
}

fn hear_ending(
    mut endings: MessageReader<Ending>,
    current: Res<Match>,
    mut tallies: Query<&mut Tally>,
    mut held: Local<Option<(RaidOutcome, Tally)>>,
    mut commands: Commands,
) {
    // The briefing has a channel of its own, and may be the later to arrive.
    *held = endings.read().last().map(|&Ending(outcome, tally)| (outcome, tally)).or(*held);
    if let Some((outcome, last)) = held.take_if(|_| current.is_playing()) {
        for mut tally in &mut tallies {
            *tally = last;
        }
        commands.queue(move |world: &mut World| end(world, outcome));
    }
}

//! Ending a game so that both sides agree on its last tick, and agreeing on another.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Mission, MissionStage, Pilot,
    guest::Briefed,
    mission::{hosting, visiting},
};
use crate::{
    net::link::{FromGuest, Link, ToGuest},
    saucer::{Seat, Ship, Sky, Tally},
};

pub const GAME_OVER_TICKS: u32 = 150;
/// A side stays this long after the end, so that its answer can leave, and be sent again if it is lost.
const LINGER_TICKS: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<Ending>(Channel::Ordered).add_client_message::<Reply>(Channel::Ordered);
    app.add_message::<RaidResult>().add_systems(FixedUpdate, age.run_if(resource_exists::<Mission>));
    let is_unfinished = |mission: Option<Res<Mission>>| {
        mission.is_some_and(|mission| !matches!(mission.stage, MissionStage::Ended { .. }))
    };
    let peer_left = resource_equals(Link::PeerLeft).and_then(is_unfinished);
    app.add_systems(
        Update,
        (
            hear_ending.after(Briefed).run_if(visiting),
            hear_reply.run_if(hosting),
            lose_peer.run_if(peer_left),
        )
            .chain(),
    );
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

    /// Whether the ending takes [`GAME_OVER_TICKS`] to show.
    pub fn has_a_ceremony(self) -> bool {
        matches!(self, Self::GameOver | Self::Won)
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

/// What the guest says to an [`Ending`]: that it has heard, or that it wants a rematch.
#[derive(Message, Serialize, Deserialize)]
enum Reply {
    Heard,
    Again,
}

impl Mission {
    /// Whether the game has ended, been seen to end, and nothing is left to say about it.
    pub fn is_done(&self, link: &Link) -> bool {
        let MissionStage::Ended { outcome, ticks_ago, heard } = self.stage else { return false };
        let wait = if outcome.has_a_ceremony() { GAME_OVER_TICKS } else { LINGER_TICKS };
        ticks_ago >= wait && (heard || !link.has_a_peer())
    }

    /// Asks for a rematch, which begins once both sides have asked.
    pub fn ask_for_rematch(world: &mut World) {
        let mut mission = world.resource_mut::<Self>();
        let seat = usize::from(mission.is_guest());
        if matches!(mission.stage, MissionStage::Ended { .. })
            && !std::mem::replace(&mut mission.eager[seat], true)
            && mission.is_guest()
        {
            world.write_message(Reply::Again);
        }
    }
}

pub(super) fn end(world: &mut World, outcome: RaidOutcome) {
    let result = RaidResult::of(&Sky::of(world).unwrap_or_default(), outcome);
    world.write_message(result);
    let mut mission = world.resource_mut::<Mission>();
    mission.stage = MissionStage::Ended { outcome, ticks_ago: 0, heard: mission.is_guest() };
    if !mission.is_guest() {
        tell_the_ending(world, outcome);
    }
}

pub(super) fn tell_the_ending(world: &mut World, outcome: RaidOutcome) {
    let tally = Sky::of(world).unwrap_or_default().tally;
    world.tell_guest(Ending(outcome, tally));
}

pub(super) fn lose_peer(mission: Res<Mission>, ships: Query<(Entity, &Ship)>, mut commands: Commands) {
    for (entity, _) in ships.iter().filter(|(_, ship)| mission.crew[ship.seat as usize] == Pilot::Peer) {
        commands.entity(entity).despawn();
    }
    commands.queue(|world: &mut World| end(world, RaidOutcome::PeerLeft));
}

fn age(mut mission: ResMut<Mission>) {
    if let MissionStage::Ended { ticks_ago, .. } = &mut mission.stage {
        *ticks_ago = ticks_ago.saturating_add(1);
    }
}

fn hear_ending(
    mut endings: MessageReader<Ending>,
    mission: Res<Mission>,
    mut tallies: Query<&mut Tally>,
    mut held: Local<Option<(RaidOutcome, Tally)>>,
    mut commands: Commands,
) {
    // The briefing has a channel of its own, and may be the later to arrive.
    *held = endings.read().last().map(|&Ending(outcome, tally)| (outcome, tally)).or(*held);
    if let Some((outcome, last)) = held.take_if(|_| mission.stage == MissionStage::Flying) {
        for mut tally in &mut tallies {
            *tally = last;
        }
        commands.write_message(Reply::Heard);
        commands.queue(move |world: &mut World| end(world, outcome));
    }
}

fn hear_reply(mut replies: FromGuest<Reply>, mut mission: ResMut<Mission>) {
    for reply in replies.read() {
        let Mission { stage: MissionStage::Ended { heard, .. }, eager, .. } = &mut *mission else { continue };
        *heard = true;
        eager[Seat::Second as usize] |= matches!(reply, Reply::Again);
    }
}

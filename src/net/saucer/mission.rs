//! Saucer Shoot as it is being played: the level, and who flies each ship.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{RaidOutcome, TextPort, stream};
use crate::{
    level::Raid,
    level_file::{LevelError, Source},
    net::{
        link::{self, Link, LinkEnd},
        matches::{Match, Rival},
    },
    saucer::{Controls, Seat, Sky, wingman},
};

/// Both pilots have this long to get ready before a raid that was held up goes on.
const COUNTDOWN: Duration = Duration::from_secs(2);

#[derive(Resource, Clone)]
pub struct Mission {
    /// The level to play. A guest's is replaced by the host's.
    pub raid: Arc<Raid>,
    pub text: String,
    pub seed: Option<u64>,
    /// The seed of the game in play, kept so that a changed level can restart on it.
    pub(super) dice: Option<u64>,
    /// The game is stopped after this many ticks.
    pub ticks: Option<u32>,
    /// This says who flies each seat's ship.
    pub crew: [Pilot; 2],
    /// This is how the raid came out, once the [`Match`] has ended.
    pub outcome: Option<RaidOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pilot {
    /// This seat has no ship.
    Absent,
    Idle,
    /// A person on this machine flies the ship, by writing to [`Sticks`].
    Player,
    Bot,
    /// The pilot is at the other end of the link, or of the text port.
    Peer,
}

/// What each player has asked for since the last tick, so that no press is missed or doubled.
#[derive(Resource, Default)]
pub struct Sticks(pub [Controls; 2]);

/// Tells the guest that a game begins, on the level with this text.
#[derive(Message, Serialize, Deserialize)]
pub(super) struct Briefing {
    pub text: String,
    /// Whether the guest is coming back to a game that has begun.
    pub is_under_way: bool,
}

impl Mission {
    pub fn new(source: &Source) -> Result<Self, LevelError> {
        Ok(Self {
            raid: source.parse_raid()?,
            text: source.text().into(),
            seed: None,
            dice: None,
            ticks: None,
            crew: [Pilot::Player, Pilot::Absent],
            outcome: None,
        })
    }

    /// Takes another level for the next raid, with the same dice. A source that is no Saucer level changes nothing.
    pub fn change_level(&mut self, source: &Source) {
        if let Ok(raid) = source.parse_raid() {
            self.raid = raid;
            self.text = source.text().into();
            self.seed = self.seed.or(self.dice);
        }
    }

    /// Seats this machine's pilot for a network game. The host has the first ship, and the guest the second.
    pub fn over_the_link(self, end: LinkEnd, pilot: Pilot) -> Self {
        Self { crew: if end == LinkEnd::Host { [pilot, Pilot::Peer] } else { [Pilot::Peer, pilot] }, ..self }
    }

    /// Whether the raid has ended, been seen to end, and nothing is left to say about it.
    pub fn is_done(&self, current: &Match, link: &Link) -> bool {
        self.outcome.is_some_and(|outcome| current.is_done(link, outcome.ceremony()))
    }

    /// Returns this tick's controls from a pilot on this machine. `sky` gives what a bot would see.
    pub(super) fn take_controls(
        world: &mut World,
        seat: Seat,
        sky: fn(&mut World) -> Option<Sky>,
    ) -> Controls {
        match world.resource::<Self>().crew[seat as usize] {
            Pilot::Player => {
                let Sticks(sticks) = &mut *world.resource_mut();
                std::mem::take(&mut sticks[seat as usize])
            }
            Pilot::Bot => sky(world).map(|sky| wingman::controls(&sky, seat)).unwrap_or_default(),
            Pilot::Absent | Pilot::Idle | Pilot::Peer => Controls::default(),
        }
    }
}

/// Sets out on a mission. Its raid begins as soon as both pilots are there.
pub fn embark(world: &mut World, mission: Mission) {
    let rival = match mission.crew {
        [Pilot::Peer, _] => Rival::Host,
        [_, Pilot::Peer] => Rival::Guest,
        _ => Rival::Here,
    };
    world.insert_resource(Match::new(rival, COUNTDOWN));
    world.insert_resource(mission);
}

pub(super) fn hosting(mission: Option<Res<Mission>>, current: Option<Res<Match>>) -> bool {
    mission.and(current).is_some_and(|current| current.rival != Rival::Host)
}

pub(super) fn visiting(mission: Option<Res<Mission>>, state: Res<State<ClientState>>) -> bool {
    mission.is_some_and(|mission| mission.crew[0] == Pilot::Peer) && *state == ClientState::Connected
}

/// Leaves nothing of the mission in the world, and no port open.
pub fn abandon(world: &mut World) {
    if world.contains_resource::<Mission>() && world.resource::<Match>().is_playing() {
        super::ending::end(world, RaidOutcome::Stopped);
    }
    link::hang_up(world);
    Sky::clear(world);
    stream::reset(world);
    world.remove_resource::<Mission>();
    world.remove_resource::<Match>();
    world.remove_resource::<TextPort>();
}

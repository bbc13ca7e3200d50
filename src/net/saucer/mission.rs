//! Saucer Shoot as it is being played: the level, who flies each ship, and how far the game has got.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{RaidOutcome, TextPort, stream};
use crate::{
    level::Raid,
    level_file::{LevelError, Source},
    net::link::{self, LinkEnd},
    saucer::{Controls, Seat, Sky, wingman},
};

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
    pub stage: MissionStage,
    /// After a pilot has been missing, the raid stands still for this many more ticks.
    pub countdown: u32,
    /// This says of each seat whether it has asked for a rematch.
    pub eager: [bool; 2],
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissionStage {
    Waiting,
    Flying,
    Paused,
    Ended {
        outcome: RaidOutcome,
        ticks_ago: u32,
        /// Whether the guest has said that it knows of the end.
        heard: bool,
    },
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
            stage: MissionStage::Waiting,
            countdown: 0,
            eager: [false; 2],
        })
    }

    /// Starts again on another level with the same dice. A source that is no Saucer level changes nothing.
    pub fn change_level(&mut self, source: &Source) {
        if let Ok(raid) = source.parse_raid() {
            self.raid = raid;
            self.text = source.text().into();
            self.stage = MissionStage::Waiting;
            self.seed = self.seed.or(self.dice);
        }
    }

    /// Seats this machine's pilot for a network game. The host has the first ship, and the guest the second.
    pub fn over_the_link(self, end: LinkEnd, pilot: Pilot) -> Self {
        Self { crew: if end == LinkEnd::Host { [pilot, Pilot::Peer] } else { [Pilot::Peer, pilot] }, ..self }
    }

    pub fn is_moving(&self) -> bool {
        self.stage == MissionStage::Flying && self.countdown == 0
    }

    pub fn is_guest(&self) -> bool {
        self.crew[0] == Pilot::Peer
    }

    pub fn has_peer(&self) -> bool {
        self.crew.contains(&Pilot::Peer)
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

pub(super) fn hosting(mission: Option<Res<Mission>>) -> bool {
    mission.is_some_and(|mission| !mission.is_guest())
}

pub(super) fn visiting(mission: Option<Res<Mission>>, state: Res<State<ClientState>>) -> bool {
    mission.is_some_and(|mission| mission.is_guest()) && *state == ClientState::Connected
}

pub(super) fn flying(mission: Option<Res<Mission>>) -> bool {
    mission.is_some_and(|mission| mission.is_moving())
}

/// Leaves nothing of the mission in the world, and no port open.
pub fn abandon(world: &mut World) {
    if world
        .get_resource::<Mission>()
        .is_some_and(|mission| matches!(mission.stage, MissionStage::Flying | MissionStage::Paused))
    {
        super::ending::end(world, RaidOutcome::Stopped);
    }
    link::hang_up(world);
    Sky::clear(world);
    stream::reset(world);
    world.remove_resource::<Mission>();
    world.remove_resource::<TextPort>();
}

//! The resources that exist while this machine has a seat at a duel, through any number of rematches.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    DuelNews, DuelOutcome, DuelResult, DuelSystems, MatchRecord, Player, messages::HostMessage,
    referee::Referee,
};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level_file::Source,
    net::{
        link::{ToGuest, hang_up_soon},
        matches::{Match, Rival, is_moving},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tick.in_set(DuelSystems::Tick).run_if(is_moving));
}

/// What is played, and by whom.
#[derive(Resource)]
pub struct DuelSetup {
    /// A guest's is empty.
    pub(super) arena: Source,
    /// The dice of the next match. With none, they are fresh.
    pub seed: Option<u64>,
    /// A match is stopped after this many turns.
    pub most_turns: Option<u32>,
    /// This machine's seat. A guest is told which it has.
    pub seat: DuelSeat,
    pub controller: Controller,
    /// How well a bot plays, if one is the keeper on this machine.
    pub strength: Strength,
    /// This is how the match came out, once it has ended.
    pub result: Option<DuelResult>,
}

/// Who chooses the orders for this machine's seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Person,
    Bot,
    /// It lets every turn pass.
    Idle,
}

#[derive(Resource, Default)]
pub struct DuelClock {
    /// How long matches have been moving.
    pub now: Duration,
}

impl DuelSetup {
    pub fn new(source: &Source, seat: DuelSeat, controller: Controller) -> Self {
        let arena = source.for_others();
        Self { arena, seed: None, most_turns: None, seat, controller, strength: default(), result: None }
    }

    /// Whether the match ended because the other player left it.
    pub fn was_deserted(&self) -> bool {
        self.result.is_some_and(|result| result.outcome == DuelOutcome::PeerLeft)
    }
}

/// Takes a seat. A guest keeps nothing of the level that it was started with.
pub fn sit_down(world: &mut World, mut setup: DuelSetup, rival: Rival) {
    if rival == Rival::Host {
        setup.arena = Source::new("", String::new());
    }
    world.insert_resource(setup);
    world.insert_resource(Match::new(rival, Duration::ZERO));
    world.insert_resource(DuelClock::default());
}

/// Leaves the duel. A host who leaves in mid-match hands it over, so that the guest can finish against a bot.
pub fn abandon(world: &mut World) {
    if world.remove_resource::<DuelSetup>().is_none() {
        return;
    }
    let was_playing = world.remove_resource::<Match>().is_some_and(|current| current.is_playing());
    if let Some(player) = world.remove_resource::<Player>().filter(|_| was_playing) {
        world.write_message(DuelNews::Ended(DuelResult {
            outcome: DuelOutcome::Stopped,
            turns: player.turn(),
        }));
    }
    if let Some(referee) = world.remove_resource::<Referee>() {
        world.tell_guest(HostMessage::Record(referee.record));
    }
    world.remove_resource::<MatchRecord>();
    world.remove_resource::<DuelClock>();
    hang_up_soon(world);
}

fn tick(time: Res<Time<Real>>, mut clock: ResMut<DuelClock>) {
    clock.now += time.delta();
}

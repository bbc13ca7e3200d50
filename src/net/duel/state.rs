//! The resources that exist while this machine has a seat at a duel, through any number of rematches.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    DuelNews, DuelOutcome, DuelResult, DuelSystems, MatchRecord, Player, Seating, messages::HostMessage,
    referee::Referee,
};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level_file::Source,
    net::link::{Absence, Link, LinkEnd, ToGuest, hang_up_soon},
};

/// After a match, this is time enough for an answer to leave, and to be sent again if it is lost.
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, tick.in_set(DuelSystems::Tick));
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
    pub rival: Rival,
    /// How well a bot plays, if one is the keeper on this machine.
    pub strength: Strength,
}

/// Who chooses the orders for this machine's seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Person,
    Bot,
    /// It lets every turn pass.
    Idle,
}

/// Who has the other seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    Bot,
    Guest,
    Host,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum DuelStage {
    Waiting,
    Playing,
    Ended {
        result: DuelResult,
        /// The time on the [`DuelClock`] when it ended.
        at: Duration,
        /// Whether the guest is known to have heard that it is over.
        is_confirmed: bool,
    },
}

#[derive(Resource, Default)]
pub struct DuelClock {
    /// How long it has run.
    pub now: Duration,
    /// The player has asked for it to stop, which it does only against a bot.
    pub is_paused: bool,
}

/// What kind of rematch each player has asked for. It begins once they have asked for the same.
#[derive(Resource, Default)]
pub struct RematchVotes {
    pub ours: Option<Seating>,
    pub theirs: Option<Seating>,
}

impl DuelSetup {
    /// A guest keeps nothing of the level that it was started with.
    pub fn new(source: &Source, seat: DuelSeat, controller: Controller, rival: Rival) -> Self {
        let arena = if rival == Rival::Host { Source::new("", String::new()) } else { source.for_others() };
        Self { arena, seed: None, most_turns: None, seat, controller, rival, strength: default() }
    }
}

impl Rival {
    /// The rival of a machine that is at this end of a link, or that has no link.
    pub fn facing(end: Option<LinkEnd>) -> Self {
        match end {
            None => Self::Bot,
            Some(LinkEnd::Host) => Self::Guest,
            Some(LinkEnd::Guest) => Self::Host,
        }
    }

    pub fn is_present(self, link: &Link) -> bool {
        self == Self::Bot || *link == Link::Joined
    }
}

impl DuelStage {
    pub fn result(self) -> Option<DuelResult> {
        if let Self::Ended { result, .. } = self { Some(result) } else { None }
    }

    /// Whether the match ended because the other player left it.
    pub fn was_deserted(self) -> bool {
        self.result().is_some_and(|result| result.outcome == DuelOutcome::PeerLeft)
    }
}

/// Takes a seat. The first match begins as soon as the rival is there.
pub fn sit_down(world: &mut World, setup: DuelSetup) {
    world.insert_resource(setup);
    world.insert_resource(DuelStage::Waiting);
    world.insert_resource(DuelClock::default());
    world.insert_resource(RematchVotes::default());
}

/// Leaves the duel. A host who leaves in mid-match hands it over, so that the guest can finish against a bot.
pub fn abandon(world: &mut World) {
    if world.remove_resource::<DuelSetup>().is_none() {
        return;
    }
    let stage = world.remove_resource::<DuelStage>();
    if let Some(player) = world.remove_resource::<Player>().filter(|_| stage == Some(DuelStage::Playing)) {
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
    world.remove_resource::<RematchVotes>();
    hang_up_soon(world);
}

/// A run condition: the match has ended, and nothing is left to say about it.
pub fn is_done(stage: Res<DuelStage>, clock: Res<DuelClock>, link: Res<Link>) -> bool {
    let DuelStage::Ended { at, is_confirmed, .. } = *stage else { return false };
    clock.now > at + FAREWELL && (is_confirmed || !link.has_a_peer())
}

fn tick(
    time: Res<Time<Real>>,
    setup: Res<DuelSetup>,
    stage: Res<DuelStage>,
    absence: Option<Res<Absence>>,
    mut clock: ResMut<DuelClock>,
) {
    let is_held_up = absence.is_some() && *stage == DuelStage::Playing;
    let waits_for_the_player = clock.is_paused && setup.rival == Rival::Bot;
    if !is_held_up && !waits_for_the_player {
        clock.now += time.delta();
    }
}

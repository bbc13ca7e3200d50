//! A match's life, whatever the mode: waiting, pausing, ending, agreeing on another, and going on without the rival.
//!
//! A mode inserts a [`Match`], observes [`BeginMatch`] and [`RivalLeft`], plays only while the match
//! [is moving](Match::is_moving), and calls [`end`] on each machine. What is played, and how it came out, are the mode's.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::link::{Absence, Admitting, FromGuest, GuestReturned, Link, LinkEnd, Occupied, ToGuest, hang_up};

/// After a match, this is time enough for an answer to leave, and to be sent again if it is lost.
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<HostsVote>(Channel::Ordered).add_client_message::<GuestsWord>(Channel::Ordered);
    let sets = (MatchSystems::KeepUp, MatchSystems::MoveOn).chain().run_if(resource_exists::<Match>);
    app.configure_sets(PreUpdate, sets.after(ClientSystems::Receive).after(Admitting));
    app.add_systems(PreUpdate, (keep_time, hear_the_rival).in_set(MatchSystems::KeepUp));
    app.add_systems(PreUpdate, (notice_desertion, begin_when_ready).chain().in_set(MatchSystems::MoveOn));
}

/// These run in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum MatchSystems {
    /// The [`Match`] takes in the time and the link.
    KeepUp,
    /// [`RivalLeft`] and [`BeginMatch`] are triggered.
    MoveOn,
}

/// This exists while this machine has a seat, through any number of rematches.
#[derive(Resource)]
pub struct Match {
    pub rival: Rival,
    pub stage: MatchStage,
    /// Each player's wish for a rematch. It begins once they wish for the same.
    pub our_vote: Option<Seating>,
    pub their_vote: Option<Seating>,
    /// After the rival has been missing, the match stands still for this much longer.
    pub countdown: Duration,
    time_to_get_ready: Duration,
    is_held_up: bool,
    is_paused: bool,
}

/// Who has the other seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    /// It is a bot, or someone at this machine, or the seat is empty.
    Here,
    Guest,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchStage {
    Waiting,
    Playing,
    Ended {
        ago: Duration,
        /// Whether the guest is known to have heard that it is over.
        is_heard: bool,
    },
}

/// Who sits where in a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seating {
    Same,
    Swapped,
}

/// On the machine that plays the rules, a match has begun. The mode sets it up, and tells any guest.
#[derive(Event)]
pub struct BeginMatch(pub Seating);

/// The rival has gone for good before the end. The mode ends the match, as it stands.
#[derive(Event)]
pub struct RivalLeft;

#[derive(Message, Serialize, Deserialize)]
struct HostsVote(Seating);

#[derive(Message, Serialize, Deserialize)]
enum GuestsWord {
    HeardTheEnd,
    Vote(Seating),
}

impl Rival {
    /// The rival of a machine that is at this end of a link, or that has no link.
    pub fn facing(end: Option<LinkEnd>) -> Self {
        match end {
            None => Self::Here,
            Some(LinkEnd::Host) => Self::Guest,
            Some(LinkEnd::Guest) => Self::Host,
        }
    }
}

impl Match {
    /// The first match begins as soon as the rival is there. After a dropped link, both get this long to get ready.
    pub fn new(rival: Rival, time_to_get_ready: Duration) -> Self {
        Self {
            rival,
            stage: MatchStage::Waiting,
            our_vote: None,
            their_vote: None,
            countdown: Duration::ZERO,
            time_to_get_ready,
            is_held_up: false,
            is_paused: false,
        }
    }

    /// A guest calls this when it is told of a match, which may be one that it is coming back to.
    pub fn begin(&mut self, is_under_way: bool) {
        let countdown = if is_under_way { self.time_to_get_ready } else { Duration::ZERO };
        *self =
            Self { stage: MatchStage::Playing, countdown, ..Self::new(self.rival, self.time_to_get_ready) };
    }

    /// Throws the match away, so that another begins.
    pub fn restart(&mut self) {
        self.stage = MatchStage::Waiting;
    }

    /// One player cannot stop another machine's game, so this does nothing over a link.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.is_playing() && self.rival == Rival::Here;
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_playing(&self) -> bool {
        self.stage == MatchStage::Playing
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, MatchStage::Ended { .. })
    }

    /// Whether it is in play, and waits for a rival who is missing.
    pub fn is_held_up(&self) -> bool {
        self.is_playing() && self.is_held_up
    }

    pub fn is_moving(&self) -> bool {
        self.is_playing() && !self.is_paused && !self.is_held_up && self.countdown.is_zero()
    }

    pub fn is_the_rival_present(&self, link: &Link) -> bool {
        self.rival == Rival::Here || *link == Link::Joined
    }

    /// Whether it has ended, has had this long to show that, and has nothing left to say about it.
    pub fn is_done(&self, link: &Link, ceremony: Duration) -> bool {
        let MatchStage::Ended { ago, is_heard } = self.stage else { return false };
        ago >= ceremony.max(FAREWELL) && (is_heard || !link.has_a_peer())
    }
}

/// A run condition.
pub fn is_moving(current: Option<Res<Match>>) -> bool {
    current.is_some_and(|current| current.is_moving())
}

/// A run condition.
pub fn is_playing(current: Option<Res<Match>>) -> bool {
    current.is_some_and(|current| current.is_playing())
}

/// Ends the match on this machine. A guest does so when its host's mode tells it to.
pub fn end(world: &mut World) {
    let mut current = world.resource_mut::<Match>();
    let is_guest = current.rival == Rival::Host;
    (current.stage, current.is_paused) =
        (MatchStage::Ended { ago: Duration::ZERO, is_heard: is_guest }, false);
    if is_guest {
        world.write_message(GuestsWord::HeardTheEnd);
    }
}

/// Votes for a rematch, if the match is over.
pub fn ask_for_rematch(world: &mut World, seating: Seating) {
    let mut current = world.resource_mut::<Match>();
    if current.has_ended() && current.our_vote.replace(seating) != Some(seating) {
        match current.rival {
            Rival::Host => drop(world.write_message(GuestsWord::Vote(seating))),
            Rival::Guest => world.tell_guest(HostsVote(seating)),
            Rival::Here => {}
        }
    }
}

/// Stops waiting for the rival, and goes on with the match at this machine. The mode puts a bot in the empty seat.
pub fn play_on_alone(world: &mut World) {
    hang_up(world);
    let mut current = world.resource_mut::<Match>();
    current.rival = Rival::Here;
    current.begin(true);
}

fn keep_time(
    time: Res<Time<Real>>,
    absence: Option<Res<Absence>>,
    mut returns: MessageReader<GuestReturned>,
    mut current: ResMut<Match>,
) {
    let has_returned = returns.read().count() > 0;
    if has_returned {
        (current.our_vote, current.their_vote) = (None, None);
    }
    current.is_held_up = absence.is_some();
    current.countdown = match current.is_held_up || has_returned {
        true => current.time_to_get_ready,
        false => current.countdown.saturating_sub(time.delta()),
    };
    if let MatchStage::Ended { ago, .. } = &mut current.stage {
        *ago += time.delta();
    }
}

fn hear_the_rival(
    mut host: MessageReader<HostsVote>,
    mut guest: FromGuest<GuestsWord>,
    mut current: ResMut<Match>,
) {
    // The host's vote may overtake its word of the end, which has a channel of its own.
    if let Some(&HostsVote(seating)) = host.read().last().filter(|_| current.rival == Rival::Host) {
        current.their_vote = Some(seating);
    }
    for word in guest.read() {
        let Match { stage: MatchStage::Ended { is_heard, .. }, their_vote, .. } = &mut *current else {
            continue;
        };
        *is_heard = true;
        if let &GuestsWord::Vote(seating) = word {
            *their_vote = Some(seating);
        }
    }
}

fn notice_desertion(link: Res<Link>, current: Res<Match>, mut commands: Commands) {
    if *link == Link::PeerLeft && current.rival != Rival::Here && !current.has_ended() {
        commands.trigger(RivalLeft);
    }
}

fn begin_when_ready(
    link: Res<Link>,
    occupied: Option<Res<Occupied>>,
    mut current: ResMut<Match>,
    mut commands: Commands,
) {
    let seating = match current.stage {
        MatchStage::Waiting => Some(Seating::Same),
        MatchStage::Playing => None,
        MatchStage::Ended { .. } => {
            current.our_vote.filter(|&ours| current.rival == Rival::Here || current.their_vote == Some(ours))
        }
    };
    let is_manned = current.is_the_rival_present(&link) || occupied.is_some();
    if let Some(seating) = seating.filter(|_| is_manned && current.rival != Rival::Host) {
        current.begin(false);
        commands.trigger(BeginMatch(seating));
    }
}

//! The player's part in a hunt, and who leads its explorer.

use bevy::prelude::*;

use super::{AgentFeed, agent};
use crate::{
    board::{Order, Placer},
    pieces::Action,
    window::{
        playback::{self, Playback, PlaybackStarted},
        session::{Aim, BlindLead, Clock, Fog, FogCover, Purpose, TurnDue},
    },
};

pub(super) fn plugin(app: &mut App) {
    let advance = |_: On<TurnDue>, mut commands: Commands| commands.queue(advance);
    app.init_resource::<HuntState>();
    app.add_observer(advance.run_if(is_the_players_game))
        .add_observer(take_up_the_part.run_if(is_the_players_game));
}

/// A level with no explorer leaves this as it begins.
#[derive(Resource, Clone, Default)]
pub(super) struct HuntState {
    pub role: Option<HuntRole>,
    pub driver: Driver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HuntRole {
    /// The player walks, and tries to take no more moves than the explorer would.
    Race,
    /// The player places hazards, to bring the explorer home as late as possible.
    Delay,
    Watch,
}

/// Who moves the level's first explorer.
#[derive(Clone, Default)]
pub(super) enum Driver {
    #[default]
    OwnMind,
    Player,
    Agent(AgentFeed),
}

impl HuntState {
    /// Whether this is a hunt whose player has yet to choose a part. One who plays a turn without choosing is watching.
    pub fn awaits_a_role(&self, playback: &Playback) -> bool {
        playback.level.has_explorer()
            && self.role.is_none()
            && playback.is_untouched()
            && matches!(self.driver, Driver::OwnMind)
    }

    /// A racer places no hazards, and neither does someone who has yet to choose a part.
    pub fn may_hold_a_card(&self, playback: &Playback) -> bool {
        self.role != Some(HuntRole::Race) && !self.awaits_a_role(playback)
    }

    /// Whether stars are at stake, so that the player is held to their part.
    pub fn is_contested(&self) -> bool {
        matches!(self.role, Some(HuntRole::Race | HuntRole::Delay))
    }

    /// A Bounty map deals no hazards, but the explorer is at its best when it meets some.
    pub fn may_borrow(&self, playback: &Playback) -> bool {
        let level = &playback.level;
        level.hand.is_empty()
            && level.has_explorer()
            && !self.is_contested()
            && !matches!(self.driver, Driver::Agent(_))
    }
}

pub(super) fn is_racing(hunt: Res<HuntState>) -> bool {
    hunt.role == Some(HuntRole::Race)
}

pub(super) fn is_the_players_game(playback: Option<Res<Playback>>) -> bool {
    playback.is_some_and(|playback| playback.purpose == Purpose::Play)
}

/// A command that starts the hunt again, with the player in another part.
pub(super) fn start_in_role(role: Option<HuntRole>) -> impl Command<Out = ()> + Sync {
    move |world: &mut World| {
        let driver = if role == Some(HuntRole::Race) { Driver::Player } else { Driver::OwnMind };
        world.insert_resource(HuntState { role, driver });
        let old = world.resource::<Playback>();
        let playback = old.clone().restarted(old.seed);
        let needs_cards = role == Some(HuntRole::Delay) && playback.level.hand.is_empty();
        if needs_cards { playback.with_borrowed_hand() } else { playback }.start(world);
    }
}

/// Someone who borrows a hand without choosing a part is watching.
pub(super) fn borrow_a_hand(world: &mut World) {
    world.resource_mut::<HuntState>().role.get_or_insert(HuntRole::Watch);
    world.resource::<Playback>().clone().with_borrowed_hand().start(world);
}

fn take_up_the_part(
    _: On<PlaybackStarted>,
    (playback, hunt): (Res<Playback>, Res<HuntState>),
    placer: Placer,
    mut aim: Single<&mut Aim>,
    (mut fog, mut clock): (ResMut<Fog>, ResMut<Clock>),
    mut commands: Commands,
) {
    if hunt.may_hold_a_card(&playback) {
        aim.draw_a_card(&playback.level, &placer);
    }
    if hunt.role == Some(HuntRole::Delay) {
        fog.cover = FogCover::Thin;
    } else if playback.is_untouched() {
        fog.cover = FogCover::Thick;
    }
    let is_an_agents = matches!(hunt.driver, Driver::Agent(_));
    if is_an_agents || hunt.role == Some(HuntRole::Race) {
        commands.insert_resource(BlindLead);
    }
    clock.set_playing(is_an_agents && playback.turns_played() == 0);
}

/// Plays the next turn, if whoever leads the explorer is ready for it.
fn advance(world: &mut World) {
    match world.resource::<HuntState>().driver.clone() {
        Driver::OwnMind => playback::play_turn(world),
        Driver::Player => act(world, Action::Wait),
        Driver::Agent(feed) if feed.has_turns_to_skip() => {
            if let Some(turns) = feed.take_turns_to_skip() {
                agent::show_after(world, &feed, turns, true);
            }
        }
        Driver::Agent(feed) => {
            match (feed.is_closed(), feed.action_after(world.resource::<Playback>().turns_played())) {
                (_, Some(action)) => act(world, action),
                (true, None) => world.resource_mut::<Clock>().set_playing(false),
                (false, None) => {}
            }
        }
    }
}

/// Plays a turn in which the first explorer does this.
pub(super) fn act(world: &mut World, action: Action) {
    if let Some(id) = world.resource::<Playback>().level.first_explorer() {
        // The order is refused once the explorer has left the board, but the other heroes go on.
        let _ = playback::give_order(world, Order::Act { id, action });
    }
    playback::play_turn(world);
}

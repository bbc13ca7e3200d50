//! The game in the window as its level, its seed and its orders, so that going back is a re-run.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Clock, Helm, chronicle, helm, record};
use crate::{
    board::{self, News, Order, Progress, Refusal, Timed},
    level::Level,
    pieces::{Action, Hazard, Map, Placement, Tile},
    store::{Settings, Stored},
    window::saucer::Showing,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Reset>();
}

/// The board has jumped to another moment, or another game: show it as it is, with no animation.
#[derive(Message)]
pub struct Reset;

#[derive(Resource, Clone)]
pub struct Session {
    pub level: Arc<Level>,
    pub seed: u64,
    pub purpose: Purpose,
    pub helm: Helm,
    /// In order, each with the number of turns that are played before it. After seeking back, some
    /// lie ahead, and are given again when their turn comes.
    orders: Vec<(u32, Order)>,
    turn: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// It plays by itself behind the menu.
    Preview,
    /// The editor's picture of its level.
    Still,
}

impl Session {
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        Self { level, seed, purpose: Purpose::Play, helm: Helm::Mind, orders: Vec::new(), turn: 0 }
    }

    pub fn for_show(level: Arc<Level>, purpose: Purpose) -> Self {
        let seed = level.seed_or((purpose == Purpose::Still).then_some(0));
        Self { purpose, ..Self::new(level, seed) }
    }

    /// A board with nothing on it.
    pub fn blank() -> Self {
        let level = Level::bare(String::new(), Map::filled(1, 1, Tile::OffMap), Vec::new());
        Self::for_show(Arc::new(level), Purpose::Still)
    }

    pub fn replay(level: Arc<Level>, seed: u64, mut orders: Vec<(u32, Order)>, turns: u32) -> Self {
        orders.sort_by_key(|given| given.0);
        Self { orders, helm: Helm::Replay(turns), ..Self::new(level, seed) }
    }

    /// Whether its orders are a duel's, which the player cannot give or take back here.
    pub fn is_duel(&self) -> bool {
        matches!(self.helm, Helm::Duel(_) | Helm::Replay(_))
    }

    /// On the same dice, unless the edit was to the level's own.
    pub fn reloaded(self, level: Arc<Level>) -> Self {
        let seed = level.seed.filter(|_| level.seed != self.level.seed).unwrap_or(self.seed);
        Self::new(level, seed).steered_by(self.helm)
    }

    pub fn placements(&self) -> Vec<Timed> {
        let placed = |&(played, order): &(u32, Order)| match order {
            Order::Place(placement) => Some(Timed { placement, turn: played + 1 }),
            Order::Act { .. } => None,
        };
        self.orders.iter().filter_map(placed).collect()
    }

    /// Whether that hazard may be picked up again. Only in a puzzle is that worth going back in time for.
    pub fn may_lift(&self, placement: Placement) -> bool {
        let is_it = |&(played, order): &(u32, Order)| order == Order::Place(placement) && played <= self.turn;
        self.orders.iter().any(|given| is_it(given) && (given.0 == self.turn || self.level.is_puzzle()))
            && !self.is_duel()
    }

    /// Without that hazard, at the moment when it was placed.
    pub(super) fn lifted(mut self, placement: Placement) -> Self {
        let is_it = |&(played, order): &(u32, Order)| order == Order::Place(placement) && played <= self.turn;
        if let Some(nth) = self.orders.iter().rposition(is_it) {
            self.turn = self.orders.remove(nth).0;
        }
        self
    }

    pub(super) fn at(self, turn: u32) -> Self {
        Self { turn, ..self }
    }

    pub fn is_untouched(&self) -> bool {
        self.turn == 0 && self.orders.is_empty()
    }

    /// Without the last hazard if it was placed since the last turn, and otherwise a turn earlier.
    pub(super) fn rewound(mut self) -> Self {
        let is_placing =
            |&(turn, order): &(u32, Order)| turn == self.turn && matches!(order, Order::Place(_));
        match self.orders.iter().rposition(is_placing) {
            _ if self.is_duel() => self.turn = self.turn.saturating_sub(1),
            Some(nth) => _ = self.orders.remove(nth),
            None => {
                self.turn = self.turn.saturating_sub(1);
                self.orders.retain(|&(turn, order)| turn < self.turn || matches!(order, Order::Place(_)));
            }
        }
        self
    }

    pub(super) fn restarted(self, seed: u64) -> Self {
        Self::new(self.level, seed).steered_by(self.helm)
    }

    pub fn steered_by(self, helm: Helm) -> Self {
        Self { helm, ..self }
    }

    /// A Bounty map deals no hazards, but the explorer is at its best when it meets some.
    pub fn may_borrow(&self) -> bool {
        self.level.hand.is_empty()
            && self.level.has_explorer()
            && matches!(self.helm, Helm::Mind | Helm::Player)
    }

    pub(super) fn with_borrowed_hand(self) -> Self {
        let hand = [[Hazard::Fireball; 3], [Hazard::ArrowWall; 3]].concat();
        Self { level: Arc::new(Level { hand, ..Level::clone(&self.level) }), ..self }
    }

    /// Makes this the game in the window, played up to where it was left.
    pub fn start(self, world: &mut World) {
        let Self { level, seed, turn, purpose, helm, .. } = self.clone();
        world.insert_resource(self.at(0));
        world.remove_resource::<Showing>();
        board::begin(world, &level, seed);
        listen(world);
        give_due_orders(world);
        for _ in 0..turn {
            play_turn(world);
            world.resource_mut::<Messages<News>>().clear();
        }
        world.resource_mut::<Messages<News>>().clear();
        let is_lively = !world.resource::<Stored<Settings>>().reduced_motion;
        let plays = (purpose == Purpose::Preview && is_lively)
            || (turn == 0 && matches!(helm, Helm::Agent(_) | Helm::Replay(_)));
        world.resource_mut::<Clock>().set_playing(plays);
        world.write_message(Reset);
    }
}

pub(super) fn order(world: &mut World, order: Order) -> Result<(), Refusal> {
    board::give(world, order)?;
    let Session { orders, turn, .. } = world.resource_mut::<Session>().into_inner();
    orders.insert(orders.partition_point(|given| given.0 <= *turn), (*turn, order));
    listen(world);
    Ok(())
}

/// One that the rules now refuse, since its card was played earlier, is forgotten.
fn give_due_orders(world: &mut World) {
    let Session { orders, turn, .. } = world.resource_mut::<Session>().into_inner();
    let due =
        orders.partition_point(|given| given.0 < *turn)..orders.partition_point(|given| given.0 <= *turn);
    for (_, due) in orders.drain(due).collect::<Vec<_>>() {
        let _ = order(world, due);
    }
}

/// Plays the next turn, if whoever is at the helm is ready for it.
pub(super) fn advance(world: &mut World) {
    let Session { helm, turn, .. } = world.resource::<Session>();
    match helm {
        Helm::Duel(_) => {}
        Helm::Replay(last) if turn >= last => world.resource_mut::<Clock>().set_playing(false),
        Helm::Mind | Helm::Replay(_) => play_turn(world),
        Helm::Player => helm::act(world, Action::Wait),
        Helm::Agent(feed) => match (feed.is_closed(), feed.after(*turn)) {
            (_, Some(action)) => helm::act(world, action),
            (true, None) => world.resource_mut::<Clock>().set_playing(false),
            (false, None) => {}
        },
    }
}

pub(super) fn play_turn(world: &mut World) {
    if world.resource::<Progress>().outcome.is_none() {
        board::play_turn(world);
        world.resource_mut::<Session>().turn += 1;
        listen(world);
        give_due_orders(world);
    }
}

/// These must see the board after each turn, and one frame may play many.
pub fn listen(world: &mut World) {
    chronicle::catch_up(world);
    record::catch_up(world);
}

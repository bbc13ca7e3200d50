//! The game in the window as its level, its seed and its orders, so that going back is playing it again.
//!
//! The methods here only describe another game. [`Session::start`] puts that game on the board.

use std::sync::Arc;

use bevy::prelude::*;

use super::AgentFeed;
use crate::{
    board::{Order, ScriptChecker, Timed},
    level::Level,
    level_file::{SharedGame, Source, WrittenOrders, built_in_pieces},
    pieces::{Map, Placement, Tile},
};

#[derive(Resource, Clone)]
pub struct Session {
    pub level: Arc<Level>,
    /// The text that the level was read from, if the player opened it as a level.
    pub source: Option<Arc<Source>>,
    pub seed: u64,
    pub purpose: Purpose,
    pub driver: Driver,
    /// The part that the player has chosen in a hunt.
    pub role: Option<HuntRole>,
    /// They are sorted by turn. After seeking back, some lie ahead, and are given again when their turn
    /// comes.
    pub(super) orders: Vec<GivenOrder>,
    /// The number of turns that have been played.
    pub(super) turn: u32,
}

#[derive(Clone, Copy)]
pub(super) struct GivenOrder {
    /// The number of turns that are played before it.
    pub after_turns: u32,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Play,
    /// It plays by itself behind a menu.
    Preview,
    /// No turn is played on it. It is a picture of a level, or of a game that is played somewhere else.
    Still,
    /// All its orders are known, and it is played up to this turn.
    Replay {
        turns: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HuntRole {
    /// The player walks, and tries to take no more moves than the explorer would.
    Race,
    /// The player places hazards, to bring the explorer home as late as possible.
    Delay,
    Watch,
}

/// Who moves the level's first explorer.
#[derive(Clone, Default)]
pub enum Driver {
    #[default]
    OwnMind,
    Player,
    Agent(AgentFeed),
}

impl GivenOrder {
    fn is_a_placement(self) -> bool {
        matches!(self.order, Order::Place(_))
    }
}

impl Session {
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        Self {
            level,
            source: None,
            seed,
            purpose: Purpose::Play,
            driver: Driver::OwnMind,
            role: None,
            orders: Vec::new(),
            turn: 0,
        }
    }

    pub fn preview(level: Arc<Level>) -> Self {
        let seed = level.seed_or(None);
        Self { purpose: Purpose::Preview, ..Self::new(level, seed) }
    }

    pub fn still(level: Arc<Level>) -> Self {
        let seed = level.seed.unwrap_or(0);
        Self { purpose: Purpose::Still, ..Self::new(level, seed) }
    }

    /// A board with nothing on it.
    pub fn blank() -> Self {
        let map = Map::filled(1, 1, Tile::OffMap);
        Self::still(Arc::new(Level::bare(String::new(), built_in_pieces().clone(), map, Vec::new())))
    }

    pub fn replay(level: Arc<Level>, seed: u64, orders: &[(u32, Order)], turns: u32) -> Self {
        Self { purpose: Purpose::Replay { turns }, ..Self::new(level, seed).with_orders(orders) }
    }

    /// Each order comes with the number of turns that are played before it.
    pub fn with_orders(self, orders: &[(u32, Order)]) -> Self {
        let mut orders: Vec<_> =
            orders.iter().map(|&(after_turns, order)| GivenOrder { after_turns, order }).collect();
        orders.sort_by_key(|given| given.after_turns);
        Self { orders, ..self }
    }

    pub fn read_from(self, source: Source) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    pub fn driven_by(self, driver: Driver) -> Self {
        Self { driver, ..self }
    }

    pub fn is_untouched(&self) -> bool {
        self.turn == 0 && self.orders.is_empty()
    }

    /// Every hazard that the player has placed, those that lie ahead included.
    pub fn placements(&self) -> Vec<Timed> {
        let placed = |given: &GivenOrder| match given.order {
            Order::Place(placement) => Some(Timed { placement, turn: given.after_turns + 1 }),
            Order::Act { .. } => None,
        };
        self.orders.iter().filter_map(placed).collect()
    }

    /// Whether that hazard may be picked up again. Only in a puzzle is that worth going back in time for.
    pub fn may_lift(&self, placement: Placement) -> bool {
        self.latest_order_for(placement)
            .is_some_and(|nth| self.orders[nth].after_turns == self.turn || self.level.is_puzzle())
    }

    /// The same game without that hazard, at the moment when it was placed.
    pub fn lifted(mut self, placement: Placement) -> Self {
        if let Some(nth) = self.latest_order_for(placement) {
            self.turn = self.orders.remove(nth).after_turns;
        }
        self
    }

    fn latest_order_for(&self, placement: Placement) -> Option<usize> {
        let wanted = Order::Place(placement);
        self.orders.iter().rposition(|given| given.order == wanted && given.after_turns <= self.turn)
    }

    /// The same game after this many turns. Every order is kept.
    pub fn at_turn(self, turn: u32) -> Self {
        Self { turn, ..self }
    }

    /// The same game without its last hazard if that was placed since the last turn, or else a turn earlier.
    pub fn rewound(mut self) -> Self {
        let is_fresh = |given: &GivenOrder| given.after_turns == self.turn && given.is_a_placement();
        if let Some(nth) = self.orders.iter().rposition(is_fresh) {
            self.orders.remove(nth);
        } else {
            self.turn = self.turn.saturating_sub(1);
            self.orders.retain(|given| given.after_turns < self.turn || given.is_a_placement());
        }
        self
    }

    pub fn restarted(self, seed: u64) -> Self {
        Self { source: self.source, driver: self.driver, role: self.role, ..Self::new(self.level, seed) }
    }

    /// The same hunt from its start, with the player in another part.
    pub fn in_role(self, role: Option<HuntRole>) -> Self {
        let driver = if role == Some(HuntRole::Race) { Driver::Player } else { Driver::OwnMind };
        let seed = self.seed;
        let session = Self { role, driver, ..self.restarted(seed) };
        if role == Some(HuntRole::Delay) && session.level.hand.is_empty() {
            session.with_borrowed_hand()
        } else {
            session
        }
    }

    /// Whether this is a hunt whose player has yet to choose a part. One who plays a turn without choosing is watching.
    pub fn awaits_a_role(&self) -> bool {
        self.level.has_explorer()
            && self.role.is_none()
            && self.is_untouched()
            && matches!(self.driver, Driver::OwnMind)
    }

    /// A racer places no hazards, and neither does someone who has yet to choose a part.
    pub fn may_hold_a_card(&self) -> bool {
        self.purpose == Purpose::Play && self.role != Some(HuntRole::Race) && !self.awaits_a_role()
    }

    /// Whether stars are at stake in a hunt, so that the player is held to their part.
    pub fn is_contested(&self) -> bool {
        matches!(self.role, Some(HuntRole::Race | HuntRole::Delay))
    }

    /// A new game of an edited level, with those of the hazards that still fit. It has the same dice, unless the
    /// edit was to the level's own.
    pub fn reloaded(self, level: Arc<Level>) -> Self {
        let seed = level.seed.filter(|_| level.seed != self.level.seed).unwrap_or(self.seed);
        Self { role: self.role, ..Self::new(level, seed) }.with_hazards_of(&self).driven_by(self.driver)
    }

    /// Gives it the placements of a game on another version of its level. One that the rules refuse is forgotten
    /// when its turn comes.
    pub fn with_hazards_of(self, other: &Self) -> Self {
        let same = |timed: Timed| {
            let hazard =
                self.level.pieces.hazard(other.level.pieces[timed.placement.hazard].name.written())?;
            Some((timed.turn - 1, Order::Place(hazard.at(timed.placement.cell))))
        };
        let orders: Vec<_> = other.placements().into_iter().filter_map(same).collect();
        self.with_orders(&orders)
    }

    /// Lists every order, with the number of turns that are played before it.
    pub fn orders(&self) -> Vec<(u32, Order)> {
        self.orders.iter().map(|given| (given.after_turns, given.order)).collect()
    }

    /// Returns the level for someone else to play or, once anything has been done in it, the game for them to
    /// watch. It is nothing unless the level was opened from its text.
    pub fn shared(&self) -> Option<SharedGame> {
        let source = Source::clone(self.source.as_deref()?);
        let seed = Some(self.seed).filter(|&seed| self.level.rolls_dice() && self.level.seed != Some(seed));
        if self.is_untouched() {
            return Some(SharedGame { source, seed, orders: None });
        }
        // An order that lies ahead may have lost its card to one that was given since.
        let mut checker = ScriptChecker::new(&self.level);
        let (mut orders, mut placed) = (self.orders(), Vec::new());
        orders.retain(|&(after_turns, order)| {
            let Order::Place(placement) = order else { return true };
            placed.push(Timed { placement, turn: after_turns + 1 });
            let holds = after_turns <= self.turn || checker.check(placed.clone()).is_ok();
            placed.truncate(placed.len() - usize::from(!holds));
            holds
        });
        let has_borrowed = source.parse().ok()?.hand != self.level.hand;
        let orders = Some(WrittenOrders { has_borrowed, ..WrittenOrders::of(&self.level, &orders) });
        Some(SharedGame { source, seed: Some(self.seed), orders })
    }

    /// A Bounty map deals no hazards, but the explorer is at its best when it meets some.
    pub fn may_borrow(&self) -> bool {
        self.level.hand.is_empty()
            && self.level.has_explorer()
            && !self.is_contested()
            && !matches!(self.driver, Driver::Agent(_))
    }

    pub fn with_borrowed_hand(self) -> Self {
        let level = Arc::new(Level::clone(&self.level).with_borrowed_hand());
        Self { level, role: self.role.or(Some(HuntRole::Watch)), ..self }
    }
}

//! Orders, each with its turn, and the one way to play them.
//!
//! Turns count from 1, as the player sees them. An order for a turn is given just before that turn is played.

use serde::{Deserialize, Serialize};

use super::{CurrentLevel, Game, Order, Outcome, Refusal, ScriptChecker, give};
use crate::{
    level::Level,
    pieces::{Catalogue, Placement},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedOrder {
    pub turn: u32,
    pub order: Order,
}

impl TimedOrder {
    pub fn as_placement(self) -> Option<Timed> {
        if let Order::Place(placement) = self.order {
            Some(Timed { placement, turn: self.turn })
        } else {
            None
        }
    }
}

impl From<Timed> for TimedOrder {
    fn from(Timed { placement, turn }: Timed) -> Self {
        Self { turn, order: Order::Place(placement) }
    }
}

/// A placement and the turn for it. It is written `fireball:2,3@5`, and the turn is 1 if left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timed {
    pub placement: Placement,
    pub turn: u32,
}

impl Timed {
    pub fn spell(self, pieces: &Catalogue) -> String {
        match self.turn {
            1 => pieces.spell(self.placement),
            turn => format!("{}@{turn}", pieces.spell(self.placement)),
        }
    }

    /// Reads what [`Self::spell`] writes. Fails with how it should have been written.
    pub fn read(text: &str, pieces: &Catalogue) -> Result<Self, String> {
        let (placement, turn) = text.split_once('@').unwrap_or((text, "1"));
        let turn = turn.trim().parse().ok().filter(|&turn| turn > 0);
        Ok(Self {
            placement: pieces.read_placement(placement)?,
            turn: turn.ok_or("after @ comes a turn, from 1")?,
        })
    }

    pub(super) fn refused(self, why: Refusal, game: &Game) -> ScriptError {
        ScriptError {
            placement: game.resource::<CurrentLevel>().pieces.spell(self.placement),
            turn: self.turn,
            why,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot place {placement} on turn {turn}: {why}")]
pub struct ScriptError {
    placement: String,
    turn: u32,
    pub(super) why: Refusal,
}

/// The orders are in order of turn, and within a turn as they were given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<TimedOrder>")]
pub struct Script(Vec<TimedOrder>);

impl From<Vec<TimedOrder>> for Script {
    fn from(mut orders: Vec<TimedOrder>) -> Self {
        orders.sort_by_key(|order| order.turn);
        Self(orders)
    }
}

impl<T: Into<TimedOrder>> FromIterator<T> for Script {
    fn from_iter<I: IntoIterator<Item = T>>(orders: I) -> Self {
        orders.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

impl Script {
    /// Refuses what no game of this level could allow, so that a mistake is reported whichever
    /// turns the dice let the game reach.
    pub fn new(level: &Level, placements: Vec<Timed>) -> Result<Self, ScriptError> {
        let script = placements.into_iter().collect();
        ScriptChecker::new(level).check(&script)?;
        Ok(script)
    }

    /// Adds an order after all the others of its turn.
    pub fn add(&mut self, order: TimedOrder) {
        self.0.insert(self.0.partition_point(|other| other.turn <= order.turn), order);
    }

    /// Removes the last order that matches, and returns it.
    pub fn remove_last(&mut self, matches: impl Fn(&TimedOrder) -> bool) -> Option<TimedOrder> {
        Some(self.0.remove(self.0.iter().rposition(matches)?))
    }

    pub fn retain(&mut self, keep: impl FnMut(&TimedOrder) -> bool) {
        self.0.retain(keep);
    }

    pub fn orders(&self) -> &[TimedOrder] {
        &self.0
    }

    pub fn orders_for(&self, turn: u32) -> &[TimedOrder] {
        let later = &self.0[self.0.partition_point(|order| order.turn < turn)..];
        &later[..later.partition_point(|order| order.turn == turn)]
    }

    pub fn placements(&self) -> impl Iterator<Item = Timed> {
        self.0.iter().filter_map(|order| order.as_placement())
    }

    /// Gives the coming turn's orders, and lists those that the rules refuse.
    pub fn give_due(&self, game: &mut Game) -> Vec<(TimedOrder, Refusal)> {
        let due = self.orders_for(game.turn() + 1).iter();
        due.filter_map(|&timed| Some((timed, give(game, timed.order).err()?))).collect()
    }

    /// Gives the coming turn's orders, and plays it, unless a placement is refused.
    pub fn step(&self, game: &mut Game) -> Result<(), ScriptError> {
        // An explorer's order is refused once it has left the board, but the other heroes go on.
        for (order, why) in self.give_due(game) {
            if let Some(placement) = order.as_placement() {
                return Err(placement.refused(why, game));
            }
        }
        game.step();
        Ok(())
    }

    /// Plays the coming turn with those of its orders that the rules obey.
    pub fn step_regardless(&self, game: &mut Game) {
        self.give_due(game);
        game.step();
    }

    pub fn finish(&self, game: &mut Game) -> Result<Outcome, ScriptError> {
        let last = self.0.last().map_or(0, |order| order.turn);
        while game.turn() < last && game.outcome().is_none() {
            self.step(game)?;
        }
        Ok(game.finish())
    }
}

//! What one player hands to another: a level, a game of it, or a whole run.
//!
//! The types here are the layout of a code, which holds their fields by name. A code of version 1 holds them by
//! position, so the first change to these types must leave it a copy of them.

mod code;
mod record;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use code::{CodeError, has_a_code};
pub use record::RecordedGame;
use serde::{Deserialize, Serialize};

use super::{LevelError, Source};
use crate::{
    board::{Order, Script, Timed},
    level::{Level, limits, printable},
    pieces::Action,
};

/// This stands for a turn on which the explorer follows its own mind.
const OWN_MIND: char = '.';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shared {
    Game(SharedGame),
    Run(SharedRun),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedGame {
    pub source: Source,
    pub seed: Option<u64>,
    /// With orders, even none at all, it is a game to watch. Without, it is a level to play.
    pub orders: Option<WrittenOrders>,
}

/// A game's orders. They name each piece, so they hold in a release that has more built-in ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WrittenOrders {
    /// Each is as `--place` takes it.
    pub placements: Vec<String>,
    /// The first explorer's action on each turn, as a letter.
    pub actions: String,
    /// Whether the player borrowed hazards in a level that deals none.
    pub has_borrowed: bool,
}

/// A run of a descent. It holds each hall's text, so it does not depend on the generator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedRun {
    pub descent: String,
    pub seed: u64,
    pub rank: usize,
    pub halls: Vec<PlayedHall>,
}

/// All that it takes to play a hall again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedHall {
    pub text: String,
    /// The wounds with which each hero came in.
    pub wounds: Vec<i32>,
    /// There is one for each turn: `pass`, or a card and its place.
    pub plays: Vec<String>,
}

impl Shared {
    pub fn into_game(self) -> Result<SharedGame, LevelError> {
        match self {
            Self::Game(game) => Ok(game),
            Self::Run(_) => Err(LevelError::IsARun),
        }
    }
}

impl From<Source> for SharedGame {
    fn from(source: Source) -> Self {
        Self { source, seed: None, orders: None }
    }
}

impl SharedGame {
    /// Returns its board as it was played, and its orders, which have been checked against that.
    pub fn open(&self) -> Result<(Arc<Level>, Script), LevelError> {
        let level = self.source.parse()?;
        let Some(orders) = &self.orders else { return Ok((Arc::new(level), Script::default())) };
        let level = if orders.has_borrowed { level.with_borrowed_hand() } else { level };
        let script = orders.read(&level).map_err(|why| LevelError::BadOrders(printable(&why)))?;
        Ok((Arc::new(level), script))
    }
}

impl WrittenOrders {
    /// Each order comes with the number of turns that are played before it.
    pub fn of(level: &Level, orders: &[(u32, Order)]) -> Self {
        let mut written = Self::default();
        for &(after_turns, order) in orders {
            match order {
                Order::Place(placement) => {
                    written.placements.push(Timed { placement, turn: after_turns + 1 }.spell(&level.pieces));
                }
                Order::Act { action, .. } => written.set_action(after_turns + 1, action),
            }
        }
        written
    }

    /// Actions must be set in the order of their turns.
    fn set_action(&mut self, turn: u32, action: Action) {
        let earlier = turn.saturating_sub(1) as usize;
        self.actions.truncate(earlier);
        self.actions.extend(std::iter::repeat_n(OWN_MIND, earlier - self.actions.len()));
        self.actions.push(action.letter().into());
    }

    fn read(&self, level: &Level) -> Result<Script, String> {
        if self.placements.len() > limits::PLACEMENTS {
            return Err(format!("a game may have at most {} placements", limits::PLACEMENTS));
        }
        if self.actions.len() > limits::ACTIONS {
            return Err(format!("a game may have at most {} steps of an explorer", limits::ACTIONS));
        }
        let read = |text: &String| {
            Timed::read(text, &level.pieces)
                .map_err(|why| format!("cannot read the placement {text:?}: {why}"))
        };
        let placements = self.placements.iter().map(read).collect::<Result<_, _>>()?;
        let script = Script::new(level, placements).map_err(|error| error.to_string())?;
        let action = |letter: char| (letter != OWN_MIND).then(|| Action::from_letter(letter as u8));
        Ok(script.with_actions(self.actions.chars().map(action).collect()))
    }
}

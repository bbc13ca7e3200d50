//! All that it takes to play a game again.

use std::sync::Arc;

use super::{Game, Script};
use crate::level::Level;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub level: Arc<Level>,
    pub seed: u64,
    pub script: Script,
}

impl Record {
    /// Makes the record of a game in which no order has been given.
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        Self { level, seed, script: Script::default() }
    }

    /// Returns the game before its first turn, with no order given.
    pub fn opening(&self) -> Game {
        Game::new(&self.level, self.seed)
    }

    /// Returns the game after this many turns, or as it ended, with the orders for the next turn given.
    pub fn game_after(&self, turns: u32) -> Game {
        let mut game = self.opening();
        while game.turn() < turns && game.outcome().is_none() {
            self.script.step_regardless(&mut game);
        }
        self.script.give_due(&mut game);
        game
    }
}

//! Who places the hazards when no person does.

use std::sync::Arc;

use super::keeper::{Keeper, Strength};
use crate::{
    board::{Game, Order, Outcome, Script, ScriptError, give},
    level::Level,
};

#[derive(Clone)]
pub enum Strategy {
    Script(Script),
    Keeper(Strength),
}

/// A strategy in the middle of a game.
pub enum ActiveStrategy<'a> {
    Script(&'a Script),
    Keeper(Box<Keeper>),
}

impl Strategy {
    pub fn start(&self, level: &Arc<Level>, seed: u64) -> ActiveStrategy<'_> {
        match self {
            Self::Script(script) => ActiveStrategy::Script(script),
            &Self::Keeper(strength) => ActiveStrategy::Keeper(Box::new(Keeper::new(level, seed, strength))),
        }
    }
}

impl ActiveStrategy<'_> {
    pub fn step(&mut self, game: &mut Game) -> Result<(), ScriptError> {
        match self {
            Self::Script(script) => return script.step(game),
            Self::Keeper(keeper) => {
                if let Some(placement) = keeper.decide(game) {
                    give(game, Order::Place(placement)).expect("the keeper has tried it");
                }
            }
        }
        game.step();
        Ok(())
    }

    pub fn finish(&mut self, game: &mut Game) -> Result<Outcome, ScriptError> {
        loop {
            match (game.outcome(), &self) {
                (Some(outcome), _) => return Ok(outcome),
                (None, Self::Script(script)) => return script.finish(game),
                (None, Self::Keeper(_)) => self.step(game)?,
            }
        }
    }
}

//! The odds of every place at once, roughly at first and then more finely, within a bound.

use std::sync::Arc;

use super::{Effort, odds::each_placement};
use crate::{
    board::{Game, Order, Outcome, Script, Timed, give},
    level::Level,
    pieces::{Hazard, Placement},
};

const GAMES_A_ROUND: u64 = 50;
const ROUNDS: u64 = 40;

#[derive(Clone, Default)]
pub struct Tally {
    pub games: u64,
    /// With only the hazards already placed.
    pub won_without: u64,
    pub won: Vec<(Placement, u64)>,
}

/// Every place is tried on the same seeds, so that their differences show long before their levels do.
pub fn survey(
    level: &Arc<Level>,
    hazard: Hazard,
    mut placed: Vec<Timed>,
    effort: &mut Effort,
    found: &dyn Fn(Tally),
) -> Option<()> {
    placed.retain(|order| order.turn == 1);
    let (script, mut game) = (Script::new(level, placed).ok()?, Game::new(level, 0));
    let tries = each_placement(level, &script, hazard);
    let mut tally = Tally { won: tries.iter().map(|it| (it.0, 0)).collect(), ..Tally::default() };
    for _ in 0..ROUNDS {
        let seeds = tally.games..tally.games + GAMES_A_ROUND;
        let mut wins = |script: &Script| {
            let play = |seed| {
                game.restart(level, seed);
                script
                    .orders()
                    .iter()
                    .try_for_each(|order| give(&mut game, Order::Place(order.placement)))
                    .ok()?;
                Some(u64::from(effort.finish(&mut game)? == Outcome::Won))
            };
            seeds.clone().map(play).sum::<Option<u64>>()
        };
        tally.won_without += wins(&script)?;
        for ((_, won), (_, script)) in tally.won.iter_mut().zip(&tries) {
            *won += wins(script)?;
        }
        tally.games = seeds.end;
        found(tally.clone());
    }
    Some(())
}

//! The odds of every place at once, roughly at first and then more finely, within a bound.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Monitor, odds::with_placement};
use crate::{
    board::{Game, Outcome, Script, ScriptChecker, Timed},
    level::Level,
    pieces::{Hazard, Placement},
};

const GAMES_A_ROUND: u64 = 50;
const ROUNDS: u64 = 40;
const EFFORT: u64 = 12_000_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WinCounts {
    pub games: u64,
    /// The games won with only the hazards that were already placed.
    pub won_without: u64,
    pub won: Vec<(Placement, u64)>,
}

/// Tries a hazard in every place. All are tried on the same seeds, so the differences between places show
/// long before the odds themselves have settled.
///
/// `found` is given the tally after each round, or a tally of no games if not one could be afforded.
pub fn survey(
    level: &Arc<Level>,
    hazard: Hazard,
    placed: Vec<Timed>,
    monitor: &Monitor,
    found: &dyn Fn(WinCounts),
) {
    let mut rounds = 0;
    play_rounds(level, hazard, placed, monitor, &mut |tally| {
        rounds += 1;
        found(tally);
    });
    if rounds == 0 {
        found(WinCounts::default());
    }
}

/// Plays the rounds, and returns `None` if the effort runs out before the last.
fn play_rounds(
    level: &Arc<Level>,
    hazard: Hazard,
    mut placed: Vec<Timed>,
    monitor: &Monitor,
    found: &mut dyn FnMut(WinCounts),
) -> Option<()> {
    placed.retain(|order| order.turn == 1);
    let mut effort = monitor.allow(EFFORT);
    let mut checker = ScriptChecker::new(level);
    let script: Script = placed.into_iter().collect();
    checker.check(&script).ok()?;
    let mut tries = Vec::new();
    for placement in level.pieces[hazard].sites(&level.map) {
        tries.extend(with_placement(&mut checker, &script, placement).map(|script| (placement, script)));
        effort.pay(checker.take_work())?;
    }
    let mut game = Game::without_news(level, 0);
    let mut tally = WinCounts {
        won: tries.iter().map(|&(placement, _)| (placement, 0)).collect(),
        ..WinCounts::default()
    };
    for _ in 0..ROUNDS {
        let seeds = tally.games..tally.games + GAMES_A_ROUND;
        let mut wins = |script: &Script| {
            let play = |seed| {
                game.restart(level, seed);
                script.step(&mut game).ok()?;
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

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_survey_reports_each_round_or_else_that_it_could_afford_none() {
        let level =
            Level::of(r#"map: ["  E"], cast: [(kind: Timmy, at: (0, 0), health: 3)], hand: [Fireball]"#);
        let last_tally = |monitor: &Monitor| {
            let last = RefCell::new(None);
            survey(&level, Hazard::named("Fireball"), Vec::new(), monitor, &|tally| {
                *last.borrow_mut() = Some(tally)
            });
            last.into_inner().unwrap()
        };
        let monitor = Monitor::default();
        let WinCounts { games, won_without, won } = last_tally(&monitor);
        let won: Vec<_> = won.into_iter().map(|(_, won)| won).collect();
        assert_eq!((games, won_without, won), (2_000, 2_000, vec![2_000, 0, 2_000]));
        monitor.cancel();
        assert_eq!(last_tally(&monitor).games, 0);
    }
}

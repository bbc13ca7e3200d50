//! How a level plays, in a sentence, for its author.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Effort, Monitor, keeper::Keeper, raids, solver::solve, warnings};
use crate::{
    board::{Game, Order, Outcome, Timed, give},
    level::{AnyLevel, Level, Raid},
    level_file::{Finding, Source},
    pieces::craft::TICKS_A_SECOND,
    saucer::{Sky, Tally, wingman},
};

/// An appraisal may take this much effort, which is a second or two of work.
const EFFORT: u64 = 2_000_000;
/// The keeper's guess at the hero's way costs about this many turns.
const EFFORT_A_GUESS: u64 = 100;
const MOST_GAMES: u64 = 4_000;
const MATCHES: u64 = 40;
const MOST_ANSWERS: usize = 100;
const MOST_SECONDS: u32 = 180;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    pub verdict: String,
    pub warnings: Vec<Finding>,
    /// A puzzle's answers at par, as many as were found.
    pub answers: Vec<Vec<Timed>>,
}

pub fn appraise(source: &Source, level: &AnyLevel, monitor: &Monitor) -> Appraisal {
    let effort = &mut monitor.allow(EFFORT);
    let level = match level {
        AnyLevel::Saucer(raid) => {
            return Appraisal { verdict: survival(raid, effort), ..Appraisal::default() };
        }
        // A descent's own bots judge it.
        AnyLevel::Descent(_) => return Appraisal::default(),
        AnyLevel::Board(level) => level,
    };
    let mut warnings = Vec::from_iter(warnings::unreachable_goal(source, level, effort));
    let mut answers = Vec::new();
    let verdict = if level.is_puzzle() {
        let solution = solve(level, level.seed.unwrap_or(0), MOST_ANSWERS, effort);
        if solution.par().is_some() {
            // An answer shows that the goal can be reached.
            warnings.clear();
        }
        warnings.extend(warnings::wrong_par(source, level, &solution).filter(|_| solution.is_proved()));
        answers.clone_from(&solution.answers);
        match (solution.par(), solution.answers.len()) {
            (Some(0), _) => "It is won with no hazard at all.".into(),
            (Some(par), 1) if solution.complete => format!("Par {par}, with one answer."),
            (Some(par), count) if solution.complete && count < MOST_ANSWERS => {
                format!("Par {par}, with {count} answers.")
            }
            (Some(par), count) => format!("Par {par}, with at least {count} answers."),
            (None, _) if solution.is_proved() => "No placing of the hand wins it.".into(),
            (None, _) => "It is not known whether it can be won: the search is too large.".into(),
        }
    } else if level.duel.is_some() {
        bots_duel(level, effort)
    } else {
        unaided(level, effort)
    };
    Appraisal { verdict, warnings, answers }
}

fn unaided(level: &Arc<Level>, effort: &mut Effort) -> String {
    let mut game = Game::without_news(level, level.seed.unwrap_or(0));
    if level.seed.is_some() || !level.rolls_dice() {
        return match effort.finish(&mut game) {
            Some(Outcome::Won) => format!("The explorer wins it in {} moves.", game.turn()),
            Some(_) => "The explorer does not win it.".into(),
            None => format!(
                "It is not known whether the explorer wins: it was stopped after {} moves.",
                game.turn()
            ),
        };
    }
    let play = |seed| {
        game.restart(level, seed);
        effort.finish(&mut game)
    };
    let outcomes: Vec<_> = (0..MOST_GAMES).map_while(play).collect();
    match (outcomes.iter().filter(|&&outcome| outcome == Outcome::Won).count(), outcomes.len()) {
        (_, 0) => "A game is too long to give odds for.".into(),
        (won, games) => {
            format!("With no hazards, {}% of {games} games are won.", (200 * won / games).div_ceil(2))
        }
    }
}

fn bots_duel(level: &Arc<Level>, effort: &mut Effort) -> String {
    let play = |seed| {
        let mut game = Game::without_news(level, seed);
        let mut keeper = Keeper::new(level, seed, Default::default());
        while game.outcome().is_none() {
            if let Some(placement) = keeper.decide(&game) {
                give(&mut game, Order::Place(placement)).ok()?;
            }
            game.step();
            effort.spend(EFFORT_A_GUESS)?;
            effort.pay(game.take_work() + keeper.take_work())?;
        }
        game.outcome()
    };
    let outcomes: Vec<_> = (0..MATCHES).map_while(play).collect();
    let won = outcomes.iter().filter(|&&outcome| outcome == Outcome::Won).count();
    match outcomes.len() {
        0 => "A match is too long to give odds for.".into(),
        matches => format!("The hero bot wins {won} of {matches} matches against the middle keeper."),
    }
}

fn survival(raid: &Arc<Raid>, effort: &mut Effort) -> String {
    let is_affordable =
        |sky: &Sky| effort.spend(2 * sky.saucers.len() as u64 + raid.waves.len() as u64 / 16).is_some();
    let sky = raids::fly(raid, 0, wingman::controls, MOST_SECONDS * TICKS_A_SECOND)
        .take_while(is_affordable)
        .last()
        .unwrap_or_default();
    let how = match sky.tally {
        Tally { won: true, .. } => "win after",
        Tally { over: true, .. } => "are hit after",
        _ => "are still flying after",
    };
    format!("Two bots {how} {} seconds, with {} points.", sky.tally.tick / TICKS_A_SECOND, sky.tally.score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        analysis::{Strategy, odds::count_wins},
        board::Script,
    };

    fn verdict(path: &str, text: &str, monitor: &Monitor) -> String {
        let source = Source::new(path, text.into());
        appraise(&source, &source.parse_any().unwrap(), monitor).verdict
    }

    #[test]
    fn each_kind_of_level_gets_its_own_verdict() {
        let swarm = "Saucer(nukes: 0, waves: [(count: 200, pace: 1)])";
        for (path, text, expected) in [
            ("a.ron", include_str!("../../tests/fixtures/bodyguard.ron"), "Par 2, with one answer."),
            ("a.in", ">g", "The explorer wins it in 4 moves."),
            ("a.in", ">Tg", "The explorer does not win it."),
            ("a.ron", swarm, "Two bots are hit after 2 seconds, with 62 points."),
        ] {
            assert_eq!(verdict(path, text, &Monitor::default()), expected);
        }
    }

    #[test]
    fn the_odds_are_those_that_the_same_games_give_when_played_apart() {
        let text = include_str!("../../tests/fixtures/board-v1.ron");
        let level = Source::new("a.ron", text.into()).parse().unwrap();
        let won = count_wins(&level, &Strategy::Script(Script::default()), 0, 4_000, || {}).unwrap();
        let expected = format!("With no hazards, {}% of 4000 games are won.", (won as f64 / 40.0).round());
        assert_eq!(verdict("a.ron", text, &Monitor::default()), expected);
    }

    #[test]
    fn a_cancelled_appraisal_claims_nothing() {
        let monitor = Monitor::default();
        monitor.cancel();
        for (path, text) in [("a.ron", include_str!("../../tests/fixtures/bodyguard.ron")), ("a.in", ">g")] {
            assert!(verdict(path, text, &monitor).starts_with("It is not known"));
        }
    }
}

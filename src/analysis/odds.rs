//! How often a level is won.

use std::sync::Arc;

use rayon::prelude::*;

use super::Strategy;
use crate::{
    board::{Game, Outcome, Script, ScriptChecker, ScriptError, Timed},
    level::Level,
    pieces::Placement,
};

/// Plays `games` games on consecutive seeds, on rayon's current pool, and counts those won. `played` is
/// called after each game.
pub fn count_wins(
    level: &Level,
    strategy: &Strategy,
    first_seed: u64,
    games: u64,
    played: impl Fn() + Sync,
) -> Result<u64, ScriptError> {
    // Each thread has its own copy of the level, so that they do not contend for one reference count.
    let new_game = || {
        let level = Arc::new(level.clone());
        (Game::without_news(&level, first_seed), level)
    };
    let play = |(game, level): &mut (Game, Arc<Level>), nth: u64| {
        game.restart(level, first_seed.wrapping_add(nth));
        let outcome = strategy.start(level, first_seed.wrapping_add(nth)).finish(game)?;
        played();
        Ok(u64::from(outcome == Outcome::Won))
    };
    (0..games).into_par_iter().map_init(new_game, play).sum()
}

/// Returns the script with one more hazard on turn 1, if the rules allow it there.
pub fn with_placement(checker: &mut ScriptChecker, script: &Script, placement: Placement) -> Option<Script> {
    let mut longer = script.clone();
    longer.add(Timed { placement, turn: 1 }.into());
    checker.check(&longer).is_ok().then_some(longer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Library;

    #[test]
    fn the_classic_level_has_its_known_odds() {
        const GAMES: u64 = 40_000;
        let classic = Library::default().open("classic".as_ref()).unwrap();
        for (placed, known) in [
            (None, 0.543),
            (Some("fireball:23,4"), 0.604),
            (Some("fireball:8,3"), 0.376),
            (Some("arrow-wall:12"), 0.512),
        ] {
            let script = Script::new(&classic, placed.iter().map(|text| text.parse().unwrap()).collect());
            let won = count_wins(&classic, &Strategy::Script(script.unwrap()), 0, GAMES, || {}).unwrap();
            let share = won as f64 / GAMES as f64;
            let standard_error = (known * (1.0 - known) / GAMES as f64).sqrt();
            assert!((share - known).abs() < 3.5 * standard_error, "{placed:?}: {share}, not {known}");
        }
    }
}

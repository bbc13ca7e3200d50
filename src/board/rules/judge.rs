//! The game is lost when too few heroes are left to win it, or the turns have run out.

use bevy::prelude::*;

use crate::board::{CurrentLevel, News, Outcome, Progress, Roster, news::NewsWriter};

pub(super) fn judge(
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    mut progress: ResMut<Progress>,
    mut news: NewsWriter,
) {
    progress.turn += 1;
    if progress.saved + roster.heroes().len() < level.save && !level.spawns_heroes() {
        progress.outcome = Some(Outcome::TooFewHeroes);
    } else if progress.turn >= level.turns {
        progress.outcome.get_or_insert(Outcome::OutOfTurns);
    }
    news.write(News::TurnEnded { turn: progress.turn, outcome: progress.outcome });
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    fn ending(fields: &str) -> (Outcome, u32) {
        let mut game = game(&format!(r#"map: ["    E"], {fields}"#));
        (Script::default().finish(&mut game).unwrap(), game.turn())
    }

    #[test]
    fn the_game_is_lost_as_soon_as_too_few_heroes_are_left() {
        let cast = "cast: [(kind: Timmy, at: (0, 0)), (kind: Harold, at: (1, 0), health: 1)],
            hazards: [(kind: ArrowWall, at: (2, 0))]";
        assert_eq!(ending(&format!("{cast}, save: 2")), (Outcome::TooFewHeroes, 1));
        assert_eq!(ending(cast), (Outcome::Won, 4));
    }

    #[test]
    fn heroes_yet_to_be_spawned_keep_the_game_alive() {
        assert_eq!(ending("spawners: [(kinds: [Timmy], chance: 1, at: (0, 0))], save: 3"), (Outcome::Won, 6));
    }

    #[test]
    fn the_last_turn_can_still_win() {
        assert_eq!(ending("cast: [(kind: Timmy, at: (0, 0))], turns: 3"), (Outcome::OutOfTurns, 3));
        assert_eq!(ending("cast: [(kind: Timmy, at: (0, 0))], turns: 4"), (Outcome::Won, 4));
    }

    #[test]
    fn a_spawner_that_never_brings_a_hero_does_not() {
        for chance in ["0", "1e-12"] {
            let fields = format!("spawners: [(kinds: [Timmy], chance: {chance}, at: (0, 0))]");
            assert_eq!(ending(&fields), (Outcome::TooFewHeroes, 1));
        }
    }
}

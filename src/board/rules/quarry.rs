//! A level that names a kind to defeat is won when none of that kind is left, and a hall when its boss has fallen.
//! Whoever must be defeated never wanders off.

use bevy::prelude::*;

use crate::{
    board::{CurrentLevel, Outcome, Progress, Roster, Who, actor::Step, walking::Surroundings},
    level::Goal,
};

pub(super) fn keep_on_the_board(mut actors: Query<(&Who, &mut Step)>, mut surroundings: Surroundings) {
    for (&who, mut step) in &mut actors {
        if who.is_quarry && *step == Step::OffTheBoard {
            *step = surroundings.decide(who, Step::Stay, "it will not leave until it is defeated");
        }
    }
}

pub(super) fn win_if_defeated(
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    actors: Query<&Who>,
    mut progress: ResMut<Progress>,
) {
    let Goal::Defeat(_) = level.goal else { return };
    let is_defeated = actors.iter_many(roster.actors()).all(|who| !who.is_quarry);
    if is_defeated && progress.saved + roster.heroes().len() >= level.save {
        progress.outcome = Some(Outcome::Won);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    fn ending(timmy: &str, hazards: &str) -> (Outcome, u32) {
        let mut game = game(&format!(
            r#"map: ["    * E"], defeat: Porc, turns: 9, hazards: [{hazards}],
               cast: [(kind: Timmy, at: (5, 0), {timmy}), (kind: Porc, at: (2, 0)), (kind: Dorc, at: (3, 0), gait: Guard)]"#
        ));
        (game.finish(), game.turn())
    }

    #[test]
    fn its_death_wins_but_neither_the_west_edge_nor_the_cave_does() {
        assert_eq!(ending("", "(kind: Ember, at: (1, 0))"), (Outcome::Won, 5));
        assert_eq!(ending("", ""), (Outcome::OutOfTurns, 9));
    }

    #[test]
    fn a_hero_must_outlive_it() {
        let embers = "(kind: Ember, at: (1, 0)), (kind: Ember, at: (5, 0))";
        assert_eq!(ending("gait: Guard, health: 5", embers), (Outcome::TooFewHeroes, 5));
    }
}

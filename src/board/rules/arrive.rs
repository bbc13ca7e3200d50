//! A hero at the goal is saved, and enough saved heroes win the game at once.

use bevy::prelude::*;

use crate::{
    board::{
        CurrentLevel, Explore, Fate, Health, Outcome, Progress, SavedHeroes, Who, roster::RosterCommands,
    },
    grid::Cell,
    level::Goal,
    pieces::Tile,
};

pub(in crate::board) fn arrive(
    level: Res<CurrentLevel>,
    actors: Query<(Entity, &Who, &Cell, &Health)>,
    explorers: Query<&Explore>,
    mut progress: ResMut<Progress>,
    mut commands: RosterCommands,
) {
    let at_goal = |&(entity, _, &cell, _): &(_, _, &Cell, _)| match level.goal {
        Goal::Cave | Goal::Stairs | Goal::Defeat(_) => level.map.at(cell) == Tile::Cave,
        Goal::Gold => explorers.get(entity).is_ok_and(Explore::is_home_with_gold),
    };
    let arrivals: Vec<_> = actors.iter_many(commands.roster.heroes()).filter(at_goal).collect();
    for (entity, &who, &cell, &health) in arrivals {
        commands.despawn_actor(entity, who, cell, Fate::Saved);
        commands
            .commands
            .queue(move |world: &mut World| world.resource_mut::<SavedHeroes>().push((who, health)));
        progress.saved += 1;
        progress.first_exit.get_or_insert(cell);
    }
    if progress.saved >= level.save && matches!(level.goal, Goal::Cave | Goal::Gold) {
        progress.outcome = Some(Outcome::Won);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    const PAIR: &str = r#"map: ["   E"], cast: [(kind: Timmy, at: (2, 0), health: 1), (kind: Harold, at: (1, 0))],
        hazards: [(kind: Fireball, at: (3, 0))]"#;

    #[test]
    fn one_arrival_wins_before_anything_burns() {
        let mut game = game(PAIR);
        let news = step(&mut game);
        assert_eq!((fates(&news), hits(&news)), (vec![(0, Fate::Saved)], vec![]));
        assert_eq!((game.outcome(), game.turn()), (Some(Outcome::Won), 1));
    }

    #[test]
    fn a_level_may_ask_for_more_heroes() {
        let mut game = game(&format!("{PAIR}, save: 2"));
        game.step();
        assert_eq!((game.outcome(), healths(&game)), (None, vec![13]));
        game.step();
        assert_eq!(game.outcome(), Some(Outcome::Won));
    }

    #[test]
    fn the_cave_is_no_goal_on_a_map_with_gold() {
        let mut game = game(r#"map: ["g E"], cast: [(kind: Timmy, at: (1, 0))]"#);
        game.step();
        assert_eq!((places(&game), game.outcome()), (vec![(2, 0)], None));
    }
}

//! A hall with stairs goes on for as long as any hero is in it. It is won if at least one went down.

use bevy::prelude::*;

use crate::{
    board::{CurrentLevel, Outcome, Progress, Roster},
    level::Goal,
};

pub(super) fn win_if_all_are_down(
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    mut progress: ResMut<Progress>,
) {
    let is_over = roster.heroes().is_empty() || progress.turn + 1 >= level.turns;
    if level.goal == Goal::Stairs && is_over && progress.saved > 0 {
        progress.outcome = Some(Outcome::Won);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::{board::tests::*, level::Goal};

    #[test]
    fn the_hall_waits_for_the_last_hero_and_remembers_the_health_of_those_who_went_down() {
        let level = Level::of(
            r#"map: ["    E"], hazards: [(kind: Ember, at: (3, 0))],
               cast: [(kind: Timmy, at: (2, 0)), (kind: Harold, at: (0, 0), health: 1)]"#,
        );
        let mut game = Game::new(&Arc::new(Level { goal: Goal::Stairs, ..Level::clone(&level) }), 0);
        assert_eq!((game.finish(), game.turn()), (Outcome::Won, 3));
        let saved: Vec<_> =
            game.resource::<SavedHeroes>().iter().map(|(who, left)| (who.id, left.now)).collect();
        assert_eq!(saved, [(0, 14)]);
    }
}

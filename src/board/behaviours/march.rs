//! The March gait: one column forward, onto any of the open cells ahead, by the actor's own dice.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Dice, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "March",
    slot: Slot::Gait(Decider::Dice),
    about: "Marches to any open cell ahead, whatever the heat.",
    component: |birth| ComponentValue::new(March(birth.dice.clone())),
    component_types: &[ComponentType::secret::<March>("March")],
    systems: || vec![TurnPhase::Choose.runs(march)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct March(Dice);

fn march(mut marchers: Query<(&Who, &Cell, &mut March, &mut Step)>, mut surroundings: Surroundings) {
    for (&who, &cell, mut march, mut step) in &mut marchers {
        *step = surroundings.advance_by_dice(who, cell, &mut march.0);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::board::tests::*;

    /// Lists every cell where Timmy's first step from `at` can end.
    fn first_steps(map: &str, at: &str, rest: &str) -> Vec<(i32, i32)> {
        let level = Level::of(&format!("map: {map}, cast: [(kind: Timmy, at: {at}, {rest}"));
        let step = |seed| {
            let mut game = Game::new(&level, seed);
            game.step();
            places(&game)[0]
        };
        (0..30).map(step).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn a_marcher_takes_any_open_cell_ahead() {
        assert_eq!(first_steps(r#"["  E", "  E", " aE"]"#, "(0, 1)", ")]"), [(1, 0), (1, 1), (1, 2)]);
        assert_eq!(first_steps(r#"[" ~E", " :E", " BE"]"#, "(0, 1)", ")]"), [(1, 1)]);
    }

    #[test]
    fn a_diagonal_step_passes_between_walls() {
        assert_eq!(first_steps(r#"["* E", " *E"]"#, "(0, 1)", ")]"), [(1, 0)]);
    }

    #[test]
    fn a_blocked_marcher_heads_for_the_nearest_way_forward_the_upper_on_a_tie() {
        let map = r#"["  E", " *", " *", " *", " *", " *", "  "]"#;
        assert_eq!(first_steps(map, "(0, 3)", ")]"), [(0, 2)]);
        assert_eq!(first_steps(map, "(0, 4)", ")]"), [(0, 5)]);
    }

    #[test]
    fn a_blocked_marcher_ignores_rows_that_it_cannot_reach_and_may_wait() {
        assert_eq!(first_steps(r#"["  E", "**", " *", " *", " *", " *", "  "]"#, "(0, 2)", ")]"), [(0, 3)]);
        assert_eq!(first_steps(r#"["  E", "**", " *"]"#, "(0, 2)", ")]"), [(0, 2)]);
    }

    #[test]
    fn monsters_keep_out_of_the_cave_and_leave_from_the_two_west_columns() {
        let mut game = game(
            r#"map: ["    E ", "******", " *    "],
               cast: [(kind: Timmy, at: (0, 2)), (kind: Dorc, at: (5, 0)), (kind: Porc, at: (2, 0))]"#,
        );
        game.step();
        assert_eq!(places(&game), [(0, 2), (5, 0), (1, 0)]);
        assert_eq!(fates(&step(&mut game)), [(2, Fate::WanderedOff)]);
    }
}

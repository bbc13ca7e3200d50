//! The Wary gait: one column forward, onto the coolest of the open cells ahead.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Wary",
    slot: Slot::Gait(Decider::Board),
    about: "Steps to the coolest of the three cells ahead.",
    component: |_| ComponentValue::new(Wary),
    component_types: &[ComponentType::public::<Wary>("Wary")],
    systems: || vec![TurnPhase::Choose.runs(step_warily)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wary;

fn step_warily(mut wary: Query<(&Who, &Cell, &mut Step), With<Wary>>, mut surroundings: Surroundings) {
    for (&who, &cell, mut step) in &mut wary {
        *step = surroundings.advance_to_least(who, cell, |heat| heat, "that cell is the coolest");
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    fn first_step(map: &str, hazards: &str) -> (i32, i32) {
        let mut game =
            game(&format!("map: {map}, cast: [(kind: Timmy, at: (0, 1), gait: Wary)], hazards: [{hazards}]"));
        game.step();
        places(&game)[0]
    }

    const OPEN: &str = r#"["   E", "    ", "    ", "    "]"#;

    #[test]
    fn it_prefers_least_fire_then_straight_ahead_then_the_upper() {
        assert_eq!(first_step(OPEN, ""), (1, 1));
        assert_eq!(first_step(r#"["  E", " * ", "   "]"#, ""), (1, 0));
        assert_eq!(first_step(OPEN, "(kind: Fireball, at: (2, 0))"), (1, 2));
    }

    #[test]
    fn a_lure_draws_it_and_can_outweigh_a_fire() {
        assert_eq!(first_step(OPEN, "(kind: Lure, at: (2, 3))"), (1, 2));
        assert_eq!(first_step(OPEN, "(kind: Lure, at: (1, 1)), (kind: Ember, at: (1, 1))"), (1, 1));
    }

    #[test]
    fn it_goes_round_a_boulder_but_does_not_see_a_sudden_hazard_coming() {
        assert_eq!(first_step(OPEN, "(kind: Boulder, at: (1, 1))"), (1, 0));
        assert_eq!(first_step(OPEN, "(kind: Blast, at: (2, 0))"), (1, 1));
    }
}

//! The Halt gait: straight on, but it waits before heat instead of going round it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Halt",
    slot: Slot::Gait(Decider::Board),
    about: "Waits before heat, and turns aside only for what draws walkers.",
    component: |_| ComponentValue::new(Halt),
    component_types: &[ComponentType::public::<Halt>("Halt")],
    systems: || vec![TurnPhase::Choose.runs(step_or_halt)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Halt;

fn step_or_halt(mut halters: Query<(&Who, &Cell, &mut Step), With<Halt>>, mut surroundings: Surroundings) {
    for (&who, &cell, mut step) in &mut halters {
        *step = surroundings.advance(who, cell, |surroundings, open| {
            let (usual, heat) = (open[0], |cell| surroundings.heat(cell));
            let coolest = open.iter().copied().min_by_key(|&next| heat(next)).unwrap_or(usual);
            let (chosen, why) = if heat(coolest) < 0 {
                (coolest, "that cell draws it")
            } else if heat(usual) > heat(cell).max(0) {
                (cell, "it will not step into heat")
            } else {
                (usual, "nothing ahead is hotter")
            };
            surroundings.decide_among(who, open.iter().copied(), [chosen, usual], why)
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_waits_until_the_fire_ahead_has_gone_out() {
        assert_eq!(walk("Halt", "(kind: Spark, at: (2, 2))"), [(1, 2), (1, 2), (2, 2), (3, 2)]);
    }

    #[test]
    fn it_walks_on_out_of_a_fire_that_it_stands_in() {
        assert_eq!(walk("Halt", "(kind: Fireball, at: (0, 2))"), [(1, 2), (2, 2)]);
    }

    #[test]
    fn a_lure_turns_it_aside() {
        assert_eq!(walk("Halt", "(kind: Lure, at: (2, 0))"), [(1, 1), (2, 0)]);
    }
}

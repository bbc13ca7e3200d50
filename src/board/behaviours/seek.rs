//! The Seek gait: one column forward, onto the hottest of the open cells ahead.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Seek",
    slot: Slot::Gait(Decider::Board),
    about: "Steps to the hottest of the three cells ahead.",
    component: |_| ComponentValue::new(Seek),
    component_types: &[ComponentType::public::<Seek>("Seek")],
    systems: || vec![TurnPhase::Choose.runs(seek_heat)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Seek;

fn seek_heat(mut seekers: Query<(&Who, &Cell, &mut Step), With<Seek>>, mut surroundings: Surroundings) {
    for (&who, &cell, mut step) in &mut seekers {
        *step = surroundings.advance_to_least(who, cell, |heat| -heat, "that cell is the hottest");
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_salamander_steps_into_fire_which_spares_it_though_arrows_do_not() {
        let mut game = game(
            r#"map: ["      E", "       ", "       "],
               hazards: [(kind: Ember, at: (4, 2)), (kind: ArrowWall, at: (4, 0))],
               cast: [(kind: Salamander, at: (5, 1)), (kind: Timmy, at: (0, 0), gait: Guard)]"#,
        );
        assert_eq!((hits(&step(&mut game)), places(&game)[0]), (vec![(0, 1)], (4, 2)));
    }
}

//! The Heedless gait: straight on, whatever the heat. It turns aside only where it cannot step.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Heedless",
    slot: Slot::Gait(Decider::Board),
    about: "Goes straight on, whatever the heat.",
    component: |_| ComponentValue::new(Heedless),
    component_types: &[ComponentType::public::<Heedless>("Heedless")],
    systems: || vec![TurnPhase::Choose.runs(plod)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Heedless;

fn plod(mut heedless: Query<(&Who, &Cell, &mut Step), With<Heedless>>, mut surroundings: Surroundings) {
    for (&who, &cell, mut step) in &mut heedless {
        *step = surroundings.advance_straight(who, cell);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_walks_into_fire_and_turns_only_for_a_wall() {
        let mut game = game(
            r#"map: ["      E", "   *   ", "       "], hazards: [(kind: Ember, at: (4, 1))],
               cast: [(kind: Troll, at: (5, 1)), (kind: Timmy, at: (0, 2), gait: Guard)]"#,
        );
        assert_eq!(hits(&step(&mut game)), [(0, 1)]);
        game.step();
        assert_eq!(places(&game)[0], (3, 0));
    }
}

//! The Stalk gait: like Wary, but into the row of a foe who is ahead.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Stalk",
    slot: Slot::Gait(Decider::Board),
    about: "Lines up with the nearest foe ahead, unless that way is hotter.",
    component: |_| ComponentValue::new(Stalk),
    component_types: &[ComponentType::public::<Stalk>("Stalk")],
    systems: || vec![TurnPhase::Choose.runs(stalk)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stalk;

fn stalk(mut stalkers: Query<(&Who, &Cell, &mut Step), With<Stalk>>, mut surroundings: Surroundings) {
    for (&who, &cell, mut step) in &mut stalkers {
        let has_a_foe = |ahead| !surroundings.crowd(who.side.foe(), ahead).is_empty();
        *step = match surroundings.nearest_row_ahead(who, cell, has_a_foe) {
            Some(row) => surroundings.advance_toward(who, cell, row, "it lines up with a foe"),
            None => surroundings.advance_toward(who, cell, cell.y, "it sees no foe ahead"),
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_lines_up_with_a_foe_once_that_is_within_four_columns() {
        assert_eq!(walk("Stalk", ""), [(1, 2), (2, 2), (3, 1), (4, 0), (5, 0)]);
    }

    #[test]
    fn heat_outweighs_a_foe() {
        assert_eq!(walk("Stalk", "(kind: Ember, at: (3, 1))"), [(1, 2), (2, 2), (3, 2), (4, 1)]);
    }
}

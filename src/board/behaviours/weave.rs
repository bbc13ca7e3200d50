//! The Weave gait: slantwise from wall to wall, unless heat turns it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Weave",
    slot: Slot::Gait(Decider::Board),
    about: "Walks on a slant from wall to wall, unless that way is hotter.",
    component: |_| ComponentValue::new(Weave { is_going_down: true }),
    component_types: &[ComponentType::public::<Weave>("Weave")],
    systems: || vec![TurnPhase::Choose.runs(weave)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Weave {
    is_going_down: bool,
}

fn weave(mut weavers: Query<(&Who, &Cell, &mut Weave, &mut Step)>, mut surroundings: Surroundings) {
    for (&who, &cell, mut weave, mut step) in &mut weavers {
        let row_of = |weave: &Weave| cell.y + if weave.is_going_down { 1 } else { -1 };
        if !surroundings
            .ahead(who.side, cell)
            .iter()
            .any(|&next| next.y == row_of(&weave) && surroundings.is_open(next, who.side))
        {
            weave.is_going_down = !weave.is_going_down;
        }
        *step = surroundings.advance_toward(who, cell, row_of(&weave), "it keeps to its slant");
        if let Step::To(next) | Step::Swerve(next) = *step
            && next.y != cell.y
        {
            weave.is_going_down = next.y > cell.y;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_goes_down_first_and_turns_at_the_edge() {
        assert_eq!(walk("Weave", ""), [(1, 3), (2, 4), (3, 3), (4, 2)]);
    }

    #[test]
    fn heat_that_turns_it_the_other_way_changes_its_slant() {
        assert_eq!(walk("Weave", "(kind: Ember, at: (1, 3)), (kind: Ember, at: (1, 2))"), [(1, 1), (2, 0)]);
    }
}

//! The Sweep gait: up and down a column, turning about without a pause.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    grid::{Cell, Heading},
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Sweep",
    slot: Slot::Gait(Decider::Board),
    about: "Paces up and down its column, whatever the heat.",
    component: |_| ComponentValue::new(Sweep { heading: Heading::South }),
    component_types: &[ComponentType::public::<Sweep>("Sweep")],
    systems: || vec![TurnPhase::Choose.runs(sweep)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sweep {
    heading: Heading,
}

fn sweep(mut sweepers: Query<(&Who, &Cell, &mut Sweep, &mut Step)>, mut surroundings: Surroundings) {
    for (&who, &cell, mut sweep, mut step) in &mut sweepers {
        let is_open = |&way: &Heading| surroundings.is_open(cell.step(way), who.side);
        let way = [sweep.heading, sweep.heading.about()].into_iter().find(is_open);
        sweep.heading = way.unwrap_or(sweep.heading);
        *step = match way {
            Some(way) => surroundings.decide(who, Step::To(cell.step(way)), "it turns only at a wall"),
            None => surroundings.decide(who, Step::Stay, "it is boxed in"),
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_sweeper_goes_south_first_turns_without_a_pause_and_waits_when_boxed_in() {
        let mut game = game(
            r#"map: [" *E*", " *  ", " ***"],
               cast: [(kind: Dragon, at: (0, 1)), (kind: Dragon, at: (2, 1)), (kind: Timmy, at: (3, 1))]"#,
        );
        for row in [2, 1, 0, 1, 2] {
            game.step();
            assert_eq!(places(&game)[..2], [(0, row), (2, 1)]);
        }
    }
}

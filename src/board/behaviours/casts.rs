//! Every few turns, an actor that casts unleashes a hazard on the cell of its nearest foe.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, hazards::HazardCommands, rules::TurnPhase},
    grid::Cell,
    pieces::{Arguments, Behaviour, ComponentType, ComponentValue, Hazard, Parameter, Slot},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Casts",
    slot: Slot::Kind,
    parameters: &[Parameter::Hazard, Parameter::Number(1..=99)],
    about: "Aims {hazard} at the nearest foe every {number} turns.",
    component: |birth| {
        let Arguments { hazard, number } = birth.arguments;
        ComponentValue::new(Casts { hazard, every: number, wait: 0 })
    },
    component_types: &[ComponentType::public::<Casts>()],
    systems: || vec![TurnPhase::Act.runs(cast)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Casts {
    hazard: Hazard,
    every: u32,
    /// The turns that must pass before it casts again.
    wait: u32,
}

fn cast(
    mut casters: Query<(&Who, &Cell, &mut Casts)>,
    everyone: Query<(&Who, &Cell)>,
    mut hazards: HazardCommands,
) {
    let actors = hazards.roster().actors().to_vec();
    for &actor in &actors {
        let Ok((caster, &cell, mut casts)) = casters.get_mut(actor) else { continue };
        if casts.wait == 0 {
            casts.wait = casts.every;
            hazards.roster().meter.add(actors.len());
            // Among foes that are equally near, the oldest is chosen.
            let foes = everyone.iter_many(&actors).filter(|(other, _)| other.side != caster.side);
            if let Some((_, &target)) = foes.min_by_key(|&(_, other)| other.distance(cell)) {
                hazards.unleash(casts.hazard, target);
            }
        }
        casts.wait = casts.wait.saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn the_breath_is_marked_for_a_turn_and_then_burns_the_heros_whole_row_once() {
        let mut game = game(
            r#"map: ["      E", "       "],
               cast: [(kind: Timmy, at: (0, 0), gait: Guard, health: 99), (kind: ElderDragon, at: (6, 1)),
                      (kind: Sentinel, at: (3, 0), health: 99), (kind: Sentinel, at: (3, 1))]"#,
        );
        let burnt = vec![(0, 6), (2, 6)];
        let turns = [(); 6].map(|()| hits(&step(&mut game)));
        assert_eq!(turns, [vec![], vec![], burnt.clone(), vec![], vec![], burnt]);
    }
}

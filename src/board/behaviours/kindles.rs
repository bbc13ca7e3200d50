//! When fire reaches a hazard that kindles, it gives way to another, as a Keg does to its Blast.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{hazards::HazardCommands, rules::TurnPhase},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Hazard, Parameter, Placement, Slot},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Kindles",
    slot: Slot::Hazard,
    parameters: &[Parameter::Hazard],
    about: "When fire reaches it, it becomes {hazard}.",
    component: |birth| ComponentValue::new(Kindles(birth.arguments.hazard)),
    component_types: &[ComponentType::public::<Kindles>()],
    systems: || vec![TurnPhase::React.runs(kindle)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Kindles(Hazard);

fn kindle(fuel: Query<(&Placement, &Kindles)>, mut hazards: HazardCommands) {
    for entity in hazards.roster().hazards().to_vec() {
        let Ok((&placement, &Kindles(successor))) = fuel.get(entity) else { continue };
        let mut cells = hazards.level.pieces[placement.hazard].body(placement.cell, &hazards.terrain).cells();
        let catches =
            |&cell: &Cell| hazards.roster().exposure(cell).fires > 0 && hazards.may_unleash(successor, cell);
        if let Some(cell) = cells.find(catches) {
            hazards.despawn(entity, placement);
            hazards.unleash(successor, cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    /// Returns the damage that a Sentinel at (5, 0) takes on each turn.
    fn burns<const TURNS: usize>(hazards: &[(&str, i32)]) -> [i32; TURNS] {
        let hazards: String =
            hazards.iter().map(|(kind, x)| format!("(kind: {kind}, at: ({x}, 0)),")).collect();
        let mut game = game(&format!(
            r#"map: ["       * *E"], hazards: [{hazards}],
               cast: [(kind: Sentinel, at: (5, 0), health: 99), (kind: Timmy, at: (8, 0))]"#
        ));
        [(); TURNS].map(|()| hits(&step(&mut game)).iter().map(|&(_, damage)| damage).sum())
    }

    #[test]
    fn a_keg_bursts_once_on_the_turn_after_fire_reaches_it_and_sets_off_the_next() {
        assert_eq!(burns(&[("Keg", 3), ("Keg", 4), ("Fireball", 2)]), [0, 0, 6, 0]);
        assert_eq!(burns(&[("Keg", 4), ("ArrowWall", 4), ("Frost", 3)]), [0; 4]);
    }

    #[test]
    fn a_keg_on_wet_floor_stays_and_a_line_catches_anywhere_along_it() {
        let mut game = game(
            r#"map: ["*** *E", "  : **"], cast: [(kind: Timmy, at: (3, 0), gait: Guard)],
               define: (hazards: [(name: Fuse, like: Keg, spans: Column, behaviours: [Kindles(Boulder)])]),
               hazards: [(kind: Keg, at: (2, 1)), (kind: Fuse, at: (0, 0)), (kind: Fireball, at: (1, 1))]"#,
        );
        game.step();
        assert_eq!(text::draw(&game, None), "***t*E\nOFK **\n");
    }

    #[test]
    fn fire_runs_along_oil_a_cell_a_turn_and_burns_out() {
        assert_eq!(burns(&[("Oil", 3), ("Oil", 4), ("Oil", 5), ("Ember", 3)]), [0, 0, 0, 3, 3, 3, 0]);
    }
}

//! Having struck, a hazard that rolls moves one cell west, and goes out where it cannot.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Roster, hazards::HazardCommands},
    grid::Heading,
    pieces::{Behaviour, Catalogue, ComponentType, ComponentValue, Map, Placement, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Rolls",
    slot: Slot::Hazard,
    about: "Rolls west a cell a turn, and goes out at a wall or pillar.",
    component: |_| ComponentValue::new(Rolls),
    component_types: &[ComponentType::public::<Rolls>("Rolls")],
    systems: || vec![TurnPhase::Drift.runs(roll)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rolls;

/// Returns where a hazard would roll to next, unless it would go out there.
pub fn next_place(placement: Placement, pieces: &Catalogue, map: &Map, roster: &Roster) -> Option<Placement> {
    let hazard = &pieces[placement.hazard];
    let cell = placement.cell.step(Heading::West);
    // A solid hazard does not stand in its own way.
    let is_own = |cell| hazard.is_solid && hazard.reach(placement.cell, map).any(|touch| touch.cell == cell);
    let is_free = |cell| !roster.is_blocked(cell) || (roster.exposure(cell).solids == 1 && is_own(cell));
    let is_clear = hazard.body(cell, map).cells().all(is_free);
    (is_clear && hazard.check_site(cell, map).is_ok()).then(|| hazard.at(cell))
}

fn roll(mut rolling: Query<&mut Placement, With<Rolls>>, mut hazards: HazardCommands) {
    for entity in hazards.roster().hazards().to_vec() {
        let Ok(mut placement) = rolling.get_mut(entity) else { continue };
        match next_place(*placement, &hazards.level.pieces, &hazards.terrain, hazards.roster()) {
            Some(next) => hazards.move_hazard(&mut placement, next),
            None => hazards.despawn(entity, *placement),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_burns_then_rolls_and_goes_out_before_wet_floor() {
        let mut game = game(
            r#"map: [":    E", "******", "* ****", "* ****"], cast: [(kind: Timmy, at: (1, 3))],
               hazards: [(kind: RollingFireball, at: (3, 0))]"#,
        );
        for heat in [[0, 2, 4, 2], [2, 4, 2, 0], [0; 4]] {
            game.step();
            assert_eq!([0, 1, 2, 3].map(|x| game.resource::<Roster>().exposure(Cell::new(x, 0)).heat), heat);
        }
    }

    #[test]
    fn a_boulder_puts_it_out() {
        let mut game = game(
            r#"map: ["    *E"], cast: [(kind: Timmy, at: (0, 0), gait: Guard)],
               hazards: [(kind: RollingFireball, at: (3, 0)), (kind: Boulder, at: (2, 0))]"#,
        );
        game.step();
        assert_eq!(game.resource::<Roster>().hazards().len(), 1);
    }

    #[test]
    fn it_strikes_where_it_stood_before_rolling() {
        let mut game = game(
            r#"map: ["     E"], cast: [(kind: Timmy, at: (0, 0))], hazards: [(kind: RollingFireball, at: (3, 0))]"#,
        );
        assert_eq!([(); 2].map(|()| hits(&step(&mut game))), [vec![], vec![(0, 4)]]);
    }
}

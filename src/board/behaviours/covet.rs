//! The Covet gait: like Wary, but toward whatever there is to pick up.

use bevy::{platform::collections::HashSet, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    board::{CurrentLevel, Who, actor::Step, effects::take, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Placement, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Covet",
    slot: Slot::Gait(Decider::Board),
    about: "Heads for whatever it can pick up, unless that way is hotter.",
    component: |_| ComponentValue::new(Covet),
    component_types: &[ComponentType::public::<Covet>("Covet")],
    systems: || vec![TurnPhase::Choose.runs(head_for_finds)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Covet;

fn head_for_finds(
    mut misers: Query<(&Who, &Cell, &mut Step), With<Covet>>,
    hazards: Query<&Placement>,
    level: Res<CurrentLevel>,
    mut surroundings: Surroundings,
) {
    if misers.is_empty() {
        return;
    }
    surroundings.meter().add(hazards.iter().len());
    let is_a_find = |placed: &&Placement| level.pieces[placed.hazard].conduct.has_effect(&take::EFFECT.term);
    let finds: HashSet<_> = hazards.iter().filter(is_a_find).map(|find| find.cell).collect();
    for (&who, &cell, mut step) in &mut misers {
        *step = match surroundings.nearest_row_ahead(who, cell, |ahead| finds.contains(&ahead)) {
            Some(row) => surroundings.advance_toward(who, cell, row, "something lies that way"),
            None => surroundings.advance_toward(who, cell, cell.y, "it sees nothing to pick up"),
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_heads_for_the_nearest_find_that_it_can_come_to() {
        let finds = "(kind: Tonic, at: (1, 0)), (kind: Tonic, at: (3, 4)), (kind: Tonic, at: (4, 0))";
        assert_eq!(walk("Covet", finds), [(1, 3), (2, 4), (3, 4), (4, 4)]);
    }

    #[test]
    fn heat_outweighs_a_find() {
        assert_eq!(walk("Covet", "(kind: Tonic, at: (1, 3)), (kind: Ember, at: (1, 3))"), [(1, 2)]);
    }
}

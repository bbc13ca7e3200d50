//! A hero who ends a step on a treasure takes it. The game counts how many have been taken.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{News, Progress, Who, hazards::HazardCommands, rules::TurnPhase},
    pieces::{Behaviour, ComponentType, ComponentValue, Placement, Slot},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Treasure",
    slot: Slot::Hazard,
    parameters: &[],
    about: "A hero who steps on it wins one more reward after the hall.",
    component: |_| ComponentValue::new(Treasure),
    component_types: &[ComponentType::public::<Treasure>()],
    systems: || vec![TurnPhase::Act.runs(take_treasure)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Treasure;

fn take_treasure(
    treasures: Query<&Placement, With<Treasure>>,
    heroes: Query<&Who>,
    mut params: ParamSet<(HazardCommands, ResMut<Progress>)>,
) {
    let found = params.p0().under_heroes(|entity| treasures.get(entity).ok().copied());
    for (entity, finder) in found {
        let (Ok(&placement), Ok(&who)) = (treasures.get(entity), heroes.get(finder)) else { continue };
        let mut hazards = params.p0();
        hazards.despawn(entity, placement);
        hazards.board.news.write(News::Found { who, placement, healed: 0 });
        params.p1().treasures += 1;
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_chest_is_taken_once_and_only_by_a_hero() {
        let mut game = game(
            r#"map: ["      E", "*******", "       "],
               cast: [(kind: Timmy, at: (1, 0)), (kind: Harold, at: (0, 0)), (kind: Troll, at: (6, 2))],
               define: (hazards: [(name: Box, shape: ["0"], behaviours: [Treasure])]),
               hazards: [(kind: Box, at: (2, 0)), (kind: Box, at: (5, 2))]"#,
        );
        game.finish();
        assert_eq!(game.resource::<Progress>().treasures, 1);
    }
}

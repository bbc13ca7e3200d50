//! A hero who ends a step on a hazard that heals takes it, and gets some health back.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Health, News, Who, hazards::HazardCommands, rules::TurnPhase},
    pieces::{Behaviour, ComponentType, ComponentValue, Parameter, Placement, Slot},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Heals",
    slot: Slot::Hazard,
    parameters: &[Parameter::Number(1..=999)],
    about: "A hero who steps on it gets {number} health back.",
    component: |birth| ComponentValue::new(Heals(birth.arguments.number as i32)),
    component_types: &[ComponentType::public::<Heals>()],
    systems: || vec![TurnPhase::Act.runs(heal)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Heals(i32);

fn heal(
    potions: Query<(&Placement, &Heals)>,
    mut heroes: Query<(&Who, &mut Health)>,
    mut hazards: HazardCommands,
) {
    for (entity, finder) in hazards.under_heroes(|entity| Some(*potions.get(entity).ok()?.0)) {
        let Ok((&placement, &Heals(amount))) = potions.get(entity) else { continue };
        let Ok((&who, mut health)) = heroes.get_mut(finder) else { continue };
        let healed = amount.min(health.full - health.now);
        health.now += healed;
        hazards.despawn(entity, placement);
        hazards.board.news.write(News::Found { who, placement, healed });
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_potion_heals_one_hero_once_and_never_past_full_health() {
        let mut game = game(
            r#"map: ["         E"], cast: [(kind: Timmy, at: (1, 0)), (kind: Harold, at: (0, 0))],
               define: (hazards: [(name: Tonic, shape: ["0"], behaviours: [Heals(4)])]),
               hazards: [(kind: Ember, at: (2, 0)), (kind: Tonic, at: (3, 0))]"#,
        );
        for _ in 0..3 {
            game.step();
        }
        assert_eq!(healths(&game), [15, 14]);
    }
}

//! The Guard gait: no steps at all.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Who, actor::Step, walking::Surroundings},
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Guard",
    slot: Slot::Gait(Decider::Board),
    about: "Never leaves its post, however hot it gets.",
    component: |_| ComponentValue::new(Guard),
    component_types: &[ComponentType::public::<Guard>("Guard")],
    systems: || vec![TurnPhase::Choose.runs(stand_guard)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Guard;

fn stand_guard(mut guards: Query<(&Who, &mut Step), With<Guard>>, mut surroundings: Surroundings) {
    for (&who, mut step) in &mut guards {
        *step = surroundings.decide(who, Step::Stay, "it stands guard");
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_burns_where_it_stands_even_at_the_west_edge() {
        let mut game = game(
            r#"map: ["    *E"], hazards: [(kind: Fireball, at: (0, 0))],
               cast: [(kind: Sentinel, at: (0, 0), health: 9), (kind: Timmy, at: (3, 0))]"#,
        );
        game.step();
        game.step();
        assert_eq!((places(&game)[0], healths(&game)[0]), ((0, 0), 1));
    }
}

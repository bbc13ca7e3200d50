//! Whoever ends a turn in the reach of a hazard that freezes loses the next step. That happens once, until
//! they have been out of all such hazards.

use bevy::{platform::collections::HashSet, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Cause, Hit, Meter, News, Who, actor::Step, hazards::HazardCommands, walking::Surroundings},
    grid::Cell,
    pieces::{Behaviour, ComponentType, ComponentValue, Placement, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Freezes",
    slot: Slot::Hazard,
    about: "Whoever steps into it loses a step, once.",
    component: |_| ComponentValue::new(Freezes),
    component_types: &[ComponentType::public::<Freezes>("Freezes"), ComponentType::public::<Chill>("Chill")],
    systems: || vec![TurnPhase::Hinder.runs(hold_the_frozen), TurnPhase::Grip.runs(freeze)],
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Freezes;

/// An actor has this for as long as it is in the frost.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chill {
    /// It will lose its next step.
    Frozen,
    /// It has lost a step already.
    Thawed,
}

fn hold_the_frozen(mut actors: Query<(&Who, &mut Chill, &mut Step)>, mut surroundings: Surroundings) {
    for (&who, mut chill, mut step) in actors.iter_mut().filter(|(_, chill, _)| **chill == Chill::Frozen) {
        *step = surroundings.decide(who, Step::Stay, "the frost has cost it this step");
        *chill = Chill::Thawed;
    }
}

fn freeze(
    frosts: Query<&Placement, With<Freezes>>,
    actors: Query<(Entity, &Who, Has<Chill>), With<Cell>>,
    mut hazards: HazardCommands,
    mut commands: Commands,
) {
    let mut covered_cells = HashSet::new();
    let mut hits = Vec::new();
    let mut caught_actors = HashSet::new();
    for &placement in frosts.iter_many(hazards.roster().hazards()) {
        let reach = hazards.level.pieces.reach(placement, &hazards.terrain).map(|touch| touch.cell);
        for cell in reach.filter(|&cell| covered_cells.insert(cell)) {
            let occupants = hazards.roster().occupants(cell).map(|(_, actor)| actor);
            for (actor, &target, is_chilled) in actors.iter_many(occupants) {
                caught_actors.insert(actor);
                if !is_chilled {
                    commands.entity(actor).try_insert(Chill::Frozen);
                    hits.push(Hit { target, by: Cause::Hazard(placement.hazard), damage: 0, cell });
                }
            }
        }
    }
    for (actor, ..) in
        actors.iter().filter(|(actor, _, is_chilled)| *is_chilled && !caught_actors.contains(actor))
    {
        commands.entity(actor).try_remove::<Chill>();
    }
    hazards.roster().meter.add(Meter::STEP * (covered_cells.len() + caught_actors.len()));
    for hit in hits {
        hazards.board.news.write(News::Hit(hit));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn each_patch_of_frost_costs_one_step_and_no_health() {
        let mut game = game(
            r#"map: ["         E"], cast: [(kind: Timmy, at: (0, 0))],
               hazards: [(kind: Frost, at: (2, 0)), (kind: Frost, at: (3, 0)), (kind: Frost, at: (7, 0))]"#,
        );
        let columns = [(); 10].map(|()| {
            game.step();
            places(&game)[0].0
        });
        assert_eq!((columns, healths(&game)), ([1, 1, 2, 3, 4, 5, 6, 6, 7, 8], vec![15]));
    }
}

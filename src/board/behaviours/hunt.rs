//! The Hunt gait: one step in any of eight directions, along the cheapest way to the nearest foe.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Meter, Who, actor::Step, rules::TurnPhase, walking::Surroundings},
    grid::{Cell, Grid},
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Side, Slot},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Hunt",
    slot: Slot::Gait(Decider::Board),
    about: "Hunts the nearest foe, going round walls and heat.",
    component: |_| ComponentValue::new(Hunt),
    component_types: &[ComponentType::public::<Hunt>()],
    systems: || vec![TurnPhase::Choose.runs(hunt)],
};

/// A step costs this much on a cold cell. Each point of heat adds as much as another step.
const STEP_COST: i32 = 2;
/// These are the steps as columns forward and rows down. Among equally cheap ones, the first is taken.
const STEPS: [(i32, i32); 8] = [(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)];

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hunt;

fn hunt(
    mut hunters: Query<(&Who, &Cell, &mut Step), With<Hunt>>,
    everyone: Query<(&Who, &Cell)>,
    mut surroundings: Surroundings,
) {
    // One search from all of a side's foes serves all of its hunters.
    let mut costs_by_side = [None, None];
    for (&who, &cell, mut step) in &mut hunters {
        let (costs, cold_costs) = costs_by_side[who.side as usize].get_or_insert_with(|| {
            let foes = || everyone.iter().filter(|(other, _)| other.side != who.side).map(|(_, &cell)| cell);
            let cold_costs =
                surroundings.is_swerving_heard().then(|| costs_to(foes(), who.side, |_| 0, &surroundings));
            (costs_to(foes(), who.side, |cell| surroundings.heat(cell), &surroundings), cold_costs)
        });
        let around = STEPS.map(|(forward, down)| cell + Cell::new(forward * who.side.forward(), down));
        let cheapest = |costs: &Grid<Option<i64>>| {
            around.into_iter().filter(|&next| costs.at(next).is_some()).min_by_key(|&next| costs[next])
        };
        *step = match cheapest(costs) {
            _ if !surroundings.crowd(who.side.foe(), cell).is_empty() => {
                surroundings.decide(who, Step::Stay, "it has caught its prey")
            }
            None => surroundings.decide(who, Step::Stay, "it has no way to a foe"),
            Some(next) => {
                let weighed = around.into_iter().filter(|&next| costs.at(next).is_some());
                let if_cold = cold_costs.as_ref().and_then(cheapest).unwrap_or(next);
                surroundings.decide_among(
                    who,
                    weighed,
                    [next, if_cold],
                    "that begins the cheapest way to a foe",
                )
            }
        };
    }
}

/// Returns, for each cell that is open to that side, what it costs to step there and go on to a goal.
fn costs_to(
    goals: impl Iterator<Item = Cell>,
    side: Side,
    heat: impl Fn(Cell) -> i32,
    surroundings: &Surroundings,
) -> Grid<Option<i64>> {
    let mut costs = Grid::over(surroundings.area(), None);
    let mut frontier = BinaryHeap::new();
    let mut visited = 0;
    let mut offer = |cell: Cell, onward: i64, frontier: &mut BinaryHeap<_>| {
        // A cell costs the same from every side, so the first offer is the cheapest.
        if surroundings.is_open(cell, side) && costs[cell].is_none() {
            let cost = onward + i64::from((STEP_COST * (1 + heat(cell))).max(1));
            costs[cell] = Some(cost);
            frontier.push(Reverse((cost, cell)));
        }
    };
    for goal in goals {
        offer(goal, 0, &mut frontier);
    }
    while let Some(Reverse((cost, cell))) = frontier.pop() {
        visited += 1;
        for (x, y) in STEPS {
            offer(cell + Cell::new(x, y), cost, &mut frontier);
        }
    }
    surroundings.meter().add(Meter::PATH * visited);
    surroundings.meter().add_scan(costs.cell_count());
    costs
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    /// Returns the Hound's cell after each turn, as it hunts a Timmy who stands at (0, 1).
    fn chase<const TURNS: usize>(map: &str, hazards: &str) -> [(i32, i32); TURNS] {
        let mut game = game(&format!(
            "map: {map}, hazards: [{hazards}],
             cast: [(kind: Timmy, at: (0, 1), gait: Guard, strength: 0), (kind: Hound, at: (3, 1))]"
        ));
        [(); TURNS].map(|()| {
            game.step();
            places(&game)[1]
        })
    }

    #[test]
    fn it_turns_back_to_get_round_a_wall_and_stays_with_its_prey() {
        let map = r#"["  **  E", "  *   ", "  *** ", "      "]"#;
        assert_eq!(chase(map, ""), [(4, 1), (5, 2), (4, 3), (3, 3), (2, 3), (1, 2), (0, 1), (0, 1)]);
    }

    #[test]
    fn it_goes_round_heat_unless_that_is_the_longer_way() {
        let ember = "(kind: Ember, at: (2, 1))";
        assert_eq!(chase(r#"["    E", "     "]"#, ember), [(2, 0)]);
        assert_eq!(chase(r#"["  * E", "     ", "  *  ", "  *  ", "     "]"#, ember), [(2, 1)]);
    }

    #[test]
    fn it_waits_when_there_is_no_way() {
        assert_eq!(chase(r#"["  * E", "     "]"#, "(kind: Boulder, at: (2, 1))"), [(3, 1)]);
    }
}

//! The Hunt gait: one step in any of eight directions, along the cheapest way to the nearest foe.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Meter, Who, actor::Step, walking::Surroundings},
    grid::{Cell, Grid},
    pieces::{Behaviour, ComponentType, ComponentValue, Decider, Side, Slot, TurnPhase},
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Hunt",
    slot: Slot::Gait(Decider::Board),
    about: "Hunts the nearest foe, going round walls and heat.",
    component: |_| ComponentValue::new(Hunt),
    component_types: &[ComponentType::public::<Hunt>("Hunt")],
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
    mut searches: Local<[PathSearch; 2]>,
) {
    let [warm, cold] = &mut *searches;
    for side in [Side::Heroes, Side::Monsters] {
        let has_caught = |cell| !surroundings.crowd(side.foe(), cell).is_empty();
        let own = || hunters.iter().filter(|(who, ..)| who.side == side).map(|(_, &cell, _)| cell);
        let seeking = || own().filter(|&cell| !has_caught(cell));
        let foes = || everyone.iter().filter(|(who, _)| who.side != side).map(|(_, &cell)| cell);
        // One search from all of a side's foes serves all of its hunters.
        if seeking().next().is_some() {
            warm.run(foes(), seeking(), side, |cell| surroundings.heat(cell), &surroundings);
            if surroundings.is_swerving_heard() {
                cold.run(foes(), seeking(), side, |_| 0, &surroundings);
            }
        }
        for (&who, &cell, mut step) in hunters.iter_mut().filter(|(who, ..)| who.side == side) {
            let cold = surroundings.is_swerving_heard().then_some(&*cold);
            *step = choose(who, cell, warm, cold, &mut surroundings);
        }
    }
}

fn choose(
    who: Who,
    cell: Cell,
    warm: &PathSearch,
    cold: Option<&PathSearch>,
    surroundings: &mut Surroundings,
) -> Step {
    if !surroundings.crowd(who.side.foe(), cell).is_empty() {
        return surroundings.decide(who, Step::Stay, "it has caught its prey");
    }
    let around = STEPS.map(|(forward, down)| cell + Cell::new(forward * who.side.forward(), down));
    let Some(next) = warm.cheapest(around) else {
        return surroundings.decide(who, Step::Stay, "it has no way to a foe");
    };
    let if_cold = cold.and_then(|cold| cold.cheapest(around)).unwrap_or(next);
    let weighed = around.map(|next| surroundings.is_open(next, who.side).then_some(next));
    surroundings.decide_among(
        who,
        weighed.into_iter().flatten(),
        [next, if_cold],
        "that begins the cheapest way to a foe",
    )
}

/// Dijkstra's search, outward from the foes. It keeps its memory from turn to turn.
#[derive(Default)]
struct PathSearch {
    cells: Grid<SearchedCell>,
    frontier: BinaryHeap<Reverse<(i64, Cell)>>,
}

#[derive(Clone, Copy, Default)]
struct SearchedCell {
    /// What it costs to step here and go on to a foe. It is 0 until the search has come here, and if it is closed.
    cost: i64,
    is_reached: bool,
    /// Whether a hunter stands here whose cheapest step is not yet known.
    is_waiting: bool,
}

impl PathSearch {
    /// Searches until it has come next to every hunter.
    fn run(
        &mut self,
        foes: impl Iterator<Item = Cell>,
        hunters: impl Iterator<Item = Cell>,
        side: Side,
        heat: impl Fn(Cell) -> i32,
        surroundings: &Surroundings,
    ) {
        self.cells.reset(surroundings.area(), default());
        self.frontier.clear();
        let mut waiting = 0;
        for cell in hunters {
            waiting += usize::from(!std::mem::replace(&mut self.cells[cell].is_waiting, true));
        }
        // A cell costs the same from every side, so the first offer is the cheapest.
        let offer = |searched: &mut SearchedCell, cell: Cell, onward: i64, frontier: &mut BinaryHeap<_>| {
            if !std::mem::replace(&mut searched.is_reached, true) && surroundings.is_open(cell, side) {
                searched.cost = onward + i64::from((STEP_COST * (1 + heat(cell))).max(1));
                frontier.push(Reverse((searched.cost, cell)));
            }
        };
        for cell in foes {
            offer(&mut self.cells[cell], cell, 0, &mut self.frontier);
        }
        let mut visited = 0;
        while waiting > 0
            && let Some(Reverse((cost, cell))) = self.frontier.pop()
        {
            visited += 1;
            for (x, y) in STEPS {
                let next = cell + Cell::new(x, y);
                if let Some(searched) = self.cells.get_mut(next) {
                    waiting -= usize::from(std::mem::take(&mut searched.is_waiting));
                    offer(searched, next, cost, &mut self.frontier);
                }
            }
        }
        surroundings.meter().add(Meter::PATH * visited);
        surroundings.meter().add_scan(self.cells.cell_count());
    }

    /// Returns the first of these cells from which the way is cheapest.
    fn cheapest(&self, cells: [Cell; 8]) -> Option<Cell> {
        cells
            .into_iter()
            .filter(|&cell| self.cells.at(cell).cost > 0)
            .min_by_key(|&cell| self.cells[cell].cost)
    }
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

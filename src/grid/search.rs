//! Breadth-first search, and the questions about a grid that it answers.

use super::{Area, Cell, Grid, Heading};

/// Appends to `found` each state that can be reached from `starts`, the nearest first.
///
/// `next` lists the states that are one step on from a state. `claim` is offered each state with its number
/// of steps, and returns whether to accept it. It must accept no state twice.
///
/// The list is the caller's, so that many small searches can share one allocation.
pub fn breadth_first<S: Copy, N: IntoIterator<Item = S>>(
    found: &mut Vec<S>,
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> N,
    mut claim: impl FnMut(S, u32) -> bool,
) {
    let mut expanded = found.len();
    found.extend(starts.into_iter().filter(|&start| claim(start, 0)));
    let mut steps = 0;
    while expanded < found.len() {
        let frontier = expanded..found.len();
        expanded = found.len();
        steps += 1;
        for index in frontier {
            for state in next(found[index]) {
                if claim(state, steps) {
                    found.push(state);
                }
            }
        }
    }
}

/// Counts the steps from `start` to each cell of `area`, going side to side over open cells.
///
/// This is also a flood fill: the cells that have a count are those joined to `start`. If `start` is not
/// open, no cell has one. `is_open` is asked only about cells of the area.
pub fn steps_from(area: Area, start: Cell, is_open: impl Fn(Cell) -> bool) -> Grid<Option<u32>> {
    let mut counts = Grid::over(area, None);
    breadth_first(&mut Vec::new(), [start], Cell::neighbours, |cell, steps| {
        let is_new = counts.get(cell) == Some(&None) && is_open(cell);
        if is_new {
            counts[cell] = Some(steps);
        }
        is_new
    });
    counts
}

/// The fewest moves to the nearest of some goals from each cell and heading. A move is a step forward or a
/// quarter turn.
pub struct MoveCounts(Grid<[Option<u16>; 4]>);

impl MoveCounts {
    /// Searches backwards from the goals. `can_step(from, to)` says whether that step can be taken.
    pub fn to(
        area: Area,
        goals: impl IntoIterator<Item = Cell>,
        can_step: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut counts = Grid::over(area, [None; 4]);
        let arrivals = goals.into_iter().flat_map(|goal| Heading::ALL.map(|heading| (goal, heading)));
        let one_move_earlier = |(cell, heading): (Cell, Heading)| {
            let behind = cell.step(heading.about());
            // A step that cannot be taken leads to this same state, which is not accepted twice.
            let before_step = if can_step(behind, cell) { behind } else { cell };
            [(before_step, heading), (cell, heading.left()), (cell, heading.right())]
        };
        breadth_first(&mut Vec::new(), arrivals, one_move_earlier, |(cell, heading), moves| {
            match counts.get_mut(cell).map(|by_heading| &mut by_heading[heading as usize]) {
                Some(count @ None) => {
                    *count = Some(moves.try_into().unwrap_or(u16::MAX));
                    true
                }
                _ => false,
            }
        });
        Self(counts)
    }

    /// Returns `None` if no goal can be reached from there.
    pub fn get(&self, cell: Cell, heading: Heading) -> Option<u16> {
        self.0.get(cell)?[heading as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Area = Area { min: Cell::new(0, 0), max: Cell::new(2, 1) };
    const PILLAR: Cell = Cell::new(1, 0);

    #[test]
    fn steps_go_round_a_closed_cell_and_stay_in_the_area() {
        let counts = steps_from(ROOM, ROOM.min, |cell| cell != PILLAR);
        let counts: Vec<_> = counts.iter().map(|(_, &steps)| steps).collect();
        assert_eq!(counts, [Some(0), None, Some(4), Some(1), Some(2), Some(3)]);
    }

    #[test]
    fn nothing_is_reached_from_a_closed_cell_or_from_outside() {
        for start in [PILLAR, Cell::new(-1, 0)] {
            assert!(steps_from(ROOM, start, |cell| cell != PILLAR).iter().all(|(_, steps)| steps.is_none()));
        }
    }

    #[test]
    fn a_turn_counts_as_a_move_and_a_step_may_go_one_way_only() {
        let goal = Cell::new(1, 0);
        let moves = MoveCounts::to(ROOM, [goal], |from, to| to.x >= from.x);
        let from_the_west = Heading::ALL.map(|heading| moves.get(Cell::new(0, 0), heading));
        assert_eq!(from_the_west, [2, 1, 2, 3].map(Some));
        assert_eq!(moves.get(Cell::new(2, 0), Heading::West), None);
    }
}

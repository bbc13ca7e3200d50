//! The cells that a line or a fill covers.

use crate::grid::{Area, Cell, steps_from};

pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.distance(to).max(1);
    let span = to - from;
    let rounded_part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Cell::new(rounded_part(span.x, step), rounded_part(span.y, step)))
}

/// Every cell that is of the same kind as the first and is joined to it, side to side.
pub(super) fn flood<T: PartialEq>(area: Area, first: Cell, kind: impl Fn(Cell) -> T) -> Vec<Cell> {
    let steps = steps_from(area, first, |cell| kind(cell) == kind(first));
    area.cells().filter(|&cell| steps[cell].is_some()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_gaps_and_a_fill_does_not_leak_through_it() {
        let wall: Vec<_> = line(Cell::new(4, 0), Cell::new(0, 2)).collect();
        assert_eq!(wall, [(4, 0), (3, 1), (2, 1), (1, 2), (0, 2)].map(|(x, y)| Cell::new(x, y)));
        let room = Area::between(Cell::new(0, 0), Cell::new(4, 2));
        assert_eq!(flood(room, Cell::new(0, 0), |cell| wall.contains(&cell)).len(), 6);
    }
}

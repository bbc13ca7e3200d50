//! The cells that a line or a fill covers.

use crate::grid::{Area, Cell, Grid};

pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (steps, span) = (from.distance(to).max(1), to - from);
    let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Cell::new(part(span.x, step), part(span.y, step)))
}

/// Every cell that is like the first and joined to it, side to side.
pub fn flood<T: PartialEq>(area: Area, first: Cell, kind: impl Fn(Cell) -> T) -> Vec<Cell> {
    let (mut met, mut waiting, mut cells) = (Grid::over(area, false), vec![first], Vec::new());
    while let Some(cell) = waiting.pop() {
        if met.get(cell) == Some(&false) && kind(cell) == kind(first) {
            met[cell] = true;
            cells.push(cell);
            waiting.extend(cell.neighbours());
        }
    }
    cells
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

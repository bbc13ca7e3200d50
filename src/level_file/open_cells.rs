//! Whether a rectangle of the map has a cell to stand on, however large the rectangle is.

use crate::{
    grid::{Area, Cell, Grid},
    pieces::{Map, Side},
};

/// A summed-area table for each side. A level may ask about thousands of rectangles of a whole map.
pub(super) struct OpenCells<'a> {
    pub map: &'a Map,
    /// For each side, this counts the open cells in the rectangle from the top left to each cell.
    sums: [Grid<i32>; 2],
}

impl<'a> OpenCells<'a> {
    pub fn new(map: &'a Map) -> Self {
        let table = |side| {
            let mut sums = Grid::over(map.area(), 0);
            for (cell, tile) in map.iter() {
                sums[cell] = i32::from(tile.is_open_to(side)) + sum_outside(&sums, cell.around(0));
            }
            sums
        };
        Self { map, sums: [Side::Heroes, Side::Monsters].map(table) }
    }

    /// Whether the area has a cell that is open to that side. The area must be on the map.
    pub fn any_in(&self, area: Area, side: Side) -> bool {
        let sums = &self.sums[side as usize];
        sums[area.max] > sum_outside(sums, area)
    }
}

/// Returns the part of the sum at the area's bottom right that lies above the area or to its left.
fn sum_outside(sums: &Grid<i32>, Area { min, max }: Area) -> i32 {
    let (left, above) = (min.x - 1, min.y - 1);
    sums.at(Cell::new(left, max.y)) + sums.at(Cell::new(max.x, above)) - sums.at(Cell::new(left, above))
}

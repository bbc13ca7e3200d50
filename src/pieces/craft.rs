//! Saucer Shoot's field, and the cells that each thing on it covers.
//!
//! A thing's position is its middle cell, rounded up and to the left.

use std::ops::RangeInclusive;

use crate::grid::{Area, Cell};

pub const TICKS_A_SECOND: u32 = 30;
pub const FIELD: Area = Area { min: Cell::new(0, 0), max: Cell::new(79, 23) };
pub const SHIP_ROWS: RangeInclusive<i32> = 4..=22;
/// A saucer fits on the field on any of these rows.
pub const SAUCER_ROWS: RangeInclusive<i32> = 0..=22;

pub fn ship(at: Cell) -> Area {
    covered(at, 4, 3)
}

pub fn saucer(at: Cell) -> Area {
    covered(at, 6, 2)
}

pub fn boss(at: Cell) -> Area {
    covered(at, 12, 4)
}

pub fn bullet(at: Cell) -> Area {
    covered(at, 2, 1)
}

pub fn covered(at: Cell, width: i32, height: i32) -> Area {
    let min = at - Cell::new((width - 1) / 2, (height - 1) / 2);
    Area { min, max: min + Cell::new(width - 1, height - 1) }
}

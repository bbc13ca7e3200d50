//! Variety that depends on the place alone, so that a map looks the same each time it is painted.

use bevy::prelude::*;

use crate::grid::Cell;

/// `salt` keeps one use of a cell's number unlike another.
pub fn hash(cell: Cell, salt: u32) -> u32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77) ^ (salt << 8);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8
}

/// Returns a value from 0 to 1, which varies in blotches about `size` pixels across.
pub fn blotches(point: IVec2, size: i32) -> f32 {
    let along = point.rem_euclid(IVec2::splat(size)).as_vec2() / size as f32;
    let first = point.div_euclid(IVec2::splat(size));
    blend(Cell::new(first.x, first.y), along, |cell| (hash(cell, size as u32) % 256) as f32 / 255.0)
}

/// A value between those of `first` and of its neighbours to the east and south.
pub fn blend(first: Cell, along: Vec2, value: impl Fn(Cell) -> f32) -> f32 {
    let row = |y| value(first + Cell::new(0, y)).lerp(value(first + Cell::new(1, y)), along.x);
    row(0).lerp(row(1), along.y)
}

/// Rounds to one of a few bands, with a chequered seam between them, as a pixel artist would.
pub fn banded(value: f32, bands: f32, point: IVec2) -> f32 {
    let nudge = if (point.x + point.y) % 2 == 0 { 0.1 } else { -0.1 };
    (value * bands + nudge).round() / bands
}

//! A Saucer Shoot level: a raid of saucers, wave by wave. Its defaults are those of the original.

use std::{num::NonZeroU8, ops::RangeInclusive};

use strum::VariantArray;

use crate::{
    grid::{Area, Cell},
    pieces::{
        Dice,
        craft::{FIELD, SAUCER_ROWS},
    },
};

pub const SHIP_COLUMNS: RangeInclusive<i32> = 1..=60;
/// Saucers enter in these columns, of which the first is just out of sight.
pub const ENTRY_COLUMNS: RangeInclusive<i32> = 82..=1_000;

/// A valid Saucer Shoot level. Times are in ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Raid {
    pub name: String,
    pub story: Option<String>,
    pub ships: [Cell; 2],
    pub stars: Vec<Cell>,
    pub waves: Vec<Wave>,
    /// No saucer enters while this many are about.
    pub most: usize,
    pub reload: u16,
    pub nukes: u8,
    pub mortal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub count: usize,
    pub after: u32,
    /// It comes again at this interval, unless that is 0.
    pub every: u32,
    pub entry: Area,
    /// The number of ticks that a saucer takes to fly one column.
    pub pace: NonZeroU8,
    /// The number of rows that a saucer sways up and down.
    pub sway: u8,
    pub replaced: bool,
    pub escapes: Escape,
}

/// What becomes of a saucer that gets past the ships.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Escape {
    Multiply,
    Return,
    Leave,
}

impl Default for Raid {
    fn default() -> Self {
        Self {
            name: String::new(),
            story: None,
            ships: [Cell::new(7, 5), Cell::new(7, 19)],
            stars: scatter(16),
            waves: vec![Wave::default()],
            most: 200,
            reload: 30,
            nukes: 1,
            mortal: true,
        }
    }
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            count: 16,
            after: 0,
            every: 0,
            entry: Area::between(Cell::new(83, *SAUCER_ROWS.start()), Cell::new(162, *SAUCER_ROWS.end())),
            pace: NonZeroU8::new(4).expect("it is not zero"),
            sway: 0,
            replaced: true,
            escapes: Escape::Multiply,
        }
    }
}

/// Stars are scenery, so a level has the same ones on any seed.
pub fn scatter(count: usize) -> Vec<Cell> {
    let mut dice = Dice::new(0);
    (0..count).map(|_| dice.cell_in(FIELD)).collect()
}

//! A Saucer Shoot level: a raid of saucers, wave by wave. Its defaults are those of the original.

use std::{num::NonZeroU8, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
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

pub const MOST_NUKES: u8 = 9;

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
    pub hearts: u8,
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
    pub health: u8,
    pub shield: Shield,
    /// The ticks between a saucer's shots. With 0 it has no gun.
    pub shoots: u32,
    pub dives: bool,
    /// A saucer stops at this column, and stays until it is killed.
    pub holds: Option<u8>,
    pub drops: Option<Loot>,
    /// A boss is twice as large, shoots at both ships at once, and outlives a nuke.
    pub is_boss: bool,
}

/// Whose bullets get through to a saucer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
pub enum Shield {
    None,
    Blue,
    Gold,
    /// It changes colour with each wound, so the ships must take turns.
    Turns,
}

/// What a pick-up holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
pub enum Loot {
    Fireball,
    ArrowWall,
    Nuke,
    Heart,
}

/// What becomes of a saucer that gets past the ships.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Escape {
    Multiply,
    Return,
    Leave,
}

impl Raid {
    /// Returns the tick on which the last wave comes. An endless raid has none, and cannot be won.
    pub fn last_wave(&self) -> Option<u32> {
        let is_endless = |wave: &Wave| wave.every > 0 || (wave.replaced && wave.escapes != Escape::Leave);
        self.waves.iter().map(|wave| wave.after).max().filter(|_| !self.waves.iter().any(is_endless))
    }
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
            hearts: 1,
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
            health: 1,
            shield: Shield::None,
            shoots: 0,
            dives: false,
            holds: None,
            drops: None,
            is_boss: false,
        }
    }
}

/// Stars are scenery, so a level has the same ones on any seed.
pub fn scatter(count: usize) -> Vec<Cell> {
    let mut dice = Dice::new(0);
    (0..count).map(|_| dice.cell_in(FIELD)).collect()
}

//! The most that a level may ask for. `docs/levels.md` states the same numbers.

pub const FILE_BYTES: u64 = 2 << 20;
pub const MAP_SIDE: usize = 256;
/// A `.in` map may have this many cells to a side, as in the original Bounty engine.
pub const BOUNTY_SIDE: usize = 80;
/// Any one list may have this many entries.
pub const LIST: usize = 2_000;
/// A level may have only this many explorers, since each keeps a map of its own and plans on it.
pub const EXPLORERS: usize = 8;
/// Spawners wait while this many actors are on the board.
pub const ACTORS: usize = 10_000;
/// Health, strength, armour and turns may each be this large.
pub const NUMBER: u32 = 1_000_000;
/// A name, story or hint may have this many characters.
pub const TEXT: usize = 500;
pub const ARENA_SIDE: i32 = 32;
/// Brackets may be nested this deep. A level needs four, and ron reads a text once more for each.
pub const NESTING: usize = 8;

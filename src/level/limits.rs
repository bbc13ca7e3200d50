//! The most that a level may ask for. `docs/levels.md` states the same numbers.

pub const FILE_BYTES: u64 = 2 << 20;
pub const MAP_SIDE: usize = 256;
/// The original Bounty engine's.
pub const BOUNTY_SIDE: usize = 80;
/// Entries in any one list.
pub const LIST: usize = 2_000;
/// Each keeps a map of its own and plans on it.
pub const EXPLORERS: usize = 8;
/// Spawners wait while this many actors are on the board.
pub const ACTORS: usize = 10_000;
/// Health, strength, armour and turns.
pub const NUMBER: u32 = 1_000_000;
/// Characters in a name, story or hint.
pub const TEXT: usize = 500;
pub const ARENA_SIDE: i32 = 32;
/// Brackets within brackets. A level needs four, and ron reads a text once more for each.
pub const NESTING: usize = 8;

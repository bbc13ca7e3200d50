//! The most that a level may ask for. `docs/levels.md` states the same numbers.

pub const FILE_BYTES: u64 = 2 << 20;
/// A code may hold this much when it is unpacked.
pub const CODE_BYTES: u64 = 3 << 20;
/// A zip may be this large, and so may its levels together when they are unpacked.
pub const ZIP_BYTES: u64 = 8 << 20;
pub const ZIP_FILES: usize = 2_000;
/// A level's path within a zip may have this many characters, and lie in this many folders.
pub const ZIP_PATH: usize = 255;
pub const ZIP_DEPTH: usize = 16;
/// A zip of all that a player has may be this large, packed or unpacked, and hold this many files.
pub const BACKUP_BYTES: u64 = 64 << 20;
pub const BACKUP_FILES: usize = 20_000;
/// A record of a game may be this large.
pub const RECORD_BYTES: u64 = 32 << 20;
/// A game that is shared may have this many placements.
pub const PLACEMENTS: usize = 10_000;
/// It may say what the explorer does on this many turns.
pub const ACTIONS: usize = 100_000;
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
/// No hazard comes onto the board while this many are there.
pub const HAZARDS: usize = 5_000;
/// A `define` may have this many kinds, and as many hazards, relics and statuses.
pub const DEFINITIONS: usize = 150;
/// A piece's name may have this many letters.
pub const PIECE_NAME: usize = 24;
/// Each of a hazard's words for its card and for the log may have this many characters.
pub const PHRASE: usize = 60;
/// What a piece says of its own behaviours may have this many characters.
pub const ABOUT: usize = 200;
pub const SHAPE_SIDE: usize = 15;
/// A hazard may be only a mark for this many turns.
pub const DELAY: u32 = 9;
pub const SPRITE_SIDE: usize = 32;
/// A sprite may have this many frames.
pub const FRAMES: usize = 8;
/// A sound may be made of this many tones.
pub const TONES: usize = 4;
pub const ARENA_SIDE: i32 = 32;
/// Brackets may be nested this deep. A level needs six, and its triggers more. ron reads a text once more for each.
pub const NESTING: usize = 14;
/// A piece may list this many behaviours, and a list of effects may be this long.
pub const BEHAVIOURS: usize = 16;
/// A reaction answers news only if that came of a chain of fewer reactions than this.
pub const CHAIN: u32 = 16;
/// At any one moment of a turn, reactions end once they have done as much work as this many effects.
pub const EFFECTS: usize = 50_000;
/// A descent may have this many heroes, of whom a party has at most `PARTY`.
pub const HEROES: usize = 12;
pub const PARTY: usize = 3;
pub const BUILDS: usize = 12;
/// A run may begin with this many cards.
pub const DECK: usize = 40;
pub const ACTS: usize = 9;
/// An act may have this many halls of each sort, and this many rows in its route.
pub const HALLS: usize = 12;
/// A row of a route may have this many stops.
pub const LANES: usize = 3;
/// A shop may have this many offers, and a camp or an event as many as `CHOICES`.
pub const WARES: usize = 8;
pub const CHOICES: usize = 4;
/// A descent may have this many events, and this many goals.
pub const EVENTS: usize = 50;
/// A hall may last this many turns.
pub const HALL_TURNS: u32 = 60;
pub const RANKS: usize = 20;
pub const HALL_WIDTHS: std::ops::RangeInclusive<i32> = 8..=20;
/// A hall that is drawn as a level may have this many columns and rows, with its walls.
pub const DRAWN_HALL: (i32, i32) = (24, 12);
/// A hall may ask for this many monsters, to which the ranks may add.
pub const HALL_MONSTERS: usize = 24;
/// An act, a hall or a goal may list this many finds, this many props, and this many monsters in `with`.
pub const FURNITURE: usize = 12;
/// A part of a tune may have this many beats.
pub const BEATS: usize = 128;

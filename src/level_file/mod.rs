//! Level files: finding, reading, validating and editing them. `docs/levels.md` describes the formats.

mod actors;
mod board;
mod brackets;
mod descent;
mod document;
mod duel;
mod edit;
mod library;
mod map;
mod node;
mod open_cells;
mod outline;
mod pack;
mod pieces;
mod problem;
mod raid;
pub mod schema;
mod sharing;
mod source;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tokens;
mod typography;
pub mod zips;

pub use descent::{Inheritance, built_in_descent, descent_of, write_hall};
pub use document::{Document, SaveError, Saved};
pub use edit::{Axis, Edit, Relocation};
pub use library::{Library, is_a_code};
pub use node::THE_DESCENT;
pub use outline::{Outline, PathStep};
pub use pack::{
    PACK_FILE, Pack, PackFile, is_a_zip, is_level, level_files, natural_order, pack_above, read_zip,
    write_zip,
};
pub use pieces::{
    built_in_pieces, read_pieces, with_resolved, write_all_resolved, write_behaviours, write_resolved,
};
pub use problem::{Finding, LevelError};
pub use sharing::{
    CodeError, PlayedHall, RecordedGame, Shared, SharedGame, SharedPack, SharedRun, WrittenOrders, has_a_code,
};
pub use source::Source;

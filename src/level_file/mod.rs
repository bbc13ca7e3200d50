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
mod pieces;
mod problem;
mod raid;
pub mod schema;
mod source;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tokens;
mod typography;

pub use descent::{built_in_descent, descent_of};
pub use document::{Document, SaveError, Saved};
pub use edit::Edit;
pub use library::{Library, level_files};
pub use outline::{Outline, PathStep};
pub use pieces::{built_in_pieces, read_pieces};
pub use problem::{Finding, LevelError};
pub use source::Source;

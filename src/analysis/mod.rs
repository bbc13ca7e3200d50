//! Questions about a level, answered by playing it.

pub mod appraisal;
mod effort;
pub mod forecast;
pub mod hunts;
pub mod keeper;
pub mod odds;
pub mod puzzles;
pub mod raids;
pub mod reach;
pub mod solver;
mod strategy;
pub mod survey;
pub mod warnings;

pub use effort::{Effort, Monitor};
pub use strategy::Strategy;

//! The Descent: a run through generated halls, each of which is a game on the board's rules.
//!
//! A [`Run`] is a plain value. The window, the command line and the bots all play it by [`Decision`]s.

pub mod bots;
mod feats;
mod floor_plan;
mod generator;
mod hall;
mod hero;
mod rewards;
mod run;
mod saved;
mod search;
pub mod story;
#[cfg(test)]
pub mod tests;
mod worth;

pub use feats::Feat;
pub use hall::{Hall, Play, check_lesson, orders_for, read_played};
pub use hero::Hero;
pub use rewards::Reward;
pub use run::{Decision, HallRecord, Run, RunStage, RunStart};

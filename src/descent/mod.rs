//! The Descent: a run through generated halls, each of which is a game on the board's rules.
//!
//! A [`Run`] is a plain value. The window, the command line and the bots all play it by [`Decision`]s.

pub mod bots;
mod feats;
mod floor_plan;
mod generator;
mod hall;
mod hero;
mod play_out;
mod rewards;
mod run;
mod search;
mod shared;
mod stored;
pub mod story;
#[cfg(test)]
pub mod tests;
mod worth;

pub use feats::Feat;
pub use hall::{Hall, Play, PlayedTurn, check_lesson};
pub use hero::Hero;
pub use rewards::Reward;
pub use run::{Decision, HallRecord, Run, RunStage, RunStart};
pub use shared::records_of;
pub use stored::RunV1;

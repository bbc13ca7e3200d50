//! The Descent: a run down a route of stops. Most stops are generated halls, each a game on the board's rules.
//!
//! A [`Run`] is a plain value. The window, the command line and the bots all play it by [`Decision`]s.

pub mod bots;
mod generator;
mod hall;
mod ledger;
mod offers;
mod party;
mod record;
mod rewards;
mod route;
mod run;
mod score;
mod shared;
mod spelling;
mod stored;
pub mod story;
#[cfg(test)]
pub mod tests;

pub use generator::HallRequest;
pub use hall::{Feat, Hall, Outlook, Play, PlayedTurn, check_lesson, stairs_taken};
pub use ledger::{Ledger, PieceRecord};
pub use offers::Offer;
pub use party::{Hero, Party};
pub use record::HallRecord;
pub use rewards::{DeckChange, Reward};
pub use route::{Place, Route, Stop};
pub use run::{Decision, Run, RunStage};
pub use shared::records_of;
pub use stored::RunV1;

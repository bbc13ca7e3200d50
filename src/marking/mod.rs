//! Running other people's Bounty agents on maps, and saying how each did. See `docs/marking.md`.

mod class;
mod command;
mod entrant;
mod fingerprint;
mod game;
mod map;
mod report;
mod running;
mod score;
mod store;
mod trail;

pub use class::Submission;
pub use command::AgentCommand;
pub use entrant::{Entrant, Instructions};
pub use game::host;
pub use map::MarkingMap;
pub use report::{Destinations, MarkingReport, read_notes};
#[cfg(target_os = "linux")]
pub use running::InsideArgs;
pub use running::{Access, Limits, Runner, end_agents_on_a_signal, is_interrupted};
pub use score::{AgentOutcome, Score};
pub use store::{GameRecord, ResultStore, Student};

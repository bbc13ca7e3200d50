//! Running other people's Bounty agents on maps, and saying how each did. See `docs/agents.md`.

mod capture;
mod cause;
mod entrant;
mod game;
mod process;
mod report;
mod score;
mod sheet;
mod trail;

pub use entrant::{AgentCommand, Entrant};
pub use game::{MarkedGame, MarkingMap, host};
pub use process::{end_agents_on_a_signal, is_interrupted};
pub use report::MarkingReport;
pub use score::{AgentOutcome, Score};
pub use sheet::MarkSheet;

//! The Bounty protocol, from both ends, and tournaments over it. See `docs/agents.md`.

mod agent;
mod bout;
mod entrant;
mod link;
pub mod tournament;

pub use agent::{Farewell, play};
pub use bout::{Bout, Ending};
pub use link::{Link, listen};

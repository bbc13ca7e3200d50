//! The Bounty protocol, from both ends, and tournaments over it. See `docs/agents.md`.

mod agent;
mod connection;
mod game;
mod process;
pub mod tournament;

pub use agent::{AgentExit, play};
pub use connection::BountyConnection;
pub use game::{BountyEnding, BountyGame};

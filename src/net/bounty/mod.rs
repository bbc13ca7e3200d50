//! The Bounty protocol, from both ends. See `docs/agents.md`.

mod agent;
mod connection;
mod game;

pub use agent::{AgentExit, explorer_moves, play};
pub use connection::BountyConnection;
pub use game::{BountyEnding, BountyGame};

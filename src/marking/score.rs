//! The result of one game, as a row of the CSV or a line of JSON.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AgentOutcome {
    Won,
    Died,
    OutOfMoves,
    OutOfTime,
    Quit,
}

/// Why an agent stopped playing before its game was over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Failure {
    Crashed,
    GaveUp,
    /// It never connected.
    NeverStarted,
}

/// A move is named by how many had been made, that one included.
#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    pub agent: String,
    pub map: String,
    pub outcome: AgentOutcome,
    pub moves: usize,
    /// This says in words why the agent lost, and is empty if it won.
    pub reason: String,
    /// This has one letter for each move, with `?` for any byte that is no action.
    pub actions: String,
    pub failure: Option<Failure>,
    pub edition: u32,
    pub cpu_seconds: f64,
    /// This is `None` if the explorer does not win the map.
    pub explorer_moves: Option<u32>,
    pub saw_prize: Option<usize>,
    pub took_prize: Option<usize>,
    /// The game ended in a loop of `loop_length` moves, which began after this one.
    pub loop_from: Option<usize>,
    pub loop_length: Option<usize>,
    /// This is the move to watch the game from.
    pub watch_from: usize,
    pub stdout: String,
    pub stderr: String,
    /// This is what was run, and is empty if nothing was.
    pub command: String,
}

impl Score {
    /// Names how the game ended, as exactly as a word can.
    pub fn verdict(&self) -> String {
        self.failure.map_or(self.outcome.to_string(), |failure| failure.to_string())
    }
}

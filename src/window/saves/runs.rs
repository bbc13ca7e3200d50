//! The run that is under way, and those that have ended.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    descent::{Run, RunStage, RunStart},
    level::descent::Descent,
    window::platform::Format,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunInProgress {
    version: u32,
    pub run: Option<Run>,
}

impl Default for RunInProgress {
    fn default() -> Self {
        Self { version: Self::VERSION, run: None }
    }
}

impl Format for RunInProgress {
    const VERSION: u32 = 1;
    const NAME: &str = "run";

    /// The run that was played last is the one that is kept. Ending a run clears away no other.
    fn merge(&mut self, before: &Self, after: &Self) {
        let start = |stored: &Self| stored.run.as_ref().map(|run| run.start);
        if after.run.is_some() || start(self) == start(before) {
            self.run.clone_from(&after.run);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunHistory {
    version: u32,
    /// The names of the descents whose lessons the player has been shown.
    pub lessons_seen: BTreeSet<String>,
    /// The oldest is first.
    pub runs: Vec<PastRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastRun {
    /// The name of its descent.
    pub descent: String,
    pub start: RunStart,
    /// The day on which it ended, counted from 1970.
    pub day: u64,
    pub end: RunEnd,
    /// The name of the last hall that it came to.
    pub last_hall: String,
    pub halls_cleared: usize,
    pub kills: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunEnd {
    Won,
    Lost,
    GivenUp,
}

impl Default for RunHistory {
    fn default() -> Self {
        Self { version: Self::VERSION, lessons_seen: BTreeSet::new(), runs: Vec::new() }
    }
}

impl Format for RunHistory {
    const VERSION: u32 = 1;
    const NAME: &str = "history of runs";

    fn merge(&mut self, before: &Self, after: &Self) {
        self.lessons_seen.extend(after.lessons_seen.iter().cloned());
        self.runs.extend(after.runs.iter().skip(before.runs.len()).cloned());
    }
}

impl RunHistory {
    /// A run that is not over is recorded as given up.
    pub fn record(&mut self, run: &Run, day: u64) {
        self.runs.push(PastRun {
            descent: run.descent.name.clone(),
            start: run.start,
            day,
            end: match run.stage() {
                RunStage::Won => RunEnd::Won,
                RunStage::Lost => RunEnd::Lost,
                RunStage::InAHall | RunStage::Rewards | RunStage::OnTheStairs => RunEnd::GivenUp,
            },
            last_hall: run.hall.level.name.clone(),
            halls_cleared: run.records.iter().filter(|record| record.is_won).count(),
            kills: run.records.iter().map(|record| record.kills).sum(),
        });
    }

    /// Lists the runs of this descent, from the newest.
    pub fn runs_of<'a>(&'a self, descent: &Descent) -> impl Iterator<Item = &'a PastRun> {
        self.runs.iter().rev().filter(|past| past.descent == descent.name)
    }

    /// Each win opens the rank after its own.
    pub fn highest_open_rank(&self, descent: &Descent) -> usize {
        let wins = self.runs_of(descent).filter(|past| past.end == RunEnd::Won);
        wins.map(|past| past.start.rank.saturating_add(1)).max().unwrap_or(1).min(descent.highest_rank())
    }
}

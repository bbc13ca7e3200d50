//! The runs that have ended, and the ranks and heroes that they have opened.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{KeptRun, Lineage, RunSummary, upgrades};
use crate::{
    descent::RunStage,
    level::descent::{Deed, Descent, HeroPlan, RunStart},
    window::platform::Format,
};

/// Which descent a run, its ranks and its history belong to. It outlasts any edit but one to the name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DescentId {
    BuiltIn,
    /// Any other descent goes by its name.
    Named(String),
}

impl DescentId {
    pub fn of(descent: &Descent) -> Self {
        if descent.is_built_in { Self::BuiltIn } else { Self::Named(descent.name.clone()) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunHistory {
    version: u32,
    /// The descents whose lessons the player has been shown.
    pub lessons_seen: BTreeSet<DescentId>,
    /// The oldest is first.
    pub runs: Vec<PastRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastRun {
    pub(super) lineage: Lineage,
    pub descent: DescentId,
    pub start: RunStart,
    /// The day on which it ended, counted from 1970.
    pub day: u64,
    pub end: RunEnd,
    /// The name of the last hall that it came to.
    pub last_hall: String,
    pub halls_cleared: usize,
    pub kills: usize,
    /// A run of the second release has none.
    #[serde(default)]
    pub summary: Option<RunSummary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunEnd {
    Won,
    Lost,
    GivenUp,
}

impl Default for RunHistory {
    fn default() -> Self {
        Self::of(BTreeSet::new(), Vec::new())
    }
}

impl Format for RunHistory {
    const VERSION: u32 = 2;
    const NAME: &str = "history of runs";

    fn merge(&mut self, _before: &Self, after: &Self) {
        self.lessons_seen.extend(after.lessons_seen.iter().cloned());
        let mut known: HashSet<_> = self.runs.iter().map(|past| past.lineage.clone()).collect();
        self.runs.extend(after.runs.iter().filter(|past| known.insert(past.lineage.clone())).cloned());
        self.runs.sort_by_key(|past| past.day);
    }

    fn upgrade(version: u32, text: &str) -> Option<Self> {
        (version == 1).then(|| upgrades::history_from_version_1(text))?
    }
}

impl RunHistory {
    pub(super) fn of(lessons_seen: BTreeSet<DescentId>, runs: Vec<PastRun>) -> Self {
        Self { version: Self::VERSION, lessons_seen, runs }
    }

    /// A run that is not over is recorded as given up.
    pub(super) fn record(&mut self, KeptRun { lineage, descent, run, .. }: &KeptRun, day: u64) {
        self.runs.push(PastRun {
            lineage: lineage.clone(),
            descent: descent.clone(),
            start: run.start.clone(),
            day,
            end: match run.stage() {
                RunStage::Won => RunEnd::Won,
                RunStage::Lost => RunEnd::Lost,
                RunStage::InAHall | RunStage::Choosing { .. } | RunStage::AtAFork => RunEnd::GivenUp,
            },
            last_hall: run.hall.level.name.clone(),
            halls_cleared: run.records.iter().filter(|record| record.is_won).count(),
            kills: run.kills(),
            summary: Some(RunSummary::of(run)),
        });
    }

    /// Whether this run is recorded as it stands here, or as it stood later.
    pub(super) fn has_the_end_of(&self, kept: &KeptRun) -> bool {
        self.end_of(kept).is_some()
    }

    pub fn end_of(&self, kept: &KeptRun) -> Option<&PastRun> {
        self.runs.iter().find(|past| past.lineage.comes_from(&kept.lineage))
    }

    /// Lists the tries at one day's run, from the first. That is the one which counts.
    pub fn tries_at<'a>(&'a self, descent: &'a DescentId, day: u64) -> impl Iterator<Item = &'a PastRun> {
        self.runs.iter().filter(move |past| past.descent == *descent && past.start.day() == Some(day))
    }

    /// Lists how often each run of this descent did a deed, from the newest.
    pub fn deeds_in<'a>(&'a self, descent: &'a DescentId, deed: Deed) -> impl Iterator<Item = u32> {
        self.runs_of(descent).filter_map(move |past| Some(past.summary.as_ref()?.ledger.deeds(deed)))
    }

    pub fn has_earned(&self, descent: &DescentId, hero: &HeroPlan) -> bool {
        hero.unlock
            .as_ref()
            .is_none_or(|unlock| self.deeds_in(descent, unlock.deed).any(|count| count >= unlock.needs))
    }

    /// Lists the runs of this descent, from the newest.
    pub fn runs_of<'a>(&'a self, descent: &'a DescentId) -> impl Iterator<Item = &'a PastRun> {
        self.runs.iter().rev().filter(move |past| past.descent == *descent)
    }

    /// Each win opens the rank after its own, whether or not the descent has one.
    pub fn highest_open_rank(&self, descent: &DescentId) -> usize {
        let wins = self.runs_of(descent).filter(|past| past.end == RunEnd::Won);
        wins.map(|past| past.start.rank.saturating_add(1)).max().unwrap_or(1)
    }
}

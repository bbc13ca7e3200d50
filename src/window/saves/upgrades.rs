//! Reading the earlier versions of the stored formats.
//!
//! A run of version 1 had no lineage. It is given one that depends only on what was stored, so that two windows, or two
//! backups of one profile, agree on it.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{DescentId, KeptRun, KeptRuns, Lineage, PastRun, RunEnd, RunHistory, lasting_hash};
use crate::{
    descent::{Run, RunV1},
    level::descent::RunStart,
};

/// Version 1 knew a descent only by its name.
fn descent_named(name: String) -> DescentId {
    if name == "The Descent" { DescentId::BuiltIn } else { DescentId::Named(name) }
}

fn lineage_of(text: &str) -> Lineage {
    Lineage(format!("{:016x}", lasting_hash(text)))
}

pub(super) fn run_from_version_1(text: &str) -> Option<KeptRuns> {
    #[derive(Deserialize)]
    struct RunFileV1 {
        run: Option<RunV1>,
    }

    let RunFileV1 { run } = ron::from_str(text).ok()?;
    let run = run.map(RunV1::upgrade).transpose().ok()?;
    let kept = |run: Run| KeptRun {
        lineage: lineage_of(text),
        ..KeptRun::new(descent_named(run.descent.name.clone()), run)
    };
    Some(KeptRuns::of(run.map(kept).into_iter().collect()))
}

pub(super) fn history_from_version_1(text: &str) -> Option<RunHistory> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct HistoryV1 {
        lessons_seen: BTreeSet<String>,
        runs: Vec<PastRunV1>,
    }

    #[derive(Serialize, Deserialize)]
    struct PastRunV1 {
        descent: String,
        start: RunStart,
        day: u64,
        end: RunEnd,
        last_hall: String,
        halls_cleared: usize,
        kills: usize,
    }

    let HistoryV1 { lessons_seen, runs } = ron::from_str(text).ok()?;
    // Two runs may have gone just alike, and are then told apart by their order.
    let mut counts = HashMap::<String, u32>::new();
    let past = |run: PastRunV1| {
        let written = ron::to_string(&run).expect("it is plain data");
        let count = counts.entry(written.clone()).and_modify(|count| *count += 1).or_default();
        let lineage = lineage_of(&format!("{written}{count}"));
        let PastRunV1 { descent, start, day, end, last_hall, halls_cleared, kills } = run;
        let descent = descent_named(descent);
        PastRun { lineage, descent, start, day, end, last_hall, halls_cleared, kills, summary: None }
    };
    Some(RunHistory::of(
        lessons_seen.into_iter().map(descent_named).collect(),
        runs.into_iter().map(past).collect(),
    ))
}

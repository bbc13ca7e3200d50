//! The levels that have been won, and how well.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

use crate::{level_file::Source, window::platform::Format};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    version: u32,
    /// The fewest hazards that each puzzle has been won with, by the puzzle's name.
    fewest: BTreeMap<String, u32>,
    /// How many of the endless puzzles have been solved.
    pub endless: u32,
    /// The best score on each raid.
    scores: BTreeMap<String, u32>,
    /// The most stars on each hunt, for the race and for the delay.
    hunts: BTreeMap<String, [usize; 2]>,
}

impl Default for Achievements {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            fewest: BTreeMap::new(),
            endless: 0,
            scores: BTreeMap::new(),
            hunts: BTreeMap::new(),
        }
    }
}

impl Format for Achievements {
    const VERSION: u32 = 1;
    const NAME: &str = "progress";

    fn merge(&mut self, before: &Self, after: &Self) {
        for (puzzle, &hazards) in &after.fewest {
            self.record(puzzle, hazards);
        }
        for (raid, &score) in &after.scores {
            self.record_score(raid, score);
        }
        for (hunt, &stars) in &after.hunts {
            self.record_hunt(hunt, stars);
        }
        self.endless = self.endless.saturating_add(after.endless.saturating_sub(before.endless));
    }
}

impl Achievements {
    /// The name under which the daily puzzle of that day is recorded.
    pub fn daily_name(day: u64) -> String {
        format!("daily/{day}")
    }

    /// The name under which a level is recorded. In a pack that has a name, it does not depend on where the pack
    /// is, so that progress outlasts a move or a new edition.
    pub fn level_name(name: &Path, source: &Source, title: &str) -> String {
        let in_a_pack = || {
            let manifest = source.pack()?.manifest();
            let author = manifest.author.as_deref().unwrap_or_default();
            Some(format!("pack/{author}/{}/{}/{title}", manifest.name.as_ref()?, name.file_stem()?.display()))
        };
        in_a_pack().unwrap_or_else(|| name.to_string_lossy().into())
    }

    pub fn best_score(&self, raid: &str) -> Option<u32> {
        self.scores.get(raid).copied()
    }

    pub fn record_score(&mut self, raid: &str, score: u32) {
        self.scores.insert(raid.into(), score.max(self.best_score(raid).unwrap_or(0)));
    }

    pub fn hunt(&self, hunt: &str) -> [usize; 2] {
        self.hunts.get(hunt).map_or([0; 2], |stars| stars.map(|stars| stars.min(3)))
    }

    pub fn record_hunt(&mut self, hunt: &str, [race, delay]: [usize; 2]) {
        let [best_race, best_delay] = self.hunt(hunt);
        self.hunts.insert(hunt.into(), [race.max(best_race), delay.max(best_delay)]);
    }

    pub fn fewest(&self, puzzle: &str) -> Option<u32> {
        self.fewest.get(puzzle).copied()
    }

    pub fn record(&mut self, puzzle: &str, hazards: u32) {
        self.fewest.insert(puzzle.into(), self.fewest(puzzle).map_or(hazards, |best| best.min(hazards)));
    }
}

/// A win at par earns three stars, one over par two, and any other win one.
pub fn stars(hazards: u32, par: u32) -> usize {
    3 - hazards.saturating_sub(par).min(2) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_and_a_hunts_stars_open_and_only_ever_rise() {
        let mut progress: Achievements =
            ron::from_str(include_str!("../../../tests/fixtures/progress-v1-scores.ron")).unwrap();
        progress.record_score("saucer/original", 10);
        progress.record_hunt("hunts/4-the-ferry", [1, 2]);
        assert_eq!(
            (progress.best_score("saucer/original"), progress.hunt("hunts/4-the-ferry")),
            (Some(740), [3, 2])
        );
    }

    #[test]
    fn the_first_format_opens_whole_and_a_worse_win_changes_nothing() {
        let mut progress: Achievements =
            ron::from_str(include_str!("../../../tests/fixtures/progress-v1.ron")).unwrap();
        progress.record("campaign/01-a", 3);
        assert_eq!(
            (progress.fewest("campaign/01-a"), progress.fewest("daily/20813"), progress.endless),
            (Some(1), Some(2), 4)
        );
    }
}

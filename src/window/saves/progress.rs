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
}

impl Default for Achievements {
    fn default() -> Self {
        Self { version: Self::VERSION, fewest: BTreeMap::new(), endless: 0 }
    }
}

impl Format for Achievements {
    const VERSION: u32 = 1;
    const NAME: &str = "progress";

    fn merge(&mut self, before: &Self, after: &Self) {
        for (puzzle, &hazards) in &after.fewest {
            self.record(puzzle, hazards);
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

//! The levels that have been won, and how well.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::LevelKey;
use crate::window::platform::Format;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    version: u32,
    /// The fewest hazards that each puzzle has been won with.
    fewest: Records<u32>,
    /// The number of the last endless puzzle that was solved. They are solved in order, from 1.
    pub endless: u32,
    /// The best score on each raid.
    scores: Records<u32>,
    /// The most stars on each hunt, for the race and for the delay.
    hunts: Records<[usize; 2]>,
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
        merge_records(&mut self.fewest, &before.fewest, &after.fewest, u32::min);
        merge_records(&mut self.scores, &before.scores, &after.scores, u32::max);
        merge_records(&mut self.hunts, &before.hunts, &after.hunts, most_stars);
        self.endless = self.endless.max(after.endless);
    }
}

impl Achievements {
    pub fn best_score(&self, raid: &LevelKey) -> Option<u32> {
        best(&self.scores, raid, u32::max)
    }

    pub fn record_score(&mut self, raid: &LevelKey, score: u32) {
        record(&mut self.scores, &raid.names, score, u32::max);
    }

    pub fn hunt(&self, hunt: &LevelKey) -> [usize; 2] {
        best(&self.hunts, hunt, most_stars).map_or([0; 2], |stars| stars.map(|stars| stars.min(3)))
    }

    pub fn record_hunt(&mut self, hunt: &LevelKey, stars: [usize; 2]) {
        record(&mut self.hunts, &hunt.names, stars, most_stars);
    }

    pub fn fewest(&self, puzzle: &LevelKey) -> Option<u32> {
        best(&self.fewest, puzzle, u32::min)
    }

    pub fn record(&mut self, puzzle: &LevelKey, hazards: u32) {
        record(&mut self.fewest, &puzzle.names, hazards, u32::min);
    }

    /// Files a level's progress under its new key, in place of whatever was there.
    pub fn follow_a_move(&mut self, from: &LevelKey, to: &LevelKey) {
        move_record(&mut self.fewest, from, to, u32::min);
        move_record(&mut self.scores, from, to, u32::max);
        move_record(&mut self.hunts, from, to, most_stars);
    }

    /// Returns the same progress, with each record under the name that this function gives it.
    pub(super) fn renamed(&self, rename: impl Fn(&str) -> String) -> Self {
        let mut renamed = Self { endless: self.endless, ..Self::default() };
        for (name, &hazards) in &self.fewest {
            renamed.record(&LevelKey::plain(rename(name)), hazards);
        }
        for (name, &score) in &self.scores {
            renamed.record_score(&LevelKey::plain(rename(name)), score);
        }
        for (name, &stars) in &self.hunts {
            renamed.record_hunt(&LevelKey::plain(rename(name)), stars);
        }
        renamed
    }
}

/// The best result on each level, by the names in the level's key.
type Records<T> = BTreeMap<String, T>;

fn most_stars([race, delay]: [usize; 2], [other_race, other_delay]: [usize; 2]) -> [usize; 2] {
    [race.max(other_race), delay.max(other_delay)]
}

fn best<T: Copy>(records: &Records<T>, key: &LevelKey, better: fn(T, T) -> T) -> Option<T> {
    key.all_names().filter_map(|name| records.get(name).copied()).reduce(better)
}

fn record<T: Copy>(records: &mut Records<T>, names: &[String], result: T, better: fn(T, T) -> T) {
    for name in names {
        records.entry(name.clone()).and_modify(|best| *best = better(*best, result)).or_insert(result);
    }
}

fn move_record<T: Copy>(records: &mut Records<T>, from: &LevelKey, to: &LevelKey, better: fn(T, T) -> T) {
    let result = best(records, from, better);
    for name in from.all_names().chain(to.all_names()) {
        records.remove(name);
    }
    if let Some(result) = result {
        record(records, &to.names, result, better);
    }
}

fn merge_records<T: Copy + PartialEq>(
    stored: &mut Records<T>,
    before: &Records<T>,
    after: &Records<T>,
    better: fn(T, T) -> T,
) {
    stored.retain(|name, result| before.get(name) != Some(result) || after.get(name) == Some(result));
    for (name, &result) in after.iter().filter(|&(name, result)| before.get(name) != Some(result)) {
        record(stored, std::slice::from_ref(name), result, better);
    }
}

/// A win at par earns three stars, one over par two, and any other win one.
pub fn stars(hazards: u32, par: u32) -> usize {
    3 - hazards.saturating_sub(par).min(2) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> LevelKey {
        LevelKey::plain(name.into())
    }

    #[test]
    fn scores_and_a_hunts_stars_open_and_only_ever_rise() {
        let mut progress: Achievements =
            ron::from_str(include_str!("../../../tests/fixtures/progress-v1-scores.ron")).unwrap();
        progress.record_score(&key("saucer/original"), 10);
        progress.record_hunt(&key("hunts/4-the-ferry"), [1, 2]);
        assert_eq!(
            (progress.best_score(&key("saucer/original")), progress.hunt(&key("hunts/4-the-ferry"))),
            (Some(740), [3, 2])
        );
    }

    #[test]
    fn the_first_format_opens_whole_and_a_worse_win_changes_nothing() {
        let mut progress: Achievements =
            ron::from_str(include_str!("../../../tests/fixtures/progress-v1.ron")).unwrap();
        progress.record(&key("campaign/01-a"), 3);
        assert_eq!(
            (progress.fewest(&key("campaign/01-a")), progress.fewest(&key("daily/20813")), progress.endless),
            (Some(1), Some(2), 4)
        );
    }
}

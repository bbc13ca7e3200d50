//! Letting a bot play the edited descent in the background, and telling its maker how that goes.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::EditedLevel;
use crate::{
    analysis::Monitor,
    descent::bots::{BotResults, DescentBot, Drafting},
    level::descent::Descent,
    level_file::Source,
    window::{
        platform::{BackgroundTask, Job, Waker},
        state::{FrameSet, Screen},
    },
};

const RUNS: u64 = 30;
/// Each line names no more than this many halls or pieces.
const MOST_NAMED: usize = 4;
/// A card that was held on fewer turns than this is not judged.
const FEW_TURNS: u64 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_text.in_set(FrameSet::Logic).run_if(in_state(Screen::Editor)));
    // A hall that is being tried out should have the processor.
    app.add_systems(OnExit(Screen::Editor), |mut balance: Single<&mut Balance>| {
        if balance.results.runs < RUNS {
            **balance = Balance::default();
        }
    });
}

#[derive(Component, Default)]
pub(super) struct Balance {
    /// The descent that the results are of.
    source: Option<Source>,
    task: Option<BackgroundTask<BotResults>>,
    results: BotResults,
}

#[derive(Serialize, Deserialize)]
pub struct BalanceJob(Source);

impl Job for BalanceJob {
    type Output = BotResults;

    fn run(self, monitor: &Monitor, report: &dyn Fn(BotResults)) {
        let (descent, mut sum) = (self.0.parse_descent().expect("it has no errors"), BotResults::default());
        let play =
            |seed: u64| DescentBot::Greedy.play_while_wanted(&descent, seed.into(), Drafting::Usual, monitor);
        for results in (0..RUNS).map_while(play) {
            sum = sum.plus(results);
            report(sum.clone());
        }
    }
}

/// Replacing the task cancels the runs of a descent that is out of date.
fn follow_the_text(editor: Single<(&EditedLevel, &mut Balance)>, waker: Res<Waker>) {
    let (edited, mut balance) = editor.into_inner();
    let source =
        Some(edited.document.source()).filter(|_| edited.descent.is_some() && edited.errors.is_empty());
    if balance.source.as_ref() != source {
        let task = source.map(|source| BackgroundTask::start(&waker, BalanceJob(source.clone())));
        *balance = Balance { source: source.cloned(), task, ..default() };
    }
    if let Some(results) = balance.task.as_ref().and_then(BackgroundTask::take_result) {
        balance.results = results;
    }
}

impl Balance {
    /// Returns a few lines on the runs so far, or none unless a descent is being played.
    pub fn in_words(&self, edited: &EditedLevel) -> Vec<String> {
        let (Some(_), Some(descent)) = (&self.source, &edited.descent) else { return Vec::new() };
        let BotResults { runs, won, halls_cleared, .. } = self.results;
        if runs == 0 {
            return vec!["The greedy bot is playing it...".into()];
        }
        let so_far = if runs < RUNS { format!(" It is playing {RUNS}...") } else { String::new() };
        let halls = halls_cleared as f64 / runs as f64;
        let wins =
            format!("The greedy bot won {won} of {runs} runs, and cleared {halls:.1} halls a run.{so_far}");
        let ends = self.results.halls_by_name.iter().map(|(name, hall)| (name.clone(), hall.lost));
        let lists = [
            ("Runs end in", the_most(ends)),
            ("Heroes fall to", the_most(self.killers(descent))),
            ("Least played, of the turns in hand", self.least_played(descent)),
            ("Never in hand", self.never_held(descent, edited)),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        [wins]
            .into_iter()
            .chain(lists.map(|(what, names)| format!("{what}: {}.", names.join(", "))))
            .collect()
    }

    fn killers(&self, descent: &Descent) -> BTreeMap<String, u64> {
        let mut sums = BTreeMap::new();
        for (killer, count) in self.results.halls.iter().flat_map(|hall| &hall.killers) {
            *sums.entry(as_shown(killer, descent)).or_default() += count;
        }
        sums
    }

    fn least_played(&self, descent: &Descent) -> Vec<String> {
        let often_held = self.results.cards.iter().filter(|(_, sum)| sum.held >= FEW_TURNS);
        let mut shares: Vec<_> = often_held.map(|(name, sum)| (100 * sum.played / sum.held, name)).collect();
        shares.sort();
        shares
            .into_iter()
            .take(MOST_NAMED)
            .map(|(share, name)| format!("{} {share}%", as_shown(name, descent)))
            .collect()
    }

    /// Lists only the file's own cards, since a few runs miss many of ours by chance.
    fn never_held(&self, descent: &Descent, edited: &EditedLevel) -> Vec<String> {
        let names = descent.different_cards().into_iter().map(|card| &descent.pieces[card].name);
        let missed = names.filter(|name| !self.results.cards.contains_key(name.in_commands()));
        missed.filter(|name| edited.defines(name.written())).map(|name| name.shown().into()).collect()
    }
}

fn as_shown(name: &str, descent: &Descent) -> String {
    descent.pieces.piece(name).map_or(name, |piece| descent.pieces.name_of(piece).shown()).into()
}

fn the_most(counts: impl IntoIterator<Item = (String, u64)>) -> Vec<String> {
    let mut counts: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(MOST_NAMED).map(|(name, count)| format!("{name} ×{count}")).collect()
}

//! What a tournament prints. The games come in order, however many are played at once.

use std::{cmp::Reverse, collections::BTreeSet};

use anyhow::Context;
use indicatif::ProgressBar;

use crate::{
    cli::output,
    level::printable,
    marking::{self, AgentOutcome, MarkingMap, ResultStore, Score, Student},
};

pub struct Standings<'a> {
    store: &'a ResultStore,
    students: &'a [Student],
    maps: &'a [MarkingMap],
    is_json: bool,
    bar: ProgressBar,
    /// These games, by their numbers, ended before an earlier one did.
    waiting: BTreeSet<usize>,
    next: usize,
    rows: Vec<TableRow>,
}

/// Standings sort by games won, and then by the moves that those took.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TableRow {
    won: Reverse<usize>,
    moves: usize,
    name: String,
}

impl<'a> Standings<'a> {
    pub fn new(
        store: &'a ResultStore,
        students: &'a [Student],
        maps: &'a [MarkingMap],
        is_json: bool,
    ) -> Self {
        let row = |student: &Student| TableRow { won: Reverse(0), moves: 0, name: printable(&student.name) };
        let (rows, bar) =
            (students.iter().map(row).collect(), output::progress((maps.len() * students.len()) as u64));
        Self { store, students, maps, is_json, bar, waiting: BTreeSet::new(), next: 0, rows }
    }

    /// Hears that a game is in the store. The games are numbered agent by agent, and for each agent map by map.
    pub fn add(&mut self, nth: usize) -> anyhow::Result<()> {
        self.bar.inc(1);
        self.waiting.insert(nth);
        while self.waiting.remove(&self.next) {
            self.next += 1;
            self.print_game(self.next - 1)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        std::mem::take(&mut self.waiting).into_iter().try_for_each(|nth| self.print_game(nth))?;
        self.bar.finish_and_clear();
        let is_complete = self.next == self.maps.len() * self.rows.len() && !marking::is_interrupted();
        if is_complete && !self.is_json { self.print_table() } else { Ok(()) }
    }

    fn print_game(&mut self, nth: usize) -> anyhow::Result<()> {
        let (student, map) = (nth / self.maps.len(), nth % self.maps.len());
        let game =
            self.store.game(&self.students[student], &self.maps[map])?.context("a result was removed")?;
        let Score { agent, map, outcome, moves, reason, .. } = &game.score;
        if *outcome == AgentOutcome::Won {
            self.rows[student].won.0 += 1;
            self.rows[student].moves += moves;
        }
        let why = if reason.is_empty() { String::new() } else { format!(": {reason}") };
        let line = printable(&format!("{outcome:<12} {moves:>6} moves  {agent} on {map}{why}")) + "\n";
        self.bar.suspend(|| if self.is_json { output::print_json(&game.score) } else { output::print(&line) })
    }

    /// Equals share a rank.
    fn print_table(&mut self) -> anyhow::Result<()> {
        self.rows.sort();
        output::print("\nRank        Won  Moves in those  Agent\n")?;
        for TableRow { won, moves, name } in &self.rows {
            let rank = 1 + self.rows.partition_point(|other| (other.won, other.moves) < (*won, *moves));
            output::print(&format!(
                "{rank:>4} {:>10} {moves:>15}  {name}\n",
                format!("{} of {}", won.0, self.maps.len())
            ))?;
        }
        Ok(())
    }
}

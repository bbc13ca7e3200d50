//! Where a tournament's games go. They are printed in order, however many are played at once.

use std::{cmp::Reverse, collections::BTreeMap};

use indicatif::ProgressBar;

use crate::{
    cli::output,
    level::printable,
    marking::{self, AgentOutcome, Entrant, MarkSheet, MarkedGame, MarkingReport, Score},
};

pub struct TournamentResults<'a> {
    maps: usize,
    sheet: Option<MarkSheet>,
    report: Option<MarkingReport<'a>>,
    is_json: bool,
    bar: ProgressBar,
    /// These games, by their numbers, ended before an earlier one did.
    waiting: BTreeMap<usize, Score>,
    next: usize,
    standings: Vec<TableRow>,
}

/// Standings sort by games won, and then by the moves that those took.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TableRow {
    won: Reverse<usize>,
    moves: usize,
    name: String,
}

impl<'a> TournamentResults<'a> {
    pub fn new(
        entrants: &[Entrant],
        maps: usize,
        sheet: Option<MarkSheet>,
        report: Option<MarkingReport<'a>>,
        is_json: bool,
    ) -> Self {
        let standing =
            |entrant: &Entrant| TableRow { won: Reverse(0), moves: 0, name: printable(&entrant.name) };
        let bar = output::progress((maps * entrants.len()) as u64);
        Self {
            maps,
            sheet,
            report,
            is_json,
            bar,
            waiting: BTreeMap::new(),
            next: 0,
            standings: entrants.iter().map(standing).collect(),
        }
    }

    /// Takes the game of this number. The games are numbered agent by agent, and for each agent map by map.
    pub fn add(&mut self, nth: usize, game: MarkedGame) -> anyhow::Result<()> {
        let (entrant, map) = (nth / self.maps, nth % self.maps);
        if game.score.outcome == AgentOutcome::Won {
            self.standings[entrant].won.0 += 1;
            self.standings[entrant].moves += game.score.moves;
        }
        self.report.as_mut().map_or(Ok(()), |report| report.add(entrant, map, &game))?;
        self.bar.inc(1);
        self.waiting.insert(nth, game.score);
        while let Some(score) = self.waiting.remove(&self.next) {
            self.next += 1;
            self.write_row(&score)?;
            self.print(&score)?;
        }
        Ok(())
    }

    /// Writes out what is left. The files come first, since a hang-up takes standard output with it.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        waiting.values().try_for_each(|score| self.write_row(score))?;
        self.report.as_mut().map_or(Ok(()), MarkingReport::write)?;
        waiting.values().try_for_each(|score| self.print(score))?;
        self.bar.finish_and_clear();
        let is_complete = self.next == self.maps * self.standings.len() && !marking::is_interrupted();
        if is_complete && !self.is_json { self.print_standings() } else { Ok(()) }
    }

    fn write_row(&mut self, score: &Score) -> anyhow::Result<()> {
        self.sheet.as_mut().map_or(Ok(()), |sheet| sheet.add(score))
    }

    fn print(&self, score: &Score) -> anyhow::Result<()> {
        let Score { agent, map, outcome, moves, reason, .. } = score;
        let why = if reason.is_empty() { String::new() } else { format!(": {reason}") };
        let line = printable(&format!("{outcome:<12} {moves:>6} moves  {agent} on {map}{why}")) + "\n";
        self.bar.suspend(|| if self.is_json { output::print_json(score) } else { output::print(&line) })
    }

    /// Equals share a rank.
    fn print_standings(&mut self) -> anyhow::Result<()> {
        self.standings.sort();
        output::print("\nRank        Won  Moves in those  Agent\n")?;
        for TableRow { won, moves, name } in &self.standings {
            let rank = 1 + self.standings.partition_point(|other| (other.won, other.moves) < (*won, *moves));
            output::print(&format!(
                "{rank:>4} {:>10} {moves:>15}  {name}\n",
                format!("{} of {}", won.0, self.maps)
            ))?;
        }
        Ok(())
    }
}

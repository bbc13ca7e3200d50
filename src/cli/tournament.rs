//! `hollow tournament`

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::Args;

use super::output;
use crate::{
    level::printable,
    level_file::{LevelError, Library},
    net::bounty::{
        BountyGame,
        tournament::{AgentCommand, AgentOutcome, Score, host},
    },
};

#[derive(Args)]
pub struct TournamentArgs {
    /// A command that plays when `-p PORT` is added to it; give one for each agent
    #[arg(long = "agent", value_name = "COMMAND", required = true)]
    agents: Vec<AgentCommand>,
    /// Maps and folders of them, or built-in names such as hunts
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The most moves in a game [default: the level's own, 10000 for a .in map]
    #[arg(short, long)]
    moves: Option<u32>,
    /// The most time for a game, from starting the agent
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// Also write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl TournamentArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let mut maps = Vec::new();
        for path in &self.paths {
            let mut found = library.expand(path)?.peekable();
            ensure!(found.peek().is_some(), "there is no .in or .ron file in {path:?}");
            for (map, source) in found {
                match source.and_then(|source| source.parse()) {
                    // This map was not asked for by name, so the other maps of its folder are still played.
                    Err(error @ LevelError::BrokenLink { .. }) if map != *path => {
                        output::remark(&format!("warning: {error}, so it is left out"));
                    }
                    level => maps
                        .push((map.display().to_string(), BountyGame::prepare_level(&level?, self.moves)?)),
                }
            }
        }
        ensure!(!maps.is_empty(), "there is no map to play");
        let mut csv_file = self.csv.as_deref().map(CsvFile::create).transpose()?;
        let bar = output::progress((maps.len() * self.agents.len()) as u64);
        let mut standings = Vec::new();
        for agent in &self.agents {
            let (mut won, mut moves) = (0, 0);
            for (map, level) in &maps {
                let score = host(agent, map, level, self.seconds)?;
                if score.outcome == AgentOutcome::Won {
                    won += 1;
                    moves += score.moves;
                }
                if let Some(csv_file) = &mut csv_file {
                    csv_file.add(&score)?;
                }
                bar.suspend(|| if self.json { output::print_json(&score) } else { print_line(&score) })?;
                bar.inc(1);
            }
            standings.push((Reverse(won), moves, printable(&agent.name)));
        }
        drop(bar);
        if self.json { Ok(()) } else { print_standings(standings, maps.len()) }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 86400")
}

fn print_line(Score { agent, map, outcome, moves, reason, .. }: &Score) -> anyhow::Result<()> {
    let why = if reason.is_empty() { String::new() } else { format!(": {reason}") };
    let line = format!("{outcome:<12} {moves:>6} moves  {agent} on {map}{why}");
    output::print(&(printable(&line) + "\n"))
}

/// Ranks the agents by games won, then by the moves that those took. Equals share a rank.
fn print_standings(mut standings: Vec<(Reverse<usize>, usize, String)>, maps: usize) -> anyhow::Result<()> {
    standings.sort();
    output::print("\nRank        Won  Moves in those  Agent\n")?;
    for &(Reverse(won), moves, ref name) in &standings {
        let rank = 1 + standings.partition_point(|&(their_wins, their_moves, _)| {
            (their_wins, their_moves) < (Reverse(won), moves)
        });
        output::print(&format!("{rank:>4} {:>10} {moves:>15}  {name}\n", format!("{won} of {maps}")))?;
    }
    Ok(())
}

/// The `--csv` file. It is written row by row, so that an interrupted tournament keeps its games.
struct CsvFile<'a> {
    path: &'a Path,
    writer: csv::Writer<std::fs::File>,
}

impl<'a> CsvFile<'a> {
    fn create(path: &'a Path) -> anyhow::Result<Self> {
        Ok(Self {
            path,
            writer: csv::Writer::from_path(path).with_context(|| format!("cannot write {path:?}"))?,
        })
    }

    fn add(&mut self, score: &Score) -> anyhow::Result<()> {
        let row = Score { agent: as_text(&score.agent), map: as_text(&score.map), ..score.clone() };
        let written = self.writer.serialize(row).and_then(|()| Ok(self.writer.flush()?));
        written.with_context(|| format!("cannot write {:?}", self.path))
    }
}

/// Makes a name safe for a spreadsheet, which would run a cell that begins like a formula unless an
/// apostrophe comes first.
fn as_text(name: &str) -> String {
    let name = printable(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}

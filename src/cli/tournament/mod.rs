//! `hollow tournament`

mod results;

use std::{
    num::NonZero,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::Args;
use results::TournamentResults;

use super::{bounty::EditionArg, output};
use crate::{
    level::printable,
    level_file::{LevelError, Library},
    marking::{self, AgentCommand, Entrant, MarkSheet, MarkingMap, MarkingReport},
    net::bounty::BountyGame,
};

#[derive(Args)]
pub struct TournamentArgs {
    /// A command that plays when `-p PORT` is added to it; give one for each agent. No shell runs it, but `~` is expanded
    #[arg(long = "agent", value_name = "COMMAND", required = true)]
    agents: Vec<AgentCommand>,
    /// Maps and folders of them, or built-in names such as hunts
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Run the agent's command inside each subfolder of this one, and name the agent after it
    #[arg(long, value_name = "DIR")]
    class: Option<PathBuf>,
    /// A shell command to run once in each student's folder first
    #[arg(long, value_name = "COMMAND", requires = "class")]
    build: Option<String>,
    /// The most time for one student's build
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    build_seconds: Duration,
    /// How many games to play at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    #[command(flatten)]
    edition: EditionArg,
    /// The most moves in a game [default: the level's own, 10000 for a .in map]
    #[arg(short, long)]
    moves: Option<u32>,
    /// The most time for a game, from starting the agent
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// Also write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write web pages to this folder: a grid of all the games, and a folder to hand back to each student
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl TournamentArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let maps = self.maps(library)?;
        marking::end_agents_on_a_signal();
        let entrants = self.entrants()?;
        let report = self
            .report
            .as_deref()
            .map(|folder| MarkingReport::create(folder, &entrants, &maps))
            .transpose()?;
        let sheet = self.csv.as_deref().map(MarkSheet::create).transpose()?;
        let results = Mutex::new(TournamentResults::new(&entrants, maps.len(), sheet, report, self.json));
        let played = self.in_parallel(entrants.len() * maps.len(), |nth| {
            let game = marking::host(&entrants[nth / maps.len()], &maps[nth % maps.len()], self.seconds)?;
            // A game that a signal cut short says nothing about its agent.
            if marking::is_interrupted() {
                return Ok(());
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).add(nth, game)
        });
        let finished = results.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
        exit_if_interrupted();
        played.and(finished)
    }

    fn maps(&self, library: &Library) -> anyhow::Result<Vec<MarkingMap>> {
        let mut maps = Vec::new();
        for path in &self.paths {
            let mut found = library.expand(path)?.peekable();
            ensure!(found.peek().is_some(), "there is no .in or .ron file in {path:?}");
            for (map, source) in found {
                match source {
                    // This map was not asked for by name, so the other maps of its folder are still played.
                    Err(error @ LevelError::BrokenLink { .. }) if map != *path => {
                        output::remark(&format!("warning: {error}, so it is left out"));
                    }
                    source => {
                        let source = source?;
                        let level =
                            BountyGame::prepare_level(&source.parse()?, self.edition.edition, self.moves)?;
                        maps.push(MarkingMap::new(map.display().to_string(), source, level));
                    }
                }
            }
        }
        ensure!(!maps.is_empty(), "there is no map to play");
        Ok(maps)
    }

    /// Lists and builds the entrants, and tells of each that cannot be started.
    fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        for word in self.agents.iter().filter_map(AgentCommand::shell_syntax) {
            output::remark(&format!(
                "warning: --agent uses no shell, so {word} is passed to the program as it is"
            ));
        }
        let entrants = match (&self.class, &self.agents[..]) {
            (None, agents) => agents.iter().cloned().map(Entrant::alone).collect(),
            (Some(class), [command]) => Entrant::class(class, command, self.report.as_deref())?,
            (Some(_), _) => anyhow::bail!("--class takes one --agent, which is run in each student's folder"),
        };
        let entrants: Vec<_> = entrants.into_iter().map(Mutex::new).collect();
        self.in_parallel(entrants.len(), |nth| {
            let mut entrant = entrants[nth].lock().unwrap_or_else(PoisonError::into_inner);
            entrant.prepare(self.build.as_deref(), self.build_seconds);
            if let Some(obstacle) = entrant.obstacle.as_ref().filter(|_| !marking::is_interrupted()) {
                output::remark(&printable(&format!(
                    "warning: {} cannot be started: {obstacle}",
                    entrant.name
                )));
            }
            Ok(())
        })?;
        exit_if_interrupted();
        let entrants: Vec<_> = entrants.into_iter().filter_map(|entrant| entrant.into_inner().ok()).collect();
        entrants
            .iter()
            .find(|entrant| entrant.obstacle.is_none())
            .context("no agent can be started, so no game was played")?;
        Ok(entrants)
    }

    /// Does the tasks numbered up to `count`, beginning them in order, until one fails or a signal comes.
    fn in_parallel(
        &self,
        count: usize,
        task: impl Fn(usize) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let next = AtomicUsize::new(0);
        let work = || {
            let take = || {
                Some(next.fetch_add(1, Ordering::SeqCst))
                    .filter(|&nth| nth < count && !marking::is_interrupted())
            };
            std::iter::from_fn(take).try_for_each(&task).inspect_err(|_| next.store(count, Ordering::SeqCst))
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.get()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })
    }
}

fn exit_if_interrupted() {
    if marking::is_interrupted() {
        output::remark("interrupted: the games that were finished are kept");
        std::process::exit(130);
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 86400")
}

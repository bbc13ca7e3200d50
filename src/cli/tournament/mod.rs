//! `hollow tournament`

mod class_args;
mod map_args;
mod standings;
mod workers;

use std::{
    num::NonZero,
    sync::{Mutex, OnceLock, PoisonError},
    time::Duration,
};

use anyhow::ensure;
use clap::Args;
use class_args::ClassArgs;
use map_args::MapArgs;
use standings::Standings;
use workers::in_parallel;

use super::{CommandStatus, output};
use crate::{
    level::printable,
    level_file::Library,
    marking::{
        self, AgentCommand, Destinations, Entrant, GameRecord, Limits, MarkingMap, MarkingReport,
        ResultStore, Runner, Student,
    },
};

#[derive(Args)]
pub struct TournamentArgs {
    /// A command that plays when `-p PORT` is added to it; give one for each agent. No shell runs it, but `~` is expanded
    /// [default: for a class, each student's program is found]
    #[arg(long = "agent", value_name = "COMMAND", required_unless_present = "students")]
    agents: Vec<AgentCommand>,
    #[command(flatten)]
    maps: MapArgs,
    /// The most processor time for a game, and the most that an agent may spend doing nothing
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// How many games to play at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destinations: Destinations,
    #[command(flatten, next_help_heading = "For a class")]
    class: ClassArgs,
}

/// Someone who is marked in this run.
struct Contestant {
    student: Student,
    /// This is set once their agent has been made ready, which it is only if it has a game to play.
    entrant: OnceLock<Entrant>,
    /// For each map, this names what the game depends on, or is `None` if the game is kept from an earlier run.
    games_to_play: Vec<Option<String>>,
}

/// What every part of a run works with.
struct Tournament {
    maps: Vec<MarkingMap>,
    runner: Runner,
    store: ResultStore,
    limits: Limits,
    jobs: NonZero<u8>,
}

impl TournamentArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<CommandStatus> {
        let finished = self.mark(library);
        if marking::is_interrupted() {
            output::remark("interrupted: the games that were finished are kept");
            return Ok(CommandStatus::Interrupted);
        }
        finished.map(|()| CommandStatus::Yes)
    }

    fn mark(&self, library: &Library) -> anyhow::Result<()> {
        for word in self.agents.iter().filter_map(AgentCommand::shell_syntax) {
            output::remark(&format!(
                "warning: --agent uses no shell, so {word} is passed to the program as it is"
            ));
        }
        let maps = self.maps.read(library)?;
        marking::end_agents_on_a_signal()?;
        let runner = Runner::new()?;
        let folder_for_results = self.destinations.folder_for_results().filter(|_| self.class.is_given());
        let store = ResultStore::at(folder_for_results.map_or_else(|| runner.new_folder(), Ok)?);
        let limits = self.class.limits(self.seconds);
        let mut tournament = Tournament { maps, runner, store, limits, jobs: self.jobs };
        let class = self.class.open(self, &mut tournament)?;
        let report = MarkingReport::prepare(&self.destinations, &tournament.maps)?;
        let contestants = match &class {
            Some(class) => class.prepare(&tournament)?,
            None => self.own_agents(&tournament.maps),
        };
        ensure!(
            self.destinations.gradescope.is_none() || contestants.len() == 1,
            "--gradescope is for one student: name theirs with --submission"
        );
        for entrant in contestants.iter().filter_map(|contestant| contestant.entrant.get()) {
            if let Some(obstacle) = entrant.obstacle() {
                output::remark(&printable(&format!(
                    "warning: {} cannot be started: {obstacle}",
                    entrant.name
                )));
            }
        }
        // When nobody can be started, the fault is most likely in the command, and no mark should come of it.
        let can_play = |contestant: &Contestant| {
            contestant.entrant.get().is_none_or(|entrant| entrant.obstacle().is_none())
        };
        ensure!(
            contestants.iter().any(can_play) || self.class.takes_only_some(),
            "no agent can be started, so no game was played"
        );

        let marked: Vec<_> = contestants.iter().map(|contestant| contestant.student.clone()).collect();
        let standings = Mutex::new(Standings::new(&tournament.store, &marked, &tournament.maps, self.json));
        let played = tournament.play(&contestants, &standings);
        // The files come first, since a hang-up takes standard output with it.
        let everyone = || class.as_ref().map_or(Ok(marked.clone()), |class| class.everyone(&tournament));
        let written = report.write(&tournament.store, everyone, &marked);
        if let (Err(error), true) = (&written, marking::is_interrupted()) {
            output::complain(error);
        }
        played.and(written).and(standings.into_inner().unwrap_or_else(PoisonError::into_inner).finish())
    }

    /// Enters each `--agent`. What those depend on cannot be known, so no result of theirs is kept for later.
    fn own_agents(&self, maps: &[MarkingMap]) -> Vec<Contestant> {
        let contestant = |(nth, command): (usize, &AgentCommand)| Contestant {
            student: Student::numbered(nth, &command.typed),
            entrant: Entrant::alone(command.clone()).into(),
            games_to_play: vec![Some(String::new()); maps.len()],
        };
        self.agents.iter().enumerate().map(contestant).collect()
    }
}

impl Tournament {
    fn play(&self, contestants: &[Contestant], standings: &Mutex<Standings>) -> anyhow::Result<()> {
        let confinement = if self.runner.is_confined() { "confined" } else { "not confined" };
        in_parallel(self.jobs, contestants.len() * self.maps.len(), |nth| {
            let (Contestant { student, entrant, games_to_play }, place) =
                (&contestants[nth / self.maps.len()], nth % self.maps.len());
            if let Some((entrant, conditions)) = entrant.get().zip(games_to_play[place].as_ref()) {
                let map = &self.maps[place];
                let game = marking::host(entrant, map, &self.runner, self.limits)?;
                // A game that a signal cut short says nothing about its agent.
                if marking::is_interrupted() {
                    return Ok(());
                }
                let limits = format!("{}, {confinement}", self.limits);
                if games_to_play[..place].iter().all(Option::is_none) {
                    self.store.keep_student(student, entrant)?;
                }
                self.store.keep_game(student, map, &GameRecord::new(game, map, conditions, limits))?;
            }
            standings.lock().unwrap_or_else(PoisonError::into_inner).add(nth)
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 86400")
}

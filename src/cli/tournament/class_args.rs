//! Which students a tournament marks, and how their programs are made ready.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    str::FromStr,
    sync::{Mutex, OnceLock, PoisonError},
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::{ArgGroup, Args};

use super::{Contestant, Tournament, TournamentArgs, seconds, workers::in_parallel};
use crate::{
    cli::output,
    level::printable,
    marking::{self, Access, AgentCommand, Entrant, Instructions, Limits, Student, Submission},
};

#[derive(Args)]
#[command(group(ArgGroup::new("students").args(["class", "submission"])))]
pub struct ClassArgs {
    /// Mark each folder, zip and file in this folder or zip as one student's
    #[arg(long, value_name = "DIR")]
    class: Option<PathBuf>,
    /// Mark this one folder, zip or file
    #[arg(long, value_name = "PATH")]
    submission: Option<PathBuf>,
    /// Mark only this student, by name or ID, and play all their games again. The others' results are kept
    #[arg(long = "student", value_name = "NAME", requires = "class")]
    chosen: Vec<String>,
    /// Mark only the Kth of N equal shares of the class, counting from 1
    #[arg(long, value_name = "K/N", requires = "class", conflicts_with = "chosen")]
    shard: Option<Shard>,
    /// Play the games whose results are kept from an earlier run too
    #[arg(long, requires = "students")]
    again: bool,
    /// A shell command to run once in a copy of each student's folder first
    #[arg(long, value_name = "COMMAND", requires = "students")]
    build: Option<String>,
    /// The most processor time for one student's build
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    build_seconds: Duration,
    /// The most memory for a student's agent
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(16..=1 << 20), requires = "students")]
    memory: u64,
    /// The most processes and threads for a student's agent
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = clap::value_parser!(u16).range(8..), requires = "students")]
    processes: u16,
    /// Let students' programs read this file or folder too
    #[arg(long, value_name = "PATH", requires = "students")]
    readable: Vec<PathBuf>,
    /// Run students' programs with all your own rights
    #[arg(long, requires = "students")]
    unconfined: bool,
}

#[derive(Clone, Copy)]
struct Shard {
    nth: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let numbers = typed.split_once('/').and_then(|(nth, of)| nth.parse().ok().zip(of.parse().ok()));
        let shard =
            numbers.map(|(nth, of)| Self { nth, of }).filter(|shard| (1..=shard.of).contains(&shard.nth));
        shard.ok_or("expected K/N with K from 1 to N, as in 2/8")
    }
}

pub struct Class {
    /// These are the names of all who handed something in.
    names: Vec<String>,
    /// These are marked in this run.
    chosen: Vec<Submission>,
    told: Instructions,
    plays_all_again: bool,
    is_singled_out: bool,
}

impl ClassArgs {
    pub fn is_given(&self) -> bool {
        self.class.is_some() || self.submission.is_some()
    }

    /// Whether this run marks only a part of a class, in which it is no surprise if nobody can be started.
    pub fn takes_only_some(&self) -> bool {
        self.submission.is_some() || self.shard.is_some() || !self.chosen.is_empty()
    }

    pub fn limits(&self, time: Duration) -> Limits {
        let for_students = self.is_given();
        Limits {
            time,
            megabytes: for_students.then_some(self.memory),
            processes: for_students.then_some(self.processes.into()),
        }
    }

    /// Lists the class, if there is one, and has the tournament confine its programs.
    pub(super) fn open(
        &self,
        args: &TournamentArgs,
        tournament: &mut Tournament,
    ) -> anyhow::Result<Option<Class>> {
        let ours: Vec<_> = args.destinations.paths().chain([tournament.store.folder().into()]).collect();
        let (source, mut submissions) = match (&self.class, &self.submission) {
            (Some(class), _) => (class, Submission::list(class, &ours, &tournament.runner.new_folder()?)?),
            (None, Some(path)) => (path, vec![Submission::at(path)?]),
            (None, None) => return Ok(None),
        };
        ensure!(
            args.agents.len() <= 1,
            "a class takes at most one --agent, which is run in each student's folder"
        );
        let names = submissions.iter().map(|submission| submission.name.clone()).collect();
        self.choose_among(&mut submissions)?;
        let told = Instructions {
            agent: args.agents.first().cloned(),
            build: self.build.as_deref().map(AgentCommand::in_a_shell),
            build_time: self.build_seconds,
            limits: tournament.limits,
        };
        if !self.unconfined {
            let maps = args.maps.paths.iter().chain(tournament.maps.iter().map(|map| &map.path));
            let secret = maps.chain([source]).chain(&ours).cloned().collect();
            tournament.runner.confine(Access {
                commands: told.commands().collect(),
                lent: &self.readable,
                secret,
            })?;
        }
        let plays_all_again = self.again || !self.chosen.is_empty();
        // A report covers the maps that are named now, so marking one student on fewer would cut everyone's marks.
        if !self.chosen.is_empty()
            && let Some(map) = tournament.store.reported_map_beyond(&tournament.maps)?
        {
            anyhow::bail!(
                "the class was marked on {map} as it was then: name the same maps, or another report"
            );
        }
        Ok(Some(Class {
            names,
            chosen: submissions,
            told,
            plays_all_again,
            is_singled_out: !self.chosen.is_empty(),
        }))
    }

    fn choose_among(&self, submissions: &mut Vec<Submission>) -> anyhow::Result<()> {
        for typed in &self.chosen {
            let is_there = submissions.iter().any(|submission| submission.answers_to(typed));
            ensure!(is_there, "no student in the class is called {}", printable(typed));
        }
        let mut places = 0..;
        submissions.retain(|submission| {
            let place = places.next().unwrap_or_default();
            self.shard.is_none_or(|Shard { nth, of }| place % of == nth - 1)
                && (self.chosen.is_empty() || self.chosen.iter().any(|typed| submission.answers_to(typed)))
        });
        Ok(())
    }
}

impl Class {
    /// Finds which games are still to be played, and builds the agents that have any.
    pub(super) fn prepare(&self, tournament: &Tournament) -> anyhow::Result<Vec<Contestant>> {
        let terms = self.terms(tournament)?;
        let contestants = Mutex::new(BTreeMap::new());
        in_parallel(tournament.jobs, self.chosen.len(), |nth| {
            let submission = &self.chosen[nth];
            let contestant = self
                .contestant(submission, &terms, tournament)
                .with_context(|| printable(&submission.name))?;
            contestants.lock().unwrap_or_else(PoisonError::into_inner).insert(nth, contestant);
            Ok(())
        })?;
        ensure!(!marking::is_interrupted());
        let contestants: Vec<_> =
            contestants.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect();
        let games = contestants.iter().flat_map(|contestant| &contestant.games_to_play);
        if let kept @ 1.. = games.filter(|conditions| conditions.is_none()).count() {
            output::remark(&format!("games kept from an earlier run: {kept}; --again plays them too"));
        }
        Ok(contestants)
    }

    /// Returns the terms that each map's games are kept under. A student who is singled out has theirs kept under the
    /// class's, so that an allowance made for them stands until the class's own terms change.
    fn terms(&self, Tournament { store, maps, .. }: &Tournament) -> anyhow::Result<Vec<String>> {
        let mut terms: Vec<_> = maps.iter().map(|map| self.told.terms(map)).collect();
        if self.is_singled_out {
            for (map, own) in maps.iter().zip(&mut terms) {
                *own = store.terms_of_the_class(map)?.unwrap_or(own.clone());
            }
        } else {
            store.keep_the_terms(maps, &terms)?;
        }
        Ok(terms)
    }

    fn contestant(
        &self,
        submission: &Submission,
        terms: &[String],
        tournament: &Tournament,
    ) -> anyhow::Result<Contestant> {
        let student = Student::named(&submission.name);
        let mut games_to_play = Vec::new();
        for (map, conditions) in tournament.maps.iter().zip(submission.conditions(terms)) {
            let kept = if self.plays_all_again { None } else { tournament.store.game(&student, map)? };
            games_to_play.push(Some(conditions).filter(|now| kept.is_none_or(|game| !game.holds_under(now))));
        }
        let entrant = match games_to_play.iter().any(Option::is_some) {
            true => Entrant::prepare(submission, &self.told, &tournament.runner)?.into(),
            false => OnceLock::new(),
        };
        Ok(Contestant { student, entrant, games_to_play })
    }

    /// Lists all who are in the class's folder, and anyone else who was marked on these maps before.
    pub(super) fn everyone(
        &self,
        Tournament { store, maps, .. }: &Tournament,
    ) -> anyhow::Result<Vec<Student>> {
        let mut everyone = store.students()?;
        everyone.retain(|student| maps.iter().any(|map| store.has_game(student, map)));
        everyone.extend(self.names.iter().map(|name| Student::named(name)));
        everyone.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
        everyone.dedup();
        Ok(everyone)
    }
}

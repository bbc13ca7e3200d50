//! Who is marked: an agent that has been unpacked, found and built, or else the reason why it could not be.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    AgentCommand, Limits, MarkingMap, Runner, Submission,
    class::{Program, may_be_run, own_files},
    fingerprint::Fingerprint,
    running::{Launch, LaunchPurpose, Remains, Workplace},
};
use crate::level::printable;

/// A compiler may need more memory than an agent is allowed.
const LEAST_BUILD_MEGABYTES: u64 = 2048;

/// What the teacher has said about every student's agent.
pub struct Instructions {
    /// Without this, each student's program is looked for.
    pub agent: Option<AgentCommand>,
    pub build: Option<AgentCommand>,
    pub build_time: Duration,
    pub limits: Limits,
}

impl Instructions {
    pub fn commands(&self) -> impl Iterator<Item = &AgentCommand> {
        self.agent.iter().chain(&self.build)
    }

    /// Names all that the teacher has said about a game on this map.
    pub fn terms(&self, map: &MarkingMap) -> String {
        let with_a_command = |fingerprint: Fingerprint, command: &AgentCommand| {
            let with_a_file = |fingerprint: Fingerprint, file: PathBuf| fingerprint.and_files(&file);
            command.teachers_files().fold(fingerprint.and(&command.typed), with_a_file)
        };
        let limits = Fingerprint::of(self.limits.to_string()).and(map.level.turns.to_string());
        self.commands().fold(limits, with_a_command).finish()
    }
}

pub struct Entrant {
    pub name: String,
    pub(super) place: Workplace,
    /// This starts its agent, or says why nothing can.
    pub(super) command: Result<AgentCommand, String>,
    /// These are the commands that were tried in building it.
    pub(super) builds: Vec<String>,
    /// This is all that its build wrote, if that failed.
    pub(super) build_log: String,
}

impl Entrant {
    /// Makes one that is run in the current folder.
    pub fn alone(command: AgentCommand) -> Self {
        let name = command.typed.clone();
        let command = command.program_in(Path::new(".")).map(|_| command);
        Self { name, place: Workplace::Here, command, builds: Vec::new(), build_log: String::new() }
    }

    /// Unpacks and builds a copy of a submission. It fails only for a fault of the marking, and not of the student.
    pub fn prepare(submission: &Submission, told: &Instructions, runner: &Runner) -> anyhow::Result<Self> {
        let files = runner.new_folder()?;
        let mut workshop = Workshop {
            runner,
            told,
            files,
            folder: PathBuf::new(),
            builds: Vec::new(),
            build_log: String::new(),
        };
        let command = match workshop.make(submission) {
            Ok(command) => Ok(command),
            Err(Setback::Students(obstacle)) => Err(obstacle),
            Err(Setback::Ours(error)) => return Err(error),
        };
        let Workshop { files, folder, builds, build_log, .. } = workshop;
        Ok(Self {
            name: submission.name.clone(),
            place: Workplace::CopyOf { files, folder },
            command,
            builds,
            build_log,
        })
    }

    /// Says why its agent cannot be started, if it cannot.
    pub fn obstacle(&self) -> Option<&str> {
        self.command.as_ref().err().map(String::as_str)
    }

    /// Says what is run, and in which of the student's folders.
    pub(super) fn what_is_run(&self) -> String {
        let Ok(command) = &self.command else { return String::new() };
        printable(&match &self.place {
            Workplace::CopyOf { folder, .. } if folder != Path::new("") => {
                format!("{} in {}", command.typed, folder.display())
            }
            _ => command.typed.clone(),
        })
    }
}

enum Setback {
    Students(String),
    Ours(anyhow::Error),
}

impl From<String> for Setback {
    fn from(obstacle: String) -> Self {
        Self::Students(obstacle)
    }
}

/// A student's files, while they are being made ready.
struct Workshop<'a> {
    runner: &'a Runner,
    told: &'a Instructions,
    files: PathBuf,
    /// Commands are run in this subfolder of the files.
    folder: PathBuf,
    builds: Vec<String>,
    build_log: String,
}

impl Workshop<'_> {
    fn make(&mut self, submission: &Submission) -> Result<AgentCommand, Setback> {
        submission.unpack(&self.files)?;
        self.enter_wrappers();
        if let Some(build) = &self.told.build {
            self.build(std::slice::from_ref(build))?;
        }
        let command = match &self.told.agent {
            Some(command) => command.clone(),
            None => self.find_and_build()?,
        };
        command.program_in(&self.files.join(&self.folder))?;
        Ok(command)
    }

    /// Goes down through each folder that is alone in its parent, as a zip's often is, unless a command names it.
    fn enter_wrappers(&mut self) {
        let named: Vec<_> = self.told.commands().flat_map(AgentCommand::paths).collect();
        loop {
            let entries: Vec<_> = own_files(&self.files.join(&self.folder), 1).collect();
            let [only] = &entries[..] else { return };
            let is_named = named.iter().flatten().any(|part| part == only.file_name());
            if is_named || !only.file_type().is_dir() {
                return;
            }
            self.folder.push(only.file_name());
        }
    }

    fn find_and_build(&mut self) -> Result<AgentCommand, Setback> {
        let Program { folder, builds, command } = Program::find(&self.files)?;
        self.folder = folder;
        let before = self.programs();
        self.build(&builds)?;
        if let Some(command) = command {
            return Ok(command);
        }
        let after = self.programs();
        let made: Vec<_> = after.iter().filter(|program| !before.contains(program)).collect();
        let is_the_agent = |(file, _): &&(PathBuf, _)| {
            file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("agent"))
        };
        let only_one_made = made.first().copied().filter(|_| made.len() == 1);
        let (program, _) = (made.iter().copied().find(is_the_agent).or(only_one_made))
            .or_else(|| after.iter().find(is_the_agent))
            .ok_or_else(|| format!("its Makefile made {} programs, and none is called agent", made.len()))?;
        Ok(AgentCommand::new(&Path::new(".").join(program).to_string_lossy(), None::<String>))
    }

    /// Lists the files that may be run, each with the time when it was written.
    fn programs(&self) -> Vec<(PathBuf, Option<std::time::SystemTime>)> {
        let folder = self.files.join(&self.folder);
        let program = |entry: walkdir::DirEntry| {
            let facts = fs::symlink_metadata(entry.path()).ok().filter(may_be_run)?;
            Some((entry.path().strip_prefix(&folder).ok()?.to_owned(), facts.modified().ok()))
        };
        own_files(&folder, 3).filter_map(program).collect()
    }

    /// Tries these ways to build in turn, until one works. If none does, the last one says why.
    fn build(&mut self, ways: &[AgentCommand]) -> Result<(), Setback> {
        let megabytes = self.told.limits.megabytes.map(|allowed| allowed.max(LEAST_BUILD_MEGABYTES));
        let limits = Limits { time: self.told.build_time, megabytes, ..self.told.limits };
        let mut outcome = Ok(());
        for command in ways {
            self.builds.push(printable(&command.typed));
            command
                .program_in(&self.files.join(&self.folder))
                .map_err(|why| format!("its build failed: {why}"))?;
            let place = Workplace::CopyOf { files: self.files.clone(), folder: self.folder.clone() };
            let launch = Launch { command, place: &place, purpose: LaunchPurpose::Build, limits };
            let remains = self.runner.build(&launch).map_err(Setback::Ours)?;
            outcome = self.judge(&remains);
            if outcome.is_ok() {
                break;
            }
        }
        Ok(outcome?)
    }

    fn judge(&mut self, remains: &Remains) -> Result<(), String> {
        self.build_log.clear();
        if remains.status.is_some_and(|status| status.success()) {
            return Ok(());
        }
        self.build_log = format!("{}\n{}", remains.output.text(), remains.errors.text()).trim().into();
        // A compiler's first complaint is the one that matters.
        let first_error = self.build_log.lines().find(|line| line.to_lowercase().contains("error"));
        Err(match (remains.overrun, first_error.or(self.build_log.lines().last())) {
            (Some(overrun), _) => format!("its build {overrun}"),
            (None, Some(line)) => format!("its build failed: {}", line.chars().take(240).collect::<String>()),
            (None, None) => "its build failed, and said nothing".into(),
        })
    }
}

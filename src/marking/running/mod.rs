//! Running a stranger's program: where, with what in reach, and within which limits.

mod capture;
pub(super) mod cause;
mod process;
#[cfg_attr(not(target_os = "linux"), path = "no_sandbox.rs")]
mod sandbox;
mod signals;
mod usage;
mod watchdog;

use std::{
    fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicUsize, Ordering},
};

use anyhow::{Context, anyhow};
pub use capture::Notes;
pub use process::{AgentProcess, Remains};
#[cfg(target_os = "linux")]
pub use sandbox::InsideArgs;
use sandbox::Sandbox;
pub use signals::{end_agents_on_a_signal, is_interrupted};
use tempfile::TempDir;
pub use watchdog::{Limits, Overrun};

use super::{AgentCommand, class::Copier};
use crate::net::listen;

/// Where a program is run.
pub enum Workplace {
    /// This is the current folder, which suits the user's own agents.
    Here,
    /// This is a subfolder of a student's files, which each game gets a fresh copy of.
    CopyOf { files: PathBuf, folder: PathBuf },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum LaunchPurpose {
    /// What it writes among the student's files is kept.
    Build,
    /// It is told its port, and what it writes is thrown away.
    Game,
}

pub struct Launch<'a> {
    pub command: &'a AgentCommand,
    pub place: &'a Workplace,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "Only a sandbox needs to be told."))]
    pub purpose: LaunchPurpose,
    pub limits: Limits,
}

/// What confined programs may read, beyond the system's languages and libraries.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "Only Linux has a sandbox."))]
pub struct Access<'a> {
    /// The programs and files that these name are lent.
    pub commands: Vec<&'a AgentCommand>,
    pub lent: &'a [PathBuf],
    /// These are hidden even if they lie inside something that is lent.
    pub secret: Vec<PathBuf>,
}

pub struct Runner {
    /// This holds every copy of students' files, and is removed with the runner.
    workspace: TempDir,
    folders_made: AtomicUsize,
    sandbox: Option<Sandbox>,
}

/// A program that has been started for a game.
pub struct Started {
    pub process: AgentProcess,
    pub listener: TcpListener,
}

impl Runner {
    /// Makes one that runs programs with the user's own rights.
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let workspace =
            builder.prefix("hollow-marking-").tempdir().context("cannot make a temporary folder")?;
        Ok(Self { workspace, folders_made: AtomicUsize::new(0), sandbox: None })
    }

    /// Confines every program from now on, once a trial has shown that this system can.
    pub fn confine(&mut self, mut access: Access) -> anyhow::Result<()> {
        access.secret.push(self.workspace.path().into());
        let sandbox = Sandbox::new(&access, &self.new_folder()?).map_err(|cause| {
            anyhow!(
                "students' programs cannot be confined here: {cause:#}\n\
                 With --unconfined they run with all your rights, so do that only in a container or machine of its own."
            )
        })?;
        self.sandbox = Some(sandbox);
        Ok(())
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn new_folder(&self) -> anyhow::Result<PathBuf> {
        let folder = self.workspace.path().join(self.folders_made.fetch_add(1, Ordering::SeqCst).to_string());
        fs::create_dir(&folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
        Ok(folder)
    }

    /// Runs a build to its end.
    pub(super) fn build(&self, launch: &Launch) -> anyhow::Result<Remains> {
        match (&self.sandbox, launch.place) {
            (Some(sandbox), Workplace::CopyOf { files, folder }) => sandbox.build(launch, files, folder),
            (None, Workplace::CopyOf { files, folder }) => {
                let command = unconfined(launch, &files.join(folder)).map_err(|why| anyhow!(why))?;
                Ok(AgentProcess::start(command, launch.limits)?.end(launch.limits.time))
            }
            (_, Workplace::Here) => unreachable!("only a student's files are built"),
        }
    }

    /// Starts an agent. The outer error is the marking's own, and the inner one says what is wrong with the agent.
    pub(super) fn start(&self, launch: &Launch) -> anyhow::Result<Result<Started, String>> {
        let (folder, copy) = match (&self.sandbox, launch.place) {
            (Some(sandbox), Workplace::CopyOf { files, folder }) => {
                return sandbox.start(launch, files, folder).map(Ok);
            }
            (None, Workplace::CopyOf { files, folder }) => {
                let copy = tempfile::tempdir_in(&self.workspace)?;
                Copier::for_a_student().copy_for_a_game(files, copy.path())?;
                (copy.path().join(folder), Some(copy))
            }
            (_, Workplace::Here) => (PathBuf::from("."), None),
        };
        let listener = listen("127.0.0.1", 0)?;
        let port = listener.local_addr()?.port().to_string();
        Ok(unconfined(launch, &folder).and_then(|mut command| {
            command.args(["-p", &port]);
            let mut process =
                AgentProcess::start(command, launch.limits).map_err(|cause| cause.to_string())?;
            process.folder = copy;
            Ok(Started { process, listener })
        }))
    }
}

fn unconfined(launch: &Launch, folder: &Path) -> Result<Command, String> {
    let mut command = Command::new(launch.command.program_in(folder)?);
    command.current_dir(folder).envs(environment(launch.limits));
    #[cfg(windows)]
    if launch.command.program == "cmd" {
        // It does not undo the quoting that other programs' arguments are given.
        std::os::windows::process::CommandExt::raw_arg(&mut command, launch.command.arguments.join(" "));
        return Ok(command);
    }
    command.args(&launch.command.arguments);
    Ok(command)
}

/// Lists the variables that every program is given.
fn environment(limits: Limits) -> Vec<(&'static str, String)> {
    // Python would otherwise hold back what it prints to a pipe, and on Windows would print it in a code page.
    let mut variables = vec![("PYTHONUNBUFFERED", "1".into()), ("PYTHONUTF8", "1".into())];
    // Runtimes size themselves by the machine, which would make marks depend on it.
    if let Some(megabytes) = limits.megabytes {
        variables
            .push(("JAVA_TOOL_OPTIONS", format!("-Xmx{}m -XX:ActiveProcessorCount=1", megabytes * 3 / 4)));
        variables.push(("OMP_NUM_THREADS", "1".into()));
    }
    variables
}

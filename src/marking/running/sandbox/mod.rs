//! Confining a program with bubblewrap, which gives it files, processes and a network of its own.
//!
//! Bubblewrap first runs this very program inside, as [`InsideArgs`]. That copies the student's files, opens the one
//! port there is, hands it out to the marker, and then becomes the student's program.

mod handover;
mod inside;
mod lending;

use std::{
    env, fs,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::net::UnixStream,
    },
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use handover::Handover;
pub use inside::InsideArgs;
use lending::Loans;

use super::{
    Access, AgentProcess, Launch, LaunchPurpose, Limits, Remains, Started, Workplace, environment,
    usage::{Family, UsageMeter},
};
use crate::marking::{AgentCommand, class::Copier};

/// These are where this program, the student's files and the copy of them are inside.
const HOLLOW: &str = "/.hollow";
const SUBMISSION: &str = "/submission";
const HOME: &str = "/home/agent";
/// Files in a sandbox are held in memory, so each place that can be written to has a size.
const ROOM_BYTES: u64 = 64 << 20;

pub struct Sandbox {
    bubblewrap: PathBuf,
    hollow: PathBuf,
    loans: Loans,
}

impl Sandbox {
    /// Makes one, and tries it on a command that does nothing.
    pub fn new(access: &Access, empty_folder: &Path) -> anyhow::Result<Self> {
        let bubblewrap =
            which::which("bwrap").ok().context("bubblewrap is not installed: it needs 0.8 or later")?;
        let sandbox =
            Self { bubblewrap, hollow: env::current_exe()?, loans: Loans::new(access, empty_folder)? };
        let limits = Limits { time: Duration::from_secs(60), megabytes: None, processes: None };
        let launch = Launch {
            command: &AgentCommand::in_a_shell(""),
            place: &Workplace::Here,
            purpose: LaunchPurpose::Build,
            limits,
        };
        let trial = sandbox.build(&launch, empty_folder, Path::new(""))?;
        ensure!(trial.status.is_some_and(|status| status.success()), "{}", trial.errors.text());
        Ok(sandbox)
    }

    pub fn start(&self, launch: &Launch, files: &Path, folder: &Path) -> anyhow::Result<Started> {
        self.set_up(launch, files, folder).map(|(started, _)| started)
    }

    /// Runs a build. If it works, the student's files are replaced by what it made of them.
    pub fn build(&self, launch: &Launch, files: &Path, folder: &Path) -> anyhow::Result<Remains> {
        let (Started { process, .. }, home) = self.set_up(launch, files, folder)?;
        let mut remains = process.end(launch.limits.time);
        if remains.status.is_some_and(|status| status.success()) {
            fs::remove_dir_all(files)?;
            // The sandbox has gone, but its home lasts for as long as it is held open.
            let home = PathBuf::from(format!("/proc/self/fd/{}", home.as_raw_fd()));
            if let Err(cause) = Copier::for_a_student().copy(&home, files) {
                remains.fail(&format!("error: what it made cannot be kept: {cause}"));
            }
        }
        Ok(remains)
    }

    fn set_up(&self, launch: &Launch, files: &Path, folder: &Path) -> anyhow::Result<(Started, OwnedFd)> {
        let (ours, theirs) = UnixStream::pair()?;
        let mut process = AgentProcess::start_reading(
            OwnedFd::from(theirs).into(),
            self.command(launch, files, folder),
            launch.limits,
        )?;
        let Ok(Handover { listener, processes, home }) = Handover::receive(&ours) else {
            bail!("the sandbox failed: {}", process.end(Duration::from_secs(1)).errors.text());
        };
        process.watchdog.meter = UsageMeter::new(Family::InSandbox(processes));
        Ok((Started { process, listener: listener.into() }, home))
    }

    fn command(&self, launch: &Launch, files: &Path, folder: &Path) -> Command {
        let mut command = Command::new(&self.bubblewrap);
        // Bubblewrap's own environment can be read from inside, so it is not enough to have it clear its child's.
        command.env_clear().current_dir("/").envs([("HOME", HOME), ("LANG", "C.UTF-8")]);
        command.envs(environment(launch.limits)).envs(self.loans.variables.iter().cloned());
        command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        command.args(["--die-with-parent", "--new-session", "--hostname", "localhost"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        let home_bytes = match launch.purpose {
            LaunchPurpose::Build => Copier::STUDENTS_BYTES,
            LaunchPurpose::Game => bytes_in(files),
        };
        for (room, bytes) in [("/dev/shm", 0), ("/tmp", 0), (HOME, home_bytes)] {
            command.args(["--size", &(bytes + ROOM_BYTES).to_string(), "--tmpfs", room]);
        }
        command.args(&self.loans.arguments);
        command.arg("--ro-bind").arg(files).arg(SUBMISSION).arg("--ro-bind").arg(&self.hollow).arg(HOLLOW);
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--", HOLLOW, "inside-a-sandbox"]);
        command.args(launch.limits.processes.map(|most| format!("--processes={most}")));
        command.arg(launch.purpose.to_string()).arg(Path::new(HOME).join(folder));
        command.arg("--").arg(&launch.command.program).args(&launch.command.arguments);
        command
    }
}

/// Measures the room that a copy of a folder takes in memory, where each file fills whole pages.
fn bytes_in(folder: &Path) -> u64 {
    let is_copied = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || !crate::marking::class::is_a_virtual_environment(entry.path())
    };
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_copied).flatten();
    entries.flat_map(|entry| entry.metadata()).map(|facts| facts.len().next_multiple_of(4096)).sum()
}

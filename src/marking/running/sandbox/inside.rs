//! The first thing that runs inside a sandbox.

use std::{
    convert::Infallible,
    env,
    fs::{self, File},
    io,
    net::{Ipv4Addr, TcpListener},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::Context;
use clap::Args;
use procfs::KernelVersion;
use rustix::process::{Resource, Rlimit, setrlimit};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{HOME, SUBMISSION, handover::Handover};
use crate::marking::{class::Copier, running::LaunchPurpose};

/// These would hold memory where it is not measured, or reach the keys that outlast a process.
const REFUSED_CALLS: [libc::c_long; 9] = [
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
];

#[derive(Args)]
pub struct InsideArgs {
    #[arg(long)]
    processes: Option<u64>,
    purpose: LaunchPurpose,
    folder: PathBuf,
    #[arg(required = true)]
    command: Vec<String>,
}

impl InsideArgs {
    /// Returns only if the student's program could not take this one's place.
    pub fn execute(self) -> anyhow::Result<Infallible> {
        let (submission, home, mut copier) =
            (Path::new(SUBMISSION), Path::new(HOME), Copier::for_a_student());
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder).stdin(Stdio::null());
        match self.purpose {
            LaunchPurpose::Build => copier.copy(submission, home)?,
            LaunchPurpose::Game => {
                copier.copy_for_a_game(submission, home)?;
                command.args(["-p", &listener.local_addr()?.port().to_string()]);
            }
        }
        self.restrict().context("cannot restrict the program")?;
        let (processes, home) = (File::open("/proc")?.into(), File::open(home)?.into());
        Handover { listener: listener.into(), processes, home }.send(io::stdin())?;
        Err(command.exec()).with_context(|| format!("cannot run {}", self.command[0]))
    }

    fn restrict(&self) -> anyhow::Result<()> {
        let limit = |resource, most| setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
        limit(Resource::Core, 0)?;
        // The watchdog ends a program at its limit, and this holds it back until the watchdog next looks. An older
        // kernel would count the user's processes outside the sandbox too.
        if let Some(most) = self.processes
            && KernelVersion::current()? >= KernelVersion::new(5, 14, 0)
        {
            limit(Resource::Nproc, 2 * most)?;
        }
        // If the machine runs out of memory all the same, this program is the first to go.
        fs::write("/proc/self/oom_score_adj", "1000")?;
        let calls = REFUSED_CALLS.map(|call| (call, Vec::new())).into();
        let refusal = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, env::consts::ARCH.try_into()?)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}

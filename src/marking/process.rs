//! Someone's program as a running process, which is ended with all that it started.

use std::{
    any::Any,
    collections::BTreeMap,
    io,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResUse, Wait4};

use super::capture::{Capture, Captured};

pub const POLL: Duration = Duration::from_millis(1);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct AgentProcess {
    id: u32,
    output: Capture,
    errors: Capture,
}

/// What is known of a process once it has ended.
#[derive(Default)]
pub struct Remains {
    /// This is `None` if it did not end by itself.
    pub status: Option<ExitStatus>,
    pub processor_time: Duration,
    pub output: Captured,
    pub errors: Captured,
}

/// A process group or, on Windows, a job.
struct Family {
    wrapper: Box<dyn ChildWrapper>,
    /// This is set once the first process has exited, whatever has become of those that it started.
    exit: Option<ResUse>,
}

impl Family {
    fn first(&mut self) -> &mut Child {
        let first: &mut dyn Any = self.wrapper.inner_mut();
        first.downcast_mut().expect("there is one wrapper around the child")
    }

    fn poll(&mut self) -> Option<ResUse> {
        if self.exit.is_none() {
            self.exit = self.first().try_wait4().ok().flatten();
        }
        self.exit
    }

    /// Killing fails only if the processes have gone already.
    fn kill(&mut self) {
        let _ = self.wrapper.start_kill();
        // The first process may have left its group.
        if self.poll().is_none() {
            let _ = self.first().kill();
        }
    }
}

/// Locks the processes that are running, by their ids. They do not hear the terminal's signals, so the handler must
/// be able to reach them.
fn running() -> MutexGuard<'static, BTreeMap<u32, Family>> {
    static RUNNING: Mutex<BTreeMap<u32, Family>> = Mutex::new(BTreeMap::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl+C, SIGTERM and SIGHUP end every agent, and set [`is_interrupted`]. A second signal ends the program.
pub fn end_agents_on_a_signal() {
    // Without the handler the games are still played, though a signal then leaves the agents behind.
    let _ = ctrlc::set_handler(|| {
        let is_the_second = IS_INTERRUPTED.swap(true, Ordering::SeqCst);
        running().values_mut().for_each(Family::kill);
        if is_the_second {
            std::process::exit(130);
        }
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

impl AgentProcess {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (output, output_end) = io::pipe()?;
        let (errors, errors_end) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(output_end).stderr(errors_end);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = running();
        if is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let wrapper = command.spawn()?;
        let id = wrapper.id();
        running.insert(id, Family { wrapper, exit: None });
        Ok(Self { id, output: Capture::of(output), errors: Capture::of(errors) })
    }

    pub fn has_exited(&self) -> bool {
        self.exit_by(Instant::now()).is_some()
    }

    fn exit_by(&self, deadline: Instant) -> Option<ResUse> {
        loop {
            let exit = running().get_mut(&self.id)?.poll();
            if exit.is_some() || Instant::now() >= deadline {
                return exit;
            }
            thread::sleep(POLL);
        }
    }

    /// Gives the process this long to end by itself, and then ends it and all that it started.
    pub fn end(self, grace: Duration) -> Remains {
        /// Only a process that is stuck in the system outlives being killed by this long.
        const DYING: Duration = Duration::from_secs(5);
        let status = self.exit_by(Instant::now() + grace).map(|exit| exit.status);
        let time_before_the_kill = if status.is_none() { time_of_the_group(self.id) } else { Duration::ZERO };
        running().entry(self.id).and_modify(Family::kill);
        let exit = self.exit_by(Instant::now() + DYING);
        running().remove(&self.id);
        Remains {
            status,
            processor_time: exit
                .map_or(Duration::ZERO, |exit| exit.rusage.utime + exit.rusage.stime)
                .max(time_before_the_kill),
            output: self.output.finish(),
            errors: self.errors.finish(),
        }
    }
}

/// Adds up the processor time of a group that is still running. A script that is killed along with its program never
/// learns that program's time, and so cannot pass it on.
#[cfg(target_os = "linux")]
fn time_of_the_group(leader: u32) -> Duration {
    let processes = procfs::process::all_processes().into_iter().flatten().flatten();
    let members =
        processes.flat_map(|process| process.stat()).filter(|stat| stat.pgrp.cast_unsigned() == leader);
    let ticks: u64 =
        members.map(|stat| stat.utime + stat.stime + (stat.cutime + stat.cstime).cast_unsigned()).sum();
    Duration::from_millis(1000 * ticks / procfs::ticks_per_second())
}

#[cfg(not(target_os = "linux"))]
fn time_of_the_group(_: u32) -> Duration {
    Duration::ZERO
}

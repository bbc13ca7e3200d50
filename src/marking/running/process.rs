//! Someone's program as a running process, which is ended with all that it started.

use std::{
    any::Any,
    collections::BTreeMap,
    io,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use wait4::{ResUse, Wait4};

use super::{
    Limits, Overrun,
    capture::{Capture, Captured},
    is_interrupted,
    usage::{Family, UsageMeter},
    watchdog::{Watchdog, within},
};

/// Only a process that is stuck in the system outlives being killed by this long.
const DYING: Duration = Duration::from_secs(30);

pub struct AgentProcess {
    id: u32,
    pub watchdog: Watchdog,
    /// This is the copy of a student's files that it runs in, which is removed once it has ended.
    pub(super) folder: Option<TempDir>,
    output: Capture,
    errors: Capture,
}

/// What is known of a process once it has ended.
#[derive(Default)]
pub struct Remains {
    /// This is `None` if it did not end by itself.
    pub status: Option<ExitStatus>,
    /// This is the limit that it passed while it was given time to end.
    pub overrun: Option<Overrun>,
    pub processor_time: Duration,
    pub output: Captured,
    pub errors: Captured,
}

impl Remains {
    /// Makes a process that succeeded count as having failed, for this reason.
    #[cfg(target_os = "linux")]
    pub(super) fn fail(&mut self, reason: &str) {
        self.status = None;
        self.output = Captured::default();
        self.errors = Captured::of(reason);
    }
}

/// A process group or, on Windows, a job.
struct Group {
    wrapper: Box<dyn ChildWrapper>,
    /// This is set once the first process has exited, whatever has become of those that it started.
    exit: Option<ResUse>,
}

impl Group {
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
fn running() -> MutexGuard<'static, BTreeMap<u32, Group>> {
    static RUNNING: Mutex<BTreeMap<u32, Group>> = Mutex::new(BTreeMap::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn kill_every_agent() {
    running().values_mut().for_each(Group::kill);
}

fn exit_of(id: u32) -> Option<ResUse> {
    running().get_mut(&id)?.poll()
}

impl AgentProcess {
    pub(super) fn start(command: Command, limits: Limits) -> io::Result<Self> {
        Self::start_reading(Stdio::null(), command, limits)
    }

    pub(super) fn start_reading(input: Stdio, mut command: Command, limits: Limits) -> io::Result<Self> {
        let (output, output_end) = Capture::new()?;
        let (errors, errors_end) = Capture::new()?;
        command.stdin(input).stdout(output_end).stderr(errors_end);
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
        running.insert(id, Group { wrapper, exit: None });
        let watchdog = Watchdog::new(UsageMeter::new(Family::LedBy(id)), limits);
        Ok(Self { id, watchdog, folder: None, output, errors })
    }

    /// Waits until there is an answer to this, which is `None` if the process exits first.
    pub fn wait_for<T>(&mut self, mut ask: impl FnMut() -> Option<T>) -> Result<Option<T>, Overrun> {
        let id = self.id;
        let mut answer_or_exit = || {
            let had_exited = exit_of(id).is_some();
            ask().map(Some).or(had_exited.then_some(None))
        };
        self.watchdog.wait_for(|time| within(time, &mut answer_or_exit))
    }

    /// Says that whatever it prints from now on belongs to its next move.
    pub fn note_a_move(&mut self) {
        self.output.note_a_move();
        self.errors.note_a_move();
    }

    /// Gives the process this much more time to end by itself, and then ends it and all that it started.
    pub fn end(mut self, grace: Duration) -> Remains {
        self.watchdog.allow(grace);
        let overrun = if grace.is_zero() { None } else { self.wait_for(|| None::<()>).err() };
        let status = exit_of(self.id).map(|exit| exit.status);
        running().entry(self.id).and_modify(Group::kill);
        let exit = within(DYING, || exit_of(self.id));
        running().remove(&self.id);
        within(DYING, || (self.watchdog.meter.measure().threads == 0).then_some(()));
        let time_by_the_system = exit.map_or(Duration::ZERO, |exit| exit.rusage.utime + exit.rusage.stime);
        Remains {
            status,
            overrun,
            processor_time: time_by_the_system.max(self.watchdog.processor_time()),
            output: self.output.finish(),
            errors: self.errors.finish(),
        }
    }
}

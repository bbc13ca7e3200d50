//! Someone's agent as a running process, which is ended with all that it started.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard, Once, PoisonError, mpsc},
    thread,
    time::Duration,
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::level::printable;

const STDERR_BYTES: u64 = 8 << 10;

pub(super) struct AgentProcess {
    id: u32,
    stderr: mpsc::Receiver<Vec<u8>>,
}

/// Locks the agents that are running, by their ids. Each is a process group or, on Windows, a job. They do not
/// hear the terminal's Ctrl+C, so its handler must be able to reach them.
fn running_agents() -> MutexGuard<'static, BTreeMap<u32, Box<dyn ChildWrapper>>> {
    static RUNNING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Killing fails only if the processes have gone already.
fn kill(agent: &mut dyn ChildWrapper) {
    let _ = agent.start_kill();
    // The first process may have left its group.
    let _ = agent.inner_mut().start_kill();
}

impl AgentProcess {
    pub fn start(program: &str, arguments: &[String], port: u16) -> io::Result<Self> {
        static INTERRUPT: Once = Once::new();
        INTERRUPT.call_once(|| {
            // Without the handler the tournament still runs, though Ctrl+C then leaves the agent behind.
            let _ = ctrlc::set_handler(|| {
                let mut running = running_agents();
                running.values_mut().for_each(|agent| kill(agent.as_mut()));
                std::process::exit(130)
            });
        });
        let (mut errors, errors_end) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(arguments).args(["-p", &port.to_string()]);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors_end);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = running_agents();
        let agent = command.spawn()?;
        let id = agent.id();
        running.insert(id, agent);
        let (sender, stderr) = mpsc::channel();
        thread::spawn(move || {
            let mut first = Vec::new();
            let _ = (&mut errors).take(STDERR_BYTES).read_to_end(&mut first);
            let _ = sender.send(first);
            io::copy(&mut errors, &mut io::sink())
        });
        Ok(Self { id, stderr })
    }

    /// Whether the process that was started has exited, whatever has become of those that it started.
    pub fn has_exited(&self) -> bool {
        running_agents()
            .get_mut(&self.id)
            .is_none_or(|agent| !matches!(agent.inner_mut().try_wait(), Ok(None)))
    }

    /// Returns the last line of the first 8 kB that the agent wrote to standard error, where a crash names
    /// its cause.
    pub fn last_error_line(self) -> Option<String> {
        // A crashing agent closes its socket first, and needs a moment to finish its sentence.
        let moment = Duration::from_millis(500);
        let said = self.stderr.recv_timeout(moment).or_else(|_| {
            self.end();
            self.stderr.recv_timeout(moment)
        });
        let said = String::from_utf8_lossy(&said.ok()?).into_owned();
        Some(printable(said.trim().lines().last()?).chars().take(200).collect())
    }

    fn end(&self) {
        if let Some(mut agent) = running_agents().remove(&self.id) {
            kill(agent.as_mut());
            let _ = agent.inner_mut().wait();
        }
    }
}

impl Drop for AgentProcess {
    fn drop(&mut self) {
        self.end();
    }
}

//! Someone's agent as a running process, which is ended with all that it started.

use std::{
    io::{self, Read},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, Once, PoisonError, mpsc},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::level::printable;

const STDERR_BYTES: u64 = 8 << 10;

pub(super) struct AgentProcess {
    child: Child,
    stderr: mpsc::Receiver<Vec<u8>>,
}

/// Locks the id of the running agent's process group. Being a group of its own, it does not hear the
/// terminal's Ctrl+C.
fn running_group() -> MutexGuard<'static, Option<Pid>> {
    static GROUP: Mutex<Option<Pid>> = Mutex::new(None);
    GROUP.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end_group() {
    if let Some(group) = running_group().take() {
        // Killing the group fails only if all of its processes have gone already.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

impl AgentProcess {
    pub fn start(program: &str, arguments: &[String], port: u16) -> io::Result<Self> {
        static INTERRUPT: Once = Once::new();
        INTERRUPT.call_once(|| {
            // Without the handler the tournament still runs, though Ctrl+C then leaves the agent behind.
            let _ = ctrlc::set_handler(|| {
                end_group();
                std::process::exit(130)
            });
        });

        let (mut errors, errors_end) = io::pipe()?;
        let mut group = running_group();
        let child = (Command::new(program).args(arguments).args(["-p", &port.to_string()]).process_group(0))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(errors_end)
            .spawn()?;
        *group = Some(Pid::from_child(&child));

        let (sender, stderr) = mpsc::channel();
        thread::spawn(move || {
            let mut first = Vec::new();
            let _ = (&mut errors).take(STDERR_BYTES).read_to_end(&mut first);
            let _ = sender.send(first);
            io::copy(&mut errors, &mut io::sink())
        });
        Ok(Self { child, stderr })
    }

    /// Whether the process has exited. It is left unreaped, so that its group's id cannot pass to a stranger.
    pub fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    /// Returns the last line of the first 8 kB that the agent wrote to standard error, where a crash names
    /// its cause.
    pub fn last_error_line(self) -> Option<String> {
        // A crashing agent closes its socket first, and needs a moment to finish its sentence.
        let moment = Duration::from_millis(500);
        let said = self.stderr.recv_timeout(moment).or_else(|_| {
            end_group();
            self.stderr.recv_timeout(moment)
        });
        let said = String::from_utf8_lossy(&said.ok()?).into_owned();
        Some(printable(said.trim().lines().last()?).chars().take(200).collect())
    }
}

impl Drop for AgentProcess {
    fn drop(&mut self) {
        end_group();
        // The process may have left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

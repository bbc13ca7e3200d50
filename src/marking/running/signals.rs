//! Stopping a tournament from outside.

use std::sync::atomic::{AtomicBool, Ordering};

use super::process::kill_every_agent;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

/// A second signal ends the program at once.
fn interrupt() {
    let is_the_second = IS_INTERRUPTED.swap(true, Ordering::SeqCst);
    kill_every_agent();
    if is_the_second {
        std::process::exit(130);
    }
}

/// Makes Ctrl+C, SIGTERM and SIGHUP end every agent, and set [`is_interrupted`]. Under `nohup`, SIGHUP does nothing.
#[cfg(unix)]
pub fn end_agents_on_a_signal() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || signals.forever().for_each(|_| interrupt()));
    Ok(())
}

#[cfg(windows)]
pub fn end_agents_on_a_signal() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(interrupt)?)
}

#[cfg(target_os = "linux")]
fn is_under_nohup() -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign & (1 << (signal_hook::consts::SIGHUP - 1)) != 0)
}

/// Only Linux tells which signals are ignored without `unsafe`, but `nohup` also takes the terminal away.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;
    !std::io::stdout().is_terminal() && !std::io::stderr().is_terminal()
}

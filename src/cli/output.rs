//! Standard output, and progress on standard error.

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{analysis::Monitor, level_file::LevelError};

const REDRAW: Duration = Duration::from_millis(100);

/// Whoever was reading standard output has had enough. Unlike a socket's broken pipe, that is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct ClosedPipe;

pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(&(serde_json::to_string(value)? + "\n"))
}

/// Writes a line to standard error. If that has been closed too, only the exit status can still tell of a
/// failure.
pub fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Makes a progress bar, which is drawn only on a terminal and is wiped when dropped.
pub fn progress(games: u64) -> ProgressBar {
    bar(games, "{spinner} {wide_bar} {human_pos} of {human_len} games, {eta} left")
}

/// Runs a search. If it lasts a second, standard error says so: a terminal shows how much of the
/// search's effort is spent, and anything else gets one line.
pub fn searching<T>(doing: &str, search: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = &Monitor::default();
    // Nothing is ever sent. Dropping the sender is what says that the search has ended.
    let (sender, ending) = mpsc::channel::<()>();
    let goes_on_for = move |time| ending.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    thread::scope(|scope| {
        scope.spawn(move || {
            if !goes_on_for(Duration::from_secs(1)) {
                return;
            }
            let bar =
                bar(100, "{spinner} {msg} {wide_bar} {pos}% of its effort").with_message(doing.to_owned());
            if bar.is_hidden() {
                return remark(&format!("still {doing}..."));
            }
            while goes_on_for(REDRAW) {
                bar.set_position(monitor.percent_spent());
            }
        });
        let _sender = sender;
        search(monitor)
    })
}

fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(REDRAW);
    bar
}

pub fn complain(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(LevelError::Invalid(report)) => remark(report),
        _ => remark(&format!("error: {error:#}")),
    }
}

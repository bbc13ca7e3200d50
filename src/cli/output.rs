//! Standard output, and progress on standard error.

use std::io::{self, Write};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::level::LevelError;

/// Whoever was reading has had enough, which is no failure. A socket's broken pipe is one.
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

/// A line on standard error. If that has gone too, the exit status is all that is left to say it with.
pub fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Drawn only on a terminal, and wiped when dropped.
pub fn progress(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("a valid template")).with_finish(ProgressFinish::AndClear)
}

/// For work whose length is not known.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    spinner
}

pub fn complain(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(LevelError::Invalid(report)) => remark(report),
        _ => remark(&format!("error: {error:#}")),
    }
}

//! The commands' ways into the window.

use std::{path::PathBuf, sync::Arc, thread};

use super::Answer;
use crate::{
    level::{Level, Library},
    pieces::Action,
    window::{self, Feed, Opening},
};

pub fn menu(library: Library) -> anyhow::Result<()> {
    window::prepare(library, Opening::Menu)?.run()
}

pub fn play(library: Library, level: Arc<Level>, seed: u64, record: Option<PathBuf>) -> anyhow::Result<()> {
    window::prepare(library, Opening::Level { level, seed, record })?.run()
}

/// The engine keeps the agent's pace, and the window follows at the watcher's.
pub fn watch(
    library: Library,
    level: Arc<Level>,
    engine: impl FnOnce(&dyn Fn(Action)) -> anyhow::Result<Answer> + Send + 'static,
) -> anyhow::Result<Answer> {
    let feed = Feed::default();
    let window = window::prepare(library, Opening::Watch { level, feed: feed.clone() })?;
    let engine = thread::spawn(move || {
        let answer = engine(&|action| feed.push(action));
        feed.close();
        answer
    });
    window.run()?;
    if engine.is_finished() { engine.join().unwrap_or(Ok(Answer::No)) } else { Ok(Answer::No) }
}

//! The commands' ways into the window.

use std::{path::PathBuf, sync::Arc, thread};

use bevy::app::Plugin;

use super::{
    CommandStatus,
    network::{self, NetworkArgs},
};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::{Level, Library, Source},
    net::saucer::{Mission, Pilot},
    pieces::Action,
    window::{self, Desk, Feed, Fixture, Job, Opening, Outing},
};

pub fn menu(library: Library, offline: bool) -> anyhow::Result<()> {
    window::prepare(library, Opening::Menu { offline })?.run()
}

pub fn play(
    library: Library,
    name: PathBuf,
    source: Source,
    seed: Option<u64>,
    record: Option<PathBuf>,
) -> anyhow::Result<()> {
    window::prepare(library, Opening::Level { name, source, seed, record })?.run()
}

pub fn edit(library: Library, file: Option<PathBuf>) -> anyhow::Result<()> {
    let desk = Desk::open(&library, &file.map_or(Job::New(0), Job::Existing))?;
    window::prepare(library, Opening::Editor(Box::new(desk)))?.run()
}

/// The engine keeps the agent's pace, and the window follows at the watcher's.
pub fn watch(
    library: Library,
    level: Arc<Level>,
    engine: impl FnOnce(&dyn Fn(Action)) -> anyhow::Result<CommandStatus> + Send + 'static,
) -> anyhow::Result<CommandStatus> {
    let feed = Feed::default();
    let window = window::prepare(library, Opening::Watch { level, feed: feed.clone() })?;
    let engine = thread::spawn(move || {
        let answer = engine(&|action| feed.push(action));
        feed.close();
        answer
    });
    window.run()?;
    if engine.is_finished() { engine.join().unwrap_or(Ok(CommandStatus::No)) } else { Ok(CommandStatus::No) }
}

pub fn saucer(
    library: Library,
    (name, mission): (PathBuf, Mission),
    network: &NetworkArgs,
    text_port: Option<u16>,
    report: impl Plugin,
) -> anyhow::Result<()> {
    let outing = Outing { mission, pilot: if network.bot { Pilot::Bot } else { Pilot::Player }, text_port };
    let lobby = outing.lobby().prefilled(network.end(), network.place()?, &network.password);
    window::prepare(library, Opening::Saucer { name, outing: Box::new(outing), lobby })?
        .with((network::log, report))
        .run()
}

pub fn duel(
    library: Library,
    (name, source): (PathBuf, Source),
    network: &NetworkArgs,
    (seat, strength): (DuelSeat, Strength),
    report: impl Plugin,
) -> anyhow::Result<()> {
    let fixture = Fixture { source, seed: network.seed, turns: network.ticks, by_bot: network.bot };
    let lobby = fixture.lobby(seat, strength).prefilled(network.end(), network.place()?, &network.password);
    window::prepare(library, Opening::Duel { name, fixture, lobby })?.with((network::log, report)).run()
}

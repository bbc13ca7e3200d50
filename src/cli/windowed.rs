//! The commands' ways into the window.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use bevy::app::Plugin;

use super::{
    CommandStatus,
    network::{self, NetworkArgs},
};
pub use crate::window::write_music;
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::{
        Level,
        descent::{Descent, RunStart},
    },
    level_file::{Library, Shared, SharedGame, Source},
    net::saucer::TextPortPlace,
    net::{
        duel::Controller,
        saucer::{Mission, Pilot},
    },
    pieces::Exchange,
    window::{self, AgentFeed, Backup, DuelRequest, EditTarget, Opening, RaidRequest},
};

pub fn menu(library: Library, offline: bool) -> anyhow::Result<()> {
    window::prepare(library, Opening::Menu { offline })?.run()
}

pub fn play(library: Library, name: PathBuf, shared: Shared, record: Option<PathBuf>) -> anyhow::Result<()> {
    window::prepare(library, Opening::Level { name, shared, record })?.run()
}

pub fn pack(library: Library, path: PathBuf) -> anyhow::Result<()> {
    window::prepare(library, Opening::Pack(path))?.run()
}

/// Opens the menu with this file merged into the player's own, unless it is no backup.
pub fn backup(library: &Library, file: &Path) -> Option<anyhow::Result<()>> {
    let backup = Backup::read(file).transpose()?;
    Some(backup.and_then(|backup| window::prepare(library.clone(), Opening::Backup(backup.into()))?.run()))
}

/// A descent that was named by its own file is opened as a level is, and so is read again whenever that is saved.
pub fn descent(
    library: Library,
    name: Option<PathBuf>,
    descent: Arc<Descent>,
    start: Option<RunStart>,
) -> anyhow::Result<()> {
    match name.and_then(|name| Some((library.game(&name).ok()?, name))) {
        Some((game, name)) => {
            let shared = Shared::Game(SharedGame { seed: start.map(|start| start.seed), ..game });
            play(library, name, shared, None)
        }
        None => window::prepare(library, Opening::Descent { descent, start })?.run(),
    }
}

pub fn edit(library: Library, file: Option<PathBuf>) -> anyhow::Result<()> {
    let target = file.map(EditTarget::Existing).unwrap_or_default();
    window::prepare(library, Opening::Editor(target))?.run()
}

/// The engine keeps the agent's pace, and the window follows at the watcher's.
pub fn watch(
    library: Library,
    level: Arc<Level>,
    from: u32,
    notes: BTreeMap<u32, String>,
    engine: impl FnOnce(&dyn Fn(Exchange)) -> anyhow::Result<CommandStatus> + Send + 'static,
) -> anyhow::Result<CommandStatus> {
    let feed = AgentFeed::new(from, notes);
    let window = window::prepare(library, Opening::Watch { level, feed: feed.clone() })?;
    let engine = thread::spawn(move || {
        let answer = engine(&|exchange| feed.push(exchange));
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
    text_port: Option<TextPortPlace>,
    report: impl Plugin,
) -> anyhow::Result<()> {
    let pilot = if network.bot { Pilot::Bot } else { Pilot::Player };
    let request = RaidRequest { mission, pilot, text_port };
    let (address, port) = network.place()?;
    let form = request
        .form()
        .prefilled(network.end(), address, port, &network.password)
        .on_the_network(network.list || network.find);
    window::prepare(library, Opening::Saucer { name, request: Box::new(request), form })?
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
    let controller = if network.bot { Controller::Bot } else { Controller::Person };
    let request = DuelRequest { source, seed: network.seed, most_turns: network.ticks, controller };
    let (address, port) = network.place()?;
    let form = request
        .form(seat, strength)
        .prefilled(network.end(), address, port, &network.password)
        .on_the_network(network.list || network.find);
    window::prepare(library, Opening::Duel { name, request, form })?.with((network::log, report)).run()
}

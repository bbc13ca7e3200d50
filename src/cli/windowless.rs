//! Takes the place of `windowed` in a build without the window.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::app::Plugin;

use super::{CommandStatus, network::NetworkArgs};
use crate::{
    analysis::keeper::Strength,
    board::sighting::DuelSeat,
    level::{
        Level,
        descent::{Descent, RunStart},
    },
    level_file::{Library, Shared, Source},
    net::saucer::Mission,
    net::saucer::TextPortPlace,
    pieces::Exchange,
};

fn refuse<T>() -> anyhow::Result<T> {
    anyhow::bail!("this build has no window\n{}", crate::NO_WINDOW_NEEDED)
}

pub fn menu(_: Library, _: bool) -> anyhow::Result<()> {
    refuse()
}

pub fn play(_: Library, _: PathBuf, _: Shared, _: Option<PathBuf>) -> anyhow::Result<()> {
    refuse()
}

pub fn pack(_: Library, _: PathBuf) -> anyhow::Result<()> {
    refuse()
}

pub fn backup(_: &Library, _: &Path) -> Option<anyhow::Result<()>> {
    None
}

pub fn descent(_: Library, _: Option<PathBuf>, _: Arc<Descent>, _: Option<RunStart>) -> anyhow::Result<()> {
    refuse()
}

pub fn write_music(_: &Descent, _: &Path) -> anyhow::Result<()> {
    anyhow::bail!("this build has no sound")
}

pub fn edit(_: Library, _: Option<PathBuf>) -> anyhow::Result<()> {
    refuse()
}

pub fn watch(
    _: Library,
    _: Arc<Level>,
    _: u32,
    _: BTreeMap<u32, String>,
    _: impl FnOnce(&dyn Fn(Exchange)) -> anyhow::Result<CommandStatus>,
) -> anyhow::Result<CommandStatus> {
    refuse()
}

pub fn saucer(
    _: Library,
    _: (PathBuf, Mission),
    _: &NetworkArgs,
    _: Option<TextPortPlace>,
    _: impl Plugin,
) -> anyhow::Result<()> {
    refuse()
}

pub fn duel(
    _: Library,
    _: (PathBuf, Source),
    _: &NetworkArgs,
    _: (DuelSeat, Strength),
    _: impl Plugin,
) -> anyhow::Result<()> {
    refuse()
}

//! `--record`: a file that holds what `run --json` would print for the game so far.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::prelude::*;

use super::{Purpose, Session};
use crate::{
    board::{Progress, transcript},
    level::printable,
    window::opening::Opened,
};

#[derive(Resource)]
pub struct Record {
    /// Other levels that are played from the menu leave it alone.
    of: Opened,
    path: PathBuf,
    file: File,
    /// Why the file lacks part of this game.
    pub trouble: Option<String>,
}

impl Record {
    /// Leaves what the file holds alone until a game begins, in case the window never opens.
    pub fn open(path: &Path, of: Opened) -> anyhow::Result<Self> {
        let file = File::options().create(true).append(true).open(path).with_context(|| failure(path))?;
        Ok(Self { of, path: path.into(), file, trouble: None })
    }

    fn write(&mut self, lines: &str, anew: bool) -> io::Result<()> {
        if anew {
            self.file = File::create(&self.path)?;
            self.trouble = None;
        }
        self.file.write_all(lines.as_bytes())
    }
}

fn failure(path: &Path) -> String {
    format!("cannot record to {}", printable(&path.to_string_lossy()))
}

pub(super) fn catch_up(world: &mut World) {
    let is_its_level = world.get_resource::<Record>().is_some_and(|record| record.of == *world.resource());
    if !is_its_level || !is_recorded(world.resource()) {
        return;
    }
    let lines = transcript::catch_up(world);
    let anew = world.resource::<Progress>().turn == 0 && !lines.is_empty();
    let mut record = world.resource_mut::<Record>();
    if let Err(cause) = record.write(&lines, anew) {
        record.trouble = Some(format!("{}: {cause}", failure(&record.path)));
    }
}

fn is_recorded(session: &Session) -> bool {
    session.purpose == Purpose::Play && !session.is_duel()
}

//! `--record`: a file that holds what `run --json` would print for the game so far.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::prelude::*;

use crate::{
    board::transcript,
    level::printable,
    window::{
        navigation::Origin,
        playback::{GameMoved, Playback, PlayedGame},
        session::Purpose,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        (|_: On<GameMoved>, mut commands: Commands| commands.queue(write_new_lines)).run_if(is_recorded),
    );
}

#[derive(Resource)]
pub struct Recording {
    /// Only this level is recorded, and not others that are played from the menu.
    of: Origin,
    path: PathBuf,
    file: File,
    /// Why the file lacks part of this game.
    pub(super) failure: Option<String>,
}

impl Recording {
    /// Leaves what the file holds alone until a game begins, in case the window never opens.
    pub fn open(path: &Path, of: Origin) -> anyhow::Result<Self> {
        let file =
            File::options().create(true).append(true).open(path).with_context(|| cannot_record(path))?;
        Ok(Self { of, path: path.into(), file, failure: None })
    }

    fn write(&mut self, lines: &str, is_a_new_game: bool) -> io::Result<()> {
        if is_a_new_game {
            self.file = File::create(&self.path)?;
            self.failure = None;
        }
        self.file.write_all(lines.as_bytes())
    }
}

fn cannot_record(path: &Path) -> String {
    format!("cannot record to {}", printable(&path.to_string_lossy()))
}

fn is_recorded(recording: Option<Res<Recording>>, origin: Res<Origin>, playback: Res<Playback>) -> bool {
    playback.purpose == Purpose::Play && recording.is_some_and(|recording| recording.of == *origin)
}

fn write_new_lines(world: &mut World) {
    let game = &mut world.resource_mut::<PlayedGame>().into_inner().game;
    let lines = transcript::catch_up(game);
    let is_a_new_game = game.turn() == 0 && !lines.is_empty();
    let mut recording = world.resource_mut::<Recording>();
    if let Err(cause) = recording.write(&lines, is_a_new_game) {
        recording.failure = Some(format!("{}: {cause}", cannot_record(&recording.path)));
    }
}

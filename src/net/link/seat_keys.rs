//! The secret by which a host knows its guest again, even when that has started its program anew.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;

/// A key's file is removed once it is this old.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub type SeatKey = [u8; 32];

/// A guest has a key for each game, so no host learns anything that another would take.
#[derive(Resource, Default)]
pub struct SeatKeys {
    /// Without one, a key lasts only as long as the program.
    folder: Option<PathBuf>,
    latest: Option<KeyInUse>,
}

struct KeyInUse {
    game: u64,
    key: SeatKey,
    /// The file is locked while this is open, so a second program of the same user's is a stranger to the seat.
    _file: Option<File>,
}

impl SeatKeys {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), latest: None }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn in_the_users_folder() -> Self {
        let folders = directories::ProjectDirs::from("", "", "dragons-hollow");
        folders.map(|folders| Self::in_folder(folders.data_dir().join("seats"))).unwrap_or_default()
    }

    pub(super) fn for_the_game(&mut self, game: u64) -> SeatKey {
        let held = self.latest.take().filter(|held| held.game == game).unwrap_or_else(|| {
            match self.folder.as_deref().map(|folder| take_from(folder, game)) {
                Some(Ok((key, file))) => KeyInUse { game, key, _file: Some(file) },
                _ => KeyInUse { game, key: rand::random(), _file: None },
            }
        });
        self.latest.insert(held).key
    }
}

/// Reads a game's key from its file, or makes one there.
fn take_from(folder: &Path, game: u64) -> io::Result<(SeatKey, File)> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)?.flatten() {
        if entry
            .metadata()
            .and_then(|facts| facts.modified())
            .is_ok_and(|written| written.elapsed().is_ok_and(|age| age > KEPT_FOR))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(folder.join(format!("{game:016x}")))?;
    file.try_lock()?;
    let mut key: SeatKey = rand::random();
    if file.metadata()?.len() == 0 { file.write_all(&key) } else { file.read_exact(&mut key) }?;
    Ok((key, file))
}

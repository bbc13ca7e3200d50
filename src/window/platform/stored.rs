//! A value in a versioned RON file. It is never lost to a damaged file, a newer game, or another
//! copy of this game that is running at the same time.

use std::{
    cmp::Ordering,
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{files, level::printable};

/// A stored format. It has a field `version`, which [`Default`] sets to `VERSION`.
pub trait Format: Serialize + DeserializeOwned + Clone + Default + PartialEq + Send + Sync + 'static {
    const VERSION: u32;
    /// What the player calls it, as in "your settings could not be read".
    const NAME: &str;

    /// Makes here whatever changes turned `before` into `after`, and leaves the rest as it is. Making the same
    /// changes twice must do no more than making them once.
    fn merge(&mut self, before: &Self, after: &Self);

    /// Reads the text of an earlier version. Nothing but this knows of one.
    fn upgrade(_version: u32, _text: &str) -> Option<Self> {
        None
    }
}

#[derive(Resource, Deref, DerefMut)]
pub struct Stored<T: Format> {
    #[deref]
    value: T,
    /// The value when it was last loaded or saved, to tell what has changed since.
    last_saved: T,
    file: PathBuf,
    /// What the file held when it was last read or written, so that the same bytes are not decoded twice.
    last_seen: Option<(Vec<u8>, T)>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is from a newer version of the game")]
    Newer,
    #[error("it is damaged")]
    Damaged,
}

/// What a file that may be written to holds.
enum Found<T> {
    Value(T),
    Nothing,
    /// It was damaged, and has been moved to this path.
    SetAside(PathBuf),
}

impl<T: Format> Stored<T> {
    /// Also returns what the player should be told, if the file could not be used.
    pub fn open(file: PathBuf) -> (Self, Option<String>) {
        let mut stored = Self { value: T::default(), last_saved: T::default(), file, last_seen: None };
        let trouble = match stored.load() {
            Ok(Found::Value(value)) => {
                stored.last_saved.clone_from(&value);
                stored.value = value;
                None
            }
            Ok(Found::Nothing) => None,
            Ok(Found::SetAside(aside)) => {
                Some(format!("Your {} file was damaged, and has been set aside as {aside:?}.", T::NAME))
            }
            Err(why) => Some(format!(
                "Nothing will be saved in {}: {why}.",
                printable(&stored.file.to_string_lossy())
            )),
        };
        (stored, trouble)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.value != self.last_saved
    }

    /// Takes in what other copies of the game have saved, and keeps this copy's own changes. Returns whether the
    /// value has changed, or must be saved again since its file has been damaged and set aside.
    pub fn refresh(&mut self) -> bool {
        let stored = match self.load() {
            Ok(Found::Value(stored)) => stored,
            Ok(Found::SetAside(_)) => {
                self.last_saved = T::default();
                return true;
            }
            Ok(Found::Nothing) | Err(_) => return false,
        };
        if stored == self.last_saved {
            return false;
        }
        let mut merged = stored.clone();
        merged.merge(&self.last_saved, &self.value);
        self.last_saved = stored;
        std::mem::replace(&mut self.value, merged) != self.value
    }

    /// Adds this copy's changes to whatever the file holds now. Fails with what the player should be told.
    pub fn save(&mut self) -> Result<(), String> {
        if self.has_unsaved_changes() {
            let file = self.file.clone();
            files::with_lock(&file, || self.merge_into_the_file())
                .map_err(|error| format!("Your {} could not be saved in {file:?}: {error}.", T::NAME))?;
            self.last_saved = self.value.clone();
        }
        Ok(())
    }

    fn merge_into_the_file(&mut self) -> io::Result<()> {
        let mut merged = match self.load()? {
            Found::Value(stored) => stored,
            Found::Nothing | Found::SetAside(_) => self.last_saved.clone(),
        };
        merged.merge(&self.last_saved, &self.value);
        let bytes = encode(&merged);
        files::write_whole(&self.file, &bytes)?;
        self.last_seen = Some((bytes, merged));
        Ok(())
    }

    /// Fails if the file must not be written to.
    fn load(&mut self) -> io::Result<Found<T>> {
        let bytes = match files::read(&self.file, u64::MAX) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Found::Nothing);
            }
            read => read?,
        };
        if let Some((_, value)) = self.last_seen.as_ref().filter(|(seen, _)| *seen == bytes) {
            return Ok(Found::Value(value.clone()));
        }
        match decode::<T>(&bytes) {
            Ok(value) => {
                self.last_seen = Some((bytes, value.clone()));
                Ok(Found::Value(value))
            }
            Err(newer @ Unusable::Newer) => Err(io::Error::other(newer)),
            Err(Unusable::Damaged) => set_aside(&self.file)
                .map(Found::SetAside)
                .map_err(|error| io::Error::other(format!("it is damaged and cannot be moved ({error})"))),
        }
    }
}

/// Cmd+Q on a Mac ends the program with no last frame, and only drops its resources. So a save that has failed
/// gets its last try here.
impl<T: Format> Drop for Stored<T> {
    fn drop(&mut self) {
        let _ = self.save();
    }
}

/// Reads a stored value from a file's bytes.
pub fn decode<T: Format>(bytes: &[u8]) -> Result<T, Unusable> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let Header { version } = ron::from_str(&text).map_err(|_| Unusable::Damaged)?;
    match version.cmp(&T::VERSION) {
        Ordering::Greater => Err(Unusable::Newer),
        Ordering::Equal => ron::from_str(&text).map_err(|_| Unusable::Damaged),
        Ordering::Less => T::upgrade(version, &text).ok_or(Unusable::Damaged),
    }
}

pub fn encode<T: Format>(value: &T) -> Vec<u8> {
    ron::ser::to_string_pretty(value, default()).expect("it is plain data").into_bytes()
}

/// Renames the file, but never over one that was set aside before.
fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| file.with_extension(format!("damaged-{nth}")));
    let aside = names.find(|name| !files::exists(name)).expect("the names never end");
    files::rename(file, &aside).map(|()| aside)
}

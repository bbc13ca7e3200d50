//! A value in a versioned RON file. It is never lost to a damaged file, a newer game, or another
//! copy of this game that is running at the same time.

use std::{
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

    /// Makes here whatever changes turned `before` into `after`, and leaves the rest as it is.
    fn merge(&mut self, before: &Self, after: &Self);
}

#[derive(Resource, Deref, DerefMut)]
pub struct Stored<T: Format> {
    #[deref]
    value: T,
    /// The value when it was last loaded or saved, to tell what has changed since.
    last_saved: T,
    /// There is none if what was found at the start must be left alone.
    file: Option<PathBuf>,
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
        let (value, file, trouble) = match load(&file) {
            Ok(Found::Value(value)) => (value, Some(file), None),
            Ok(Found::Nothing) => (T::default(), Some(file), None),
            Ok(Found::SetAside(aside)) => {
                let told = format!("Your {} file was damaged, and has been set aside as {aside:?}.", T::NAME);
                (T::default(), Some(file), Some(told))
            }
            Err(why) => {
                let shown = printable(&file.to_string_lossy());
                (T::default(), None, Some(format!("Nothing will be saved in {shown}: {why}.")))
            }
        };
        (Self { last_saved: value.clone(), value, file }, trouble)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.value != self.last_saved
    }

    /// Removes the file, unless it is one that must be left alone.
    pub fn delete(self) -> io::Result<()> {
        self.file.as_deref().map_or(Ok(()), files::remove)
    }

    /// Adds this copy's changes to whatever the file holds now. Fails with what the player should be told.
    pub fn save(&mut self) -> Result<(), String> {
        let Some(file) = &self.file else { return Ok(()) };
        files::with_lock(file, || self.merge_into(file))
            .map_err(|error| format!("Your {} could not be saved in {file:?}: {error}.", T::NAME))?;
        self.last_saved = self.value.clone();
        Ok(())
    }

    fn merge_into(&self, file: &Path) -> io::Result<()> {
        let mut merged = match load(file)? {
            Found::Value(stored) => stored,
            Found::Nothing | Found::SetAside(_) => self.last_saved.clone(),
        };
        merged.merge(&self.last_saved, &self.value);
        let text = ron::ser::to_string_pretty(&merged, default()).map_err(io::Error::other);
        files::write_whole(file, text?.as_bytes())
    }
}

/// Fails if the file must not be written to.
fn load<T: Format>(file: &Path) -> io::Result<Found<T>> {
    let bytes = match files::read(file, u64::MAX) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Found::Nothing);
        }
        read => read?,
    };
    match decode(&bytes) {
        Ok(value) => Ok(Found::Value(value)),
        Err(newer @ Unusable::Newer) => Err(io::Error::other(newer)),
        Err(Unusable::Damaged) => set_aside(file)
            .map(Found::SetAside)
            .map_err(|error| io::Error::other(format!("it is damaged and cannot be moved ({error})"))),
    }
}

/// Reads a stored value from a file's bytes.
pub fn decode<T: Format>(bytes: &[u8]) -> Result<T, Unusable> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    match ron::from_str::<Header>(&text) {
        Ok(header) if header.version > T::VERSION => Err(Unusable::Newer),
        header => header.and_then(|_| ron::from_str(&text)).map_err(|_| Unusable::Damaged),
    }
}

/// Renames the file, but never over one that was set aside before.
fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| file.with_extension(format!("damaged-{nth}")));
    let aside = names.find(|name| !files::exists(name)).expect("the names never end");
    files::rename(file, &aside).map(|()| aside)
}

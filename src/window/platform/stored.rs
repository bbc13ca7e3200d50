//! A value in a versioned RON file. It is never lost to a damaged file, a newer game, or another
//! copy of this game that is running at the same time.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{level::printable, level_file::write_whole};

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
        self.file.map_or(Ok(()), fs::remove_file)
    }

    /// Adds this copy's changes to whatever the file holds now. Fails with what the player should be told.
    pub fn save(&mut self) -> Result<(), String> {
        let Some(file) = &self.file else { return Ok(()) };
        self.merge_into(file)
            .map_err(|error| format!("Your {} could not be saved in {file:?}: {error}.", T::NAME))?;
        self.last_saved = self.value.clone();
        Ok(())
    }

    fn merge_into(&self, file: &Path) -> io::Result<()> {
        let _lock = lock_folder_of(file)?;
        let mut merged = match load(file)? {
            Found::Value(stored) => stored,
            Found::Nothing | Found::SetAside(_) => self.last_saved.clone(),
        };
        merged.merge(&self.last_saved, &self.value);
        let text = ron::ser::to_string_pretty(&merged, default()).map_err(io::Error::other);
        write_whole(file, text?.as_bytes())
    }
}

/// Waits for any other copy of the game to finish saving. The lock is released when it is dropped.
///
/// The file itself cannot hold the lock, because each save replaces it with another.
fn lock_folder_of(file: &Path) -> io::Result<File> {
    let path = file.with_file_name(".lock");
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = File::create(path)?;
    lock.lock()?;
    Ok(lock)
}

/// Fails if the file must not be written to.
fn load<T: Format>(file: &Path) -> io::Result<Found<T>> {
    let bytes = match fs::read(file) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Found::Nothing);
        }
        read => read?,
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let header = ron::from_str::<Header>(&text);
    if header.as_ref().is_ok_and(|header| header.version > T::VERSION) {
        return Err(io::Error::other("it is from a newer version of the game"));
    }
    match header.and_then(|_| ron::from_str(&text)) {
        Ok(value) => Ok(Found::Value(value)),
        Err(_) => set_aside(file)
            .map(Found::SetAside)
            .map_err(|error| io::Error::other(format!("it is damaged and cannot be moved ({error})"))),
    }
}

/// Renames the file, but never over one that was set aside before.
fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| file.with_extension(format!("damaged-{nth}")));
    let aside = names.find(|name| !name.exists()).expect("the names never end");
    fs::rename(file, &aside).map(|()| aside)
}

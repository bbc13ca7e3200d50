//! A value in a versioned RON file. It is never lost to a damaged file, a newer game, or another
//! copy of this game that is running at the same time.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::level::{printable, write_whole};

/// A stored format. It has a field `version`, which [`Default`] sets to `VERSION`.
pub trait Format: Serialize + DeserializeOwned + Clone + Default + Send + Sync + 'static {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Achievements, Settings};

    /// What the player is told, and the folder's files after a win has been saved.
    fn after_a_win(files: &[(&str, &str)]) -> (String, Vec<(String, String)>) {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let (mut stored, told) = Stored::<Achievements>::open(folder.path().join("p.ron"));
        stored.record("new", 1);
        stored.save().unwrap();
        let read = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut files: Vec<_> = fs::read_dir(&folder).unwrap().flatten().map(read).collect();
        files.retain(|(name, _)| name != ".lock");
        files.sort();
        (told.unwrap_or_default(), files)
    }

    #[test]
    fn a_damaged_file_is_set_aside_beside_any_earlier_one() {
        let (told, files) = after_a_win(&[("p.ron", "(version: 1, fewest: {"), ("p.damaged-1", "older")]);
        assert!(told.contains("p.damaged-2"), "{told}");
        assert_eq!((files[0].1.as_str(), files[1].1.as_str()), ("older", "(version: 1, fewest: {"));
        assert!(files[2].1.contains("\"new\": 1"));
    }

    #[test]
    fn a_newer_file_is_left_untouched() {
        let newer = "(version: 2, medals: [Gold(3)])";
        let (told, files) = after_a_win(&[("p.ron", newer)]);
        assert!(told.contains("newer version"), "{told}");
        assert_eq!(files, [("p.ron".into(), newer.into())]);
    }

    #[test]
    fn a_folder_that_cannot_be_written_costs_only_the_saving() {
        let blocker = tempfile::NamedTempFile::new().unwrap();
        let (mut stored, told) = Stored::<Achievements>::open(blocker.path().join("p.ron"));
        stored.record("new", 1);
        assert!(told.is_none() && stored.save().unwrap_err().contains("could not be saved"));
        assert_eq!(stored.fewest("new"), Some(1));
    }

    #[test]
    fn copies_that_run_at_once_keep_all_of_each_others_progress() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Stored::<Achievements>::open(folder.path().join("p.ron")).0;
        let copies = [1, 2, 3].map(|hazards| (hazards, open()));
        std::thread::scope(|scope| {
            for (hazards, mut copy) in copies {
                scope.spawn(move || {
                    for round in 0..10 {
                        copy.record("shared", hazards);
                        copy.record(&format!("{hazards}/{round}"), 1);
                        copy.endless += 1;
                        copy.save().unwrap();
                    }
                });
            }
        });
        let stored = open();
        assert_eq!((stored.endless, stored.fewest("shared")), (30, Some(1)));
        assert!((0..30).all(|nth| stored.fewest(&format!("{}/{}", 1 + nth / 10, nth % 10)).is_some()));
    }

    #[test]
    fn a_copy_saves_only_the_settings_that_it_changed() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Stored::<Settings>::open(folder.path().join("s.ron")).0;
        let mut first = open();
        first.keys.insert("Hint".into(), KeyCode::KeyJ);
        first.save().unwrap();

        let mut second = open();
        first.volume = 5;
        first.keys.insert("Restart".into(), KeyCode::KeyT);
        first.save().unwrap();
        second.speed = 2;
        second.keys.clear();
        second.save().unwrap();
        let stored = open();
        assert_eq!((stored.volume, stored.speed), (5, 2));
        assert_eq!(stored.keys, [("Restart".into(), KeyCode::KeyT)].into());
    }

    #[test]
    fn a_newer_file_that_appears_later_is_left_untouched_too() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("p.ron");
        let (mut stored, _) = Stored::<Achievements>::open(file.clone());
        fs::write(&file, "(version: 2)").unwrap();
        assert!(stored.save().unwrap_err().contains("newer version"));
        assert_eq!(fs::read_to_string(file).unwrap(), "(version: 2)");
    }
}

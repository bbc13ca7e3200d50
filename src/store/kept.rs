//! A value in a versioned RON file, which is never lost to a damaged or newer one.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::level::{printable, write_whole};

/// It has a field `version`, which [`Default`] sets to `VERSION`.
pub trait Format: Serialize + DeserializeOwned + Default + Send + Sync + 'static {
    const VERSION: u32;
    /// As in "your settings could not be read".
    const NAME: &str;
}

#[derive(Resource, Deref, DerefMut)]
pub struct Kept<T: Format> {
    #[deref]
    value: T,
    /// Nothing if what is there must be left alone.
    file: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl<T: Format> Kept<T> {
    /// With what the player should be told, if the file could not be used.
    pub fn open(file: PathBuf) -> (Self, Option<String>) {
        let (name, shown) = (T::NAME, printable(&file.to_string_lossy()));
        let untouched = |why: String| {
            (Self { value: T::default(), file: None }, Some(why + ", so nothing will be saved there."))
        };
        let bytes = match fs::read(&file) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return (Self { value: T::default(), file: Some(file) }, None);
            }
            Err(error) => return untouched(format!("{shown} cannot be read ({error})")),
            Ok(bytes) => bytes,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if ron::from_str(&text).is_ok_and(|Header { version }| version > T::VERSION) {
            return untouched(format!("{shown} is from a newer version of the game"));
        }
        match ron::from_str::<Header>(&text).and_then(|_| ron::from_str(&text)) {
            Ok(value) => (Self { value, file: Some(file) }, None),
            Err(_) => match set_aside(&file) {
                Ok(aside) => {
                    let told = format!("Your {name} file was damaged, and has been set aside as {aside:?}.");
                    (Self { value: T::default(), file: Some(file) }, Some(told))
                }
                Err(error) => untouched(format!("{shown} is damaged and cannot be moved ({error})")),
            },
        }
    }

    /// Fails with what the player should be told.
    pub fn save(&self) -> Result<(), String> {
        let Some(file) = &self.file else { return Ok(()) };
        let text = ron::ser::to_string_pretty(&self.value, default()).map_err(io::Error::other);
        let written = text.and_then(|text| write_whole(file, text.as_bytes()));
        written.map_err(|error| format!("Your {} could not be saved in {file:?}: {error}.", T::NAME))
    }
}

/// Never over one that was set aside before.
fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| file.with_extension(format!("damaged-{nth}")));
    let aside = names.find(|name| !name.exists()).expect("the names never end");
    fs::rename(file, &aside).map(|()| aside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Achievements;

    /// What the player is told, and the folder's files after a win has been saved.
    fn after_a_win(files: &[(&str, &str)]) -> (String, Vec<(String, String)>) {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let (mut kept, told) = Kept::<Achievements>::open(folder.path().join("p.ron"));
        kept.record("new", 1);
        kept.save().unwrap();
        let read = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut files: Vec<_> = fs::read_dir(&folder).unwrap().flatten().map(read).collect();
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
        let (mut kept, told) = Kept::<Achievements>::open(blocker.path().join("p.ron"));
        kept.record("new", 1);
        assert!(told.is_none() && kept.save().unwrap_err().contains("could not be saved"));
        assert_eq!(kept.fewest("new"), Some(1));
    }
}

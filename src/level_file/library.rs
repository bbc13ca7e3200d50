//! Whatever may stand for a level: a name that is built in or in the folder given instead, a file, or a code.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    LevelError, Pack, RecordedGame, Shared, SharedGame, Source, has_a_code, is_a_zip,
    pack::{LevelReader, is_level, natural_order},
    problem::advice,
};
use crate::{
    files,
    level::{Level, printable},
};

#[derive(Clone, Debug, Default)]
pub struct Library {
    folder: Option<PathBuf>,
}

/// Some levels, which are read one at a time, each with its name.
pub type NamedSources = Box<dyn Iterator<Item = (PathBuf, Result<Source, LevelError>)>>;

impl Library {
    pub fn new(folder: Option<PathBuf>) -> Result<Self, LevelError> {
        if let Some(folder) = &folder {
            let path = printable(&folder.to_string_lossy());
            folder.read_dir().map_err(|cause| LevelError::Unreadable { path, cause })?;
        }
        Ok(Self { folder })
    }

    /// Returns the levels' names in order, such as `classic` and `hunts/1-first-steps`.
    pub fn names(&self) -> Vec<String> {
        self.files().iter().map(|file| name_of(file)).collect()
    }

    pub fn open(&self, level: &Path) -> Result<Arc<Level>, LevelError> {
        self.source(level)?.parse().map(Arc::new)
    }

    /// Reads a level, and leaves out any dice and orders that come with it.
    pub fn source(&self, level: &Path) -> Result<Source, LevelError> {
        Ok(self.game(level)?.source)
    }

    pub fn game(&self, level: &Path) -> Result<SharedGame, LevelError> {
        self.shared(level)?.into_game()
    }

    /// Reads the level of that name, or else the code that it is, or else the file at that path. The file may
    /// hold a level, a code or a record.
    pub fn shared(&self, level: &Path) -> Result<Shared, LevelError> {
        let source = if let Some(file) = self.named(level) {
            self.reader().source(&self.root().join(file))?
        } else if is_a_code(level) {
            return Ok(Shared::from_code(&level.to_string_lossy())?);
        } else if let Some(pack) = self.pack(level)? {
            let shown = |path: &Path| printable(&path.to_string_lossy());
            return Err(match pack.into_sources().next() {
                Some((first, _)) => LevelError::IsAPack { first: shown(&first) },
                None => LevelError::EmptyFolder { path: shown(level) },
            });
        } else if RecordedGame::is_in(level) {
            return RecordedGame::read(level)?.on_any(self.levels_near(level)).map(Shared::Game);
        } else if is_a_path(level) {
            LevelReader::for_path(level)?.source(level)?
        } else {
            let name = printable(&level.to_string_lossy());
            let advice = printable(&advice(&name, &self.names()));
            return Err(LevelError::Missing { name, advice });
        };
        Ok(source.code().transpose()?.unwrap_or(Shared::Game(source.into())))
    }

    /// Lists the levels that a record may be of: those beside it, and then the library's.
    fn levels_near(&self, record: &Path) -> impl Iterator<Item = Source> {
        let beside =
            record.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let beside = beside.filter(|file| is_level(file) && files::is_file(file));
        let (mut on_disk, mut reader) = (LevelReader::on_disk(), self.reader());
        let named =
            self.files().into_iter().filter_map(move |file| reader.source(&self.root().join(file)).ok());
        beside.filter_map(move |file| on_disk.source(&file).ok()).chain(named)
    }

    /// Returns the level's own file on disk. One that is built in, in a zip or in a code has none.
    pub fn file(&self, level: &Path) -> Option<PathBuf> {
        match self.named(level) {
            Some(file) => Some(self.folder.as_ref()?.join(file)),
            None if is_a_code(level) || LevelReader::zip_of(level).is_some() => None,
            None => is_a_path(level).then(|| level.into()),
        }
    }

    fn named(&self, level: &Path) -> Option<PathBuf> {
        self.files().into_iter().find(|file| file.with_extension("") == level)
    }

    /// Opens a zip, or a folder on disk or of the library. Any other path is no pack.
    pub fn pack(&self, path: &Path) -> Result<Option<Pack>, LevelError> {
        if files::is_folder(path) || LevelReader::zip_of(path) == Some(path) {
            return Pack::open(path).map(Some);
        }
        let name = |file: &Path| name_of(file.strip_prefix(self.root()).unwrap_or(file)).into();
        let is_shelved = self.files().iter().any(|file| file.parent() == Some(path));
        Ok(is_shelved.then(|| Pack::read(self.reader(), &self.root().join(path), name)))
    }

    /// Returns the pack that this name stands for, even as a code, unless it stands for anything else.
    pub fn whole_pack(&self, name: &Path) -> Result<Option<Pack>, LevelError> {
        match self.shared(name) {
            Ok(Shared::Pack(pack)) => Pack::unzip(&pack.file_name(), &pack.to_zip()?).map(Some),
            Ok(_) => Ok(None),
            Err(_) => self.pack(name),
        }
    }

    /// Whether this folder of the library has a `pack.ron`.
    pub fn has_a_pack_in(&self, folder: &str) -> bool {
        self.reader().pack_file_in(&self.root().join(folder)).is_some()
    }

    /// Reads the levels of a pack. Any other path stands for itself.
    pub fn expand(&self, path: &Path) -> Result<NamedSources, LevelError> {
        Ok(match self.pack(path)? {
            Some(pack) => Box::new(pack.into_sources()),
            None => Box::new(std::iter::once((path.to_owned(), self.source(path)))),
        })
    }

    fn reader(&self) -> LevelReader {
        if self.folder.is_some() { LevelReader::on_disk() } else { LevelReader::built_in() }
    }

    fn root(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new(""))
    }

    /// Lists the library's files, by their paths within it.
    fn files(&self) -> Vec<PathBuf> {
        let within = |file: PathBuf| Some(file.strip_prefix(self.root()).ok()?.to_owned());
        let mut files: Vec<_> = self.reader().list(self.root()).into_iter().filter_map(within).collect();
        files.sort_by(|a, b| natural_order(a, b));
        files
    }
}

fn name_of(file: &Path) -> String {
    file.with_extension("").to_string_lossy().replace('\\', "/")
}

/// A file that is there, or that has a level's extension, is a file whatever it is called.
pub fn is_a_code(word: &Path) -> bool {
    has_a_code(&word.to_string_lossy()) && !is_level(word) && !is_a_zip(word) && !files::exists(word)
}

fn is_a_path(word: &Path) -> bool {
    word.extension().is_some() || word.symlink_metadata().is_ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::level_file::level_files;

    #[test]
    fn a_folder_is_listed_in_natural_order_without_litter_and_with_its_broken_links() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["10-a.ron", "2-b.ron", "Zoo.in", "apple.in", "._apple.in", "notes.txt"] {
            std::fs::write(folder.path().join(name), ">g").unwrap();
        }
        for name in ["gone.in", ".#apple.in", "gone.txt"] {
            std::os::unix::fs::symlink("nowhere", folder.path().join(name)).unwrap();
        }
        let library = Library::new(Some(folder.path().into())).unwrap();
        assert_eq!(library.names(), ["2-b", "10-a", "apple", "gone", "Zoo"]);
        let files: Vec<_> = level_files(folder.path()).collect();
        assert!(files[0].ends_with("2-b.ron") && files[1].ends_with("10-a.ron"), "{files:?}");
        assert!(library.open(&files[3]).unwrap_err().to_string().contains("a link to nowhere"));
    }
}

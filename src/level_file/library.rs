//! The levels that have names: those built in, or those in the folder given instead.

use std::{
    cmp::Ordering,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, DirEntry, include_dir};

use super::{LevelError, Source, problem::advice};
use crate::{
    files,
    level::{Level, printable},
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug, Default)]
pub struct Library {
    folder: Option<PathBuf>,
}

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
        let name = |file: &PathBuf| file.with_extension("").to_string_lossy().replace('\\', "/");
        self.files().iter().map(name).collect()
    }

    pub fn open(&self, level: &Path) -> Result<Arc<Level>, LevelError> {
        self.source(level)?.parse().map(Arc::new)
    }

    /// Reads the level of that name, or else the file at that path.
    pub fn source(&self, level: &Path) -> Result<Source, LevelError> {
        match (self.file(level), self.named(level)) {
            (Some(file), _) => Source::read(&file),
            (None, Some(file)) => {
                let contents = BUILT_IN.get_file(&file).expect("it was just listed").contents();
                Source::decode(&file.to_string_lossy(), contents)
            }
            (None, None) => {
                let name = printable(&level.to_string_lossy());
                let advice = printable(&advice(&name, &self.names()));
                Err(LevelError::Missing { name, advice })
            }
        }
    }

    /// Returns where that level is on disk, unless it is built in.
    pub fn file(&self, level: &Path) -> Option<PathBuf> {
        match self.named(level) {
            Some(file) => Some(self.folder.as_ref()?.join(file)),
            None => (level.extension().is_some() || level.symlink_metadata().is_ok()).then(|| level.into()),
        }
    }

    fn named(&self, level: &Path) -> Option<PathBuf> {
        self.files().into_iter().find(|file| file.with_extension("") == level)
    }

    /// Lists the levels in a folder, whether on disk or of the library. Any other path stands for itself.
    pub fn expand(&self, path: &Path) -> Vec<PathBuf> {
        if path.is_dir() {
            return level_files(path).collect();
        }
        let shelved = self.files().into_iter().filter(|file| file.parent() == Some(path));
        let names: Vec<_> = shelved.map(|file| file.with_extension("")).collect();
        if names.is_empty() { vec![path.into()] } else { names }
    }

    /// Lists the library's files, by their paths within it.
    fn files(&self) -> Vec<PathBuf> {
        let mut files = match &self.folder {
            Some(folder) => level_files(folder)
                .filter_map(|file| Some(file.strip_prefix(folder).ok()?.to_owned()))
                .collect(),
            None => embedded_files(&BUILT_IN),
        };
        files.sort_by(|a, b| natural_order(a, b));
        files
    }
}

/// Lists the `.ron` and `.in` files in a folder and those below it, in order.
///
/// A broken link or a folder that cannot be read is listed too, so that opening it says why.
pub fn level_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files::list(folder, is_level, natural_order).into_iter()
}

/// Orders paths as a person would: `2-b` comes before `10-a`, and letter case matters least.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    let [first, second] = [a, b].map(|path| path.with_extension("").to_string_lossy().to_lowercase());
    alphanumeric_sort::compare_str(first, second).then_with(|| a.cmp(b))
}

fn embedded_files(folder: &Dir) -> Vec<PathBuf> {
    let files = |entry: &DirEntry| match entry {
        DirEntry::Dir(inner) => embedded_files(inner),
        DirEntry::File(file) => vec![file.path().to_owned()],
    };
    folder.entries().iter().flat_map(files).filter(|path| is_level(path)).collect()
}

fn is_level(path: &Path) -> bool {
    // A Mac leaves `._NAME` beside each file that it copies, and Emacs `.#NAME` beside one that is open.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_litter = name.starts_with(b"._") || name.starts_with(b".#");
    let extension = path.extension().unwrap_or_default();
    !is_litter && (extension.eq_ignore_ascii_case("ron") || extension.eq_ignore_ascii_case("in"))
}

#[cfg(test)]
mod tests {
    use super::*;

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

//! Reading levels together with their `pack.ron`, whether from disk, from the program itself or from a zip.

use std::{
    borrow::Cow,
    cmp::Ordering,
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
};

use include_dir::{Dir, DirEntry, include_dir};

use super::{PACK_FILE, PackFile, archive, is_a_zip};
use crate::{
    files,
    level::{limits, printable},
    level_file::{
        Finding, LevelError, Source,
        source::{begins_as_a_level, read_bytes},
    },
};

/// This many bytes tell what kind of file one is.
const GLANCE: u64 = 4096;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// It reads each zip and each `pack.ron` only once, so it should not be kept for longer than one job.
pub struct LevelReader {
    store: FileStore,
    /// The `pack.ron` of each folder that has been looked in.
    pack_files: HashMap<PathBuf, Option<PackFile>>,
}

enum FileStore {
    Disk,
    BuiltIn,
    Zip(BTreeMap<PathBuf, Vec<u8>>),
}

impl LevelReader {
    fn new(store: FileStore) -> Self {
        Self { store, pack_files: HashMap::new() }
    }

    pub fn on_disk() -> Self {
        Self::new(FileStore::Disk)
    }

    pub fn built_in() -> Self {
        Self::new(FileStore::BuiltIn)
    }

    /// Returns the zip that this path is, or leads into. A file that begins as a zip does is one, whatever it is called.
    pub fn zip_of(path: &Path) -> Option<&Path> {
        let is_one = |file: &Path| {
            let start = files::read(file, GLANCE).unwrap_or_default();
            infer::archive::is_zip(&start)
                || (is_a_zip(file) && !begins_as_a_level(&String::from_utf8_lossy(&start)))
        };
        path.ancestors().find(|&path| files::is_file(path) && is_one(path))
    }

    pub fn for_path(path: &Path) -> Result<Self, LevelError> {
        let Some(zip) = Self::zip_of(path) else { return Ok(Self::on_disk()) };
        let bytes = files::read(zip, limits::ZIP_BYTES + 1).map_err(|cause| unreadable(zip, cause))?;
        Self::for_zip(zip, &bytes)
    }

    pub fn for_zip(path: &Path, bytes: &[u8]) -> Result<Self, LevelError> {
        Ok(Self::new(FileStore::Zip(archive::read_zip(path, bytes)?)))
    }

    /// Reads a level, with the nearest `pack.ron` beside it or above it.
    pub fn source(&mut self, file: &Path) -> Result<Source, LevelError> {
        Ok(self.read(file)?.in_pack(self.pack_above(file)))
    }

    fn read(&self, file: &Path) -> Result<Source, LevelError> {
        Source::decode(&file.to_string_lossy(), &self.bytes(file)?)
    }

    fn bytes(&self, file: &Path) -> Result<Cow<'_, [u8]>, LevelError> {
        let bytes = match &self.store {
            FileStore::Disk => return read_bytes(file).map(Cow::Owned),
            FileStore::BuiltIn => BUILT_IN.get_file(file).map(|file| file.contents()),
            FileStore::Zip(files) => files.get(file).map(Vec::as_slice),
        };
        bytes.map(Cow::Borrowed).ok_or_else(|| unreadable(file, io::ErrorKind::NotFound.into()))
    }

    fn pack_above(&mut self, file: &Path) -> Option<PackFile> {
        let file = if let FileStore::Disk = self.store { files::full_path(file)? } else { file.into() };
        file.ancestors().skip(1).find_map(|folder| self.pack_file_in(folder))
    }

    pub fn pack_file_in(&mut self, folder: &Path) -> Option<PackFile> {
        if !self.pack_files.contains_key(folder) {
            let spellings = [PACK_FILE, "Pack.ron", "PACK.RON"];
            let found = spellings.into_iter().find_map(|name| self.read_pack_file(&folder.join(name)));
            self.pack_files.insert(
                folder.into(),
                found.map(|(source, bad_text)| PackFile::with_mistake(source, bad_text)),
            );
        }
        self.pack_files[folder].clone()
    }

    /// Returns the text of a file that is named and written as a `pack.ron` is, with any place where it is not text.
    fn read_pack_file(&self, file: &Path) -> Option<(Source, Option<Finding>)> {
        let has_the_name = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE));
        if !has_the_name || (matches!(self.store, FileStore::Disk) && !files::is_file(file)) {
            return None;
        }
        let decoded = Source::decode_leniently(&file.to_string_lossy(), &self.bytes(file).ok()?);
        Some(decoded).filter(|(source, _)| source.is_a_pack_file())
    }

    /// Lists the levels in a folder and those below it, in natural order.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut found = match &self.store {
            FileStore::Disk => files::list(folder, is_level, natural_order),
            FileStore::BuiltIn => in_order(embedded_files(&BUILT_IN), folder),
            FileStore::Zip(files) => in_order(files.keys().cloned().collect(), folder),
        };
        found.retain(|file| self.read_pack_file(file).is_none());
        found
    }
}

/// Lists the `.ron` and `.in` levels in a folder on disk and those below it, in order.
///
/// A broken link or a folder that cannot be read is listed too, so that opening it says why.
pub fn level_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    LevelReader::on_disk().list(folder).into_iter()
}

/// Returns the `pack.ron` that a level in this file on disk has, whether or not the file is there yet.
pub fn pack_above(file: &Path) -> Option<PackFile> {
    LevelReader::on_disk().pack_above(file)
}

fn unreadable(path: &Path, cause: io::Error) -> LevelError {
    LevelError::Unreadable { path: printable(&path.to_string_lossy()), cause }
}

fn in_order(mut files: Vec<PathBuf>, folder: &Path) -> Vec<PathBuf> {
    files.retain(|file| file.starts_with(folder));
    files.sort_by(|a, b| natural_order(a, b));
    files
}

/// Orders paths as a person would: `2-b` comes before `10-a`, and letter case matters least.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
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

pub fn is_level(path: &Path) -> bool {
    // A Mac leaves `._NAME` beside each file that it copies, and Emacs `.#NAME` beside one that is open.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_litter = name.starts_with(b"._") || name.starts_with(b".#");
    let extension = path.extension().unwrap_or_default();
    !is_litter && (extension.eq_ignore_ascii_case("ron") || extension.eq_ignore_ascii_case("in"))
}

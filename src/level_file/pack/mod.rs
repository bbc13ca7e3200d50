//! Packs: a folder or a zip of levels, which may have a `pack.ron`.

mod archive;
mod manifest;
mod reader;
#[cfg(test)]
mod tests;
mod used_pieces;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

pub use archive::{is_a_zip, read_zip, write_zip};
pub use manifest::{Manifest, PACK_FILE, PackFile};
pub(super) use reader::LevelReader;
pub use reader::{is_level, natural_order};
pub use reader::{level_files, pack_above};

use unicode_normalization::UnicodeNormalization;

use super::{Finding, LevelError, SharedPack, Source};
use crate::{files::with_slashes, level::printable};

pub struct Pack {
    /// The `pack.ron` at its top, if it has one.
    pub file: Option<PackFile>,
    folder: PathBuf,
    levels: Vec<PackedLevel>,
    reader: LevelReader,
}

struct PackedLevel {
    /// This is what [`Library::source`](super::Library::source) knows it by.
    name: PathBuf,
    file: PathBuf,
}

impl Pack {
    /// Opens a folder or a zip.
    pub fn open(path: &Path) -> Result<Self, LevelError> {
        Ok(Self::read(LevelReader::for_path(path)?, path, Path::to_owned))
    }

    /// Opens a zip that is not in any file yet.
    pub fn unzip(name: &Path, bytes: &[u8]) -> Result<Self, LevelError> {
        Ok(Self::read(LevelReader::for_zip(name, bytes)?, name, Path::to_owned))
    }

    pub(super) fn read(mut reader: LevelReader, folder: &Path, name_of: impl Fn(&Path) -> PathBuf) -> Self {
        let file = reader.pack_file_in(folder);
        let mut files = reader.list(folder);
        let order = file.as_ref().map_or(&[][..], |file| &file.manifest().levels);
        // A level that is listed twice takes its first place.
        let places: HashMap<_, _> =
            order.iter().enumerate().rev().map(|(place, listed)| (comparable(listed), place)).collect();
        let place = |file: &PathBuf| {
            names_in_a_list(file, folder).iter().filter_map(|name| places.get(name).copied()).min()
        };
        files.sort_by_cached_key(|file| place(file).unwrap_or(usize::MAX));
        let levels = files.into_iter().map(|file| PackedLevel { name: name_of(&file), file }).collect();
        Self { file, folder: folder.into(), levels, reader }
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.file.as_ref().map(PackFile::manifest)
    }

    /// Its name, or else its folder's.
    pub fn title(&self) -> String {
        let name = if is_a_zip(&self.folder) { self.folder.file_stem() } else { self.folder.file_name() };
        let of_the_folder = || printable(&name.unwrap_or(self.folder.as_os_str()).to_string_lossy());
        self.manifest().and_then(|manifest| manifest.name.clone()).unwrap_or_else(of_the_folder)
    }

    /// Fails with the mistakes in its `pack.ron`. Otherwise it warns of each listed level that is not there.
    pub fn check(&self) -> Result<Vec<Finding>, LevelError> {
        let Some(file) = &self.file else { return Ok(Vec::new()) };
        file.check()?;
        let names: HashSet<_> =
            self.levels.iter().flat_map(|level| names_in_a_list(&level.file, &self.folder)).collect();
        let is_missing = |listed: &&String| !names.contains(&comparable(listed));
        let warning = |listed| {
            file.source().warning("levels", &format!("there is no level `{listed}`"), "give its file's name")
        };
        Ok(file.manifest().levels.iter().filter(is_missing).take(10).map(warning).collect())
    }

    /// Reads its levels one at a time, in order, each with its name.
    pub fn into_sources(mut self) -> impl Iterator<Item = (PathBuf, Result<Source, LevelError>)> {
        self.levels.into_iter().map(move |level| (level.name, self.reader.source(&level.file)))
    }

    /// Packs it as a zip, unless any part of it has a mistake.
    pub fn into_zip(self) -> Result<Vec<u8>, LevelError> {
        write_zip(&self.into_files()?)
    }

    /// Returns it as a code holds it, unless any part of it has a mistake.
    pub fn into_shared(self) -> Result<SharedPack, LevelError> {
        let title = self.title();
        let as_text = |(path, source): (PathBuf, Source)| (with_slashes(&path), source.text().to_owned());
        let shared = SharedPack { title, files: self.into_files()?.into_iter().map(as_text).collect() };
        shared.to_zip().map(|_| shared)
    }

    fn into_files(mut self) -> Result<Vec<(PathBuf, Source)>, LevelError> {
        self.check()?;
        let mut files = Vec::new();
        for level in &self.levels {
            let source = self.reader.source(&level.file)?;
            source.parse_any()?;
            // A folder within the pack may have a `pack.ron` of its own, which the zip will lack.
            let source = source.moved_to(self.file.clone())?;
            files.push((level.file.strip_prefix(&self.folder).unwrap_or(&level.file).to_owned(), source));
        }
        files.extend(self.file.iter().map(|file| (PACK_FILE.into(), file.source().clone())));
        Ok(files)
    }
}

/// A level is listed by its path within the pack, with or without its extension. Returns both spellings.
fn names_in_a_list(file: &Path, folder: &Path) -> [String; 2] {
    let within = file.strip_prefix(folder).unwrap_or(file);
    [within, &within.with_extension("")].map(|path| comparable(&path.to_string_lossy()))
}

/// Spells a path so that letter case, slashes and the way in which accents are stored make no difference.
fn comparable(path: &str) -> String {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.join("/").to_lowercase().nfc().collect()
}

//! A pack as a zip. It is unpacked into memory, and only if no path in it leads out of it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::reader::is_level;
use crate::{
    level::{limits, printable},
    level_file::{
        LevelError, SharedPack, Source,
        zips::{self, ZipLimits, ZipProblem},
    },
};

const LIMITS: ZipLimits =
    ZipLimits { bytes: limits::ZIP_BYTES, files: limits::ZIP_FILES, bytes_of_a_file: limits::FILE_BYTES };

/// Whether it is named as a zip is.
pub fn is_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Returns the levels' files, by paths that begin with the zip's own, as if it were a folder.
pub fn read_zip(path: &Path, bytes: &[u8]) -> Result<BTreeMap<PathBuf, Vec<u8>>, LevelError> {
    match zips::unzip(bytes, LIMITS, is_level) {
        Ok(files) if files.is_empty() => Err(refusal(path, &ZipProblem::Empty)),
        Ok(files) => Ok(files.into_iter().map(|(name, bytes)| (path.join(name), bytes)).collect()),
        Err(problem) => Err(refusal(path, &problem)),
    }
}

fn refusal(path: &Path, problem: &ZipProblem) -> LevelError {
    LevelError::BadZip { path: printable(&path.to_string_lossy()), cause: printable(&problem.to_string()) }
}

/// Packs each text under its path. It fails rather than make a zip that would be refused.
pub fn write_zip(files: &[(PathBuf, Source)]) -> Result<Vec<u8>, LevelError> {
    let name = Path::new("the zip");
    let texts = files.iter().map(|(path, source)| (path.as_path(), source.text().as_bytes()));
    let bytes = zips::zip(texts).map_err(|problem| refusal(name, &problem))?;
    read_zip(name, &bytes).map(|_| bytes)
}

impl SharedPack {
    /// Packs it as a zip, so it is held to all the limits of one.
    pub fn to_zip(&self) -> Result<Vec<u8>, LevelError> {
        if self.files.len() > LIMITS.files {
            return Err(refusal(Path::new("the pack"), &ZipProblem::TooManyFiles(LIMITS.files)));
        }
        let files = self.files.iter().map(|(path, text)| (path.into(), Source::new(path, text.clone())));
        write_zip(&files.collect::<Vec<_>>())
    }
}

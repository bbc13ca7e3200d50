//! A pack as a zip. It is only ever unpacked into memory, so nothing in it can be written anywhere.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
    path::{Path, PathBuf},
};

use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::reader::is_level;
use crate::{
    level::{limits, printable},
    level_file::{LevelError, Source},
};

/// Why a zip is refused.
#[derive(Debug, thiserror::Error)]
enum ZipProblem {
    #[error("it is too large: a zip may have at most {} MB", limits::ZIP_BYTES >> 20)]
    TooLarge,
    #[error("it has too many files: a zip may have at most {}", limits::ZIP_FILES)]
    TooManyFiles,
    #[error("it is too large when unpacked: its levels may have at most {} MB", limits::ZIP_BYTES >> 20)]
    TooLargeUnpacked,
    #[error("it is too large when unpacked: {0} has over {most} MB", most = limits::FILE_BYTES >> 20)]
    LevelTooLarge(String),
    #[error("{0} would lie outside the pack")]
    Escapes(String),
    #[error(
        "a level's path in it is too long: it may have {} characters and {} folders",
        limits::ZIP_PATH,
        limits::ZIP_DEPTH
    )]
    PathTooLong,
    #[error("it holds no .ron or .in file")]
    Empty,
    #[error("it is cut short, or is no zip at all ({0})")]
    Unreadable(ZipError),
    #[error("a file in it cannot be unpacked ({0})")]
    Entry(#[from] ZipError),
}

pub fn is_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Returns the levels' files, by paths that begin with the zip's own, as if it were a folder.
pub(super) fn read_zip(path: &Path, bytes: &[u8]) -> Result<BTreeMap<PathBuf, Vec<u8>>, LevelError> {
    let files = unpack(bytes).map_err(|problem| refusal(path, &problem))?;
    // Zipping a folder on Windows or a Mac puts the folder itself inside.
    let top = files[0].0.ancestors().skip(1).find(|top| files.iter().all(|(name, _)| name.starts_with(top)));
    let top = top.unwrap_or(Path::new("")).to_owned();
    Ok(files
        .into_iter()
        .map(|(name, bytes)| (path.join(name.strip_prefix(&top).unwrap_or(&name)), bytes))
        .collect())
}

fn refusal(path: &Path, problem: &ZipProblem) -> LevelError {
    LevelError::BadZip { path: printable(&path.to_string_lossy()), cause: printable(&problem.to_string()) }
}

/// Returns at least one file. Whatever is not a level is left packed.
fn unpack(bytes: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>, ZipProblem> {
    if bytes.len() as u64 > limits::ZIP_BYTES {
        return Err(ZipProblem::TooLarge);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(ZipProblem::Unreadable)?;
    if archive.len() > limits::ZIP_FILES {
        return Err(ZipProblem::TooManyFiles);
    }
    let mut files = Vec::new();
    let mut room = limits::ZIP_BYTES;
    for nth in 0..archive.len() {
        let entry = archive.by_index_raw(nth)?;
        // A Mac writes names in UTF-8 without saying so, and Windows may put backslashes in them.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        drop(entry);
        let Some(file) = level_path(&name)? else { continue };

        // The size that a zip declares may be a lie.
        let mut bytes = Vec::new();
        archive.by_index(nth)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(ZipError::Io)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(ZipProblem::LevelTooLarge(name));
        }
        room = room.checked_sub(bytes.len() as u64).ok_or(ZipProblem::TooLargeUnpacked)?;
        files.push((file, bytes));
    }
    if files.is_empty() { Err(ZipProblem::Empty) } else { Ok(files) }
}

/// Returns the path of an entry, if it is a level's.
fn level_path(name: &str) -> Result<Option<PathBuf>, ZipProblem> {
    let parts = || name.split('/').filter(|part| !matches!(*part, "" | "."));
    let has_a_drive = |part: &str| part.len() > 1 && part.as_bytes()[1] == b':';
    if name.starts_with('/') || parts().any(|part| part == ".." || has_a_drive(part)) {
        return Err(ZipProblem::Escapes(name.into()));
    }
    let path: PathBuf = parts().collect();
    let is_wanted = is_level(&path) && !name.ends_with('/') && !parts().any(|part| part == "__MACOSX");
    if is_wanted && (name.chars().count() > limits::ZIP_PATH || parts().count() > limits::ZIP_DEPTH + 1) {
        return Err(ZipProblem::PathTooLong);
    }
    Ok(is_wanted.then_some(path))
}

/// Packs each text under its path. It fails rather than make a zip that would be refused.
pub fn write_zip(files: &[(PathBuf, Source)]) -> Result<Vec<u8>, LevelError> {
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, source) in files {
            zip.start_file(path.to_string_lossy().replace('\\', "/"), SimpleFileOptions::default())?;
            zip.write_all(source.text().as_bytes()).map_err(ZipError::Io)?;
        }
        let bytes = zip.finish()?.into_inner();
        unpack(&bytes).map(|_| bytes)
    };
    pack().map_err(|problem| refusal("the zip".as_ref(), &problem))
}

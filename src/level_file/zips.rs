//! Reading and writing zips within limits, however the system that made one spelt its names.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
    path::{Path, PathBuf},
};

use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::source::name_of_format;
use crate::{files::with_slashes, level::limits};

/// How much one kind of zip may hold.
#[derive(Clone, Copy, Debug)]
pub struct ZipLimits {
    /// The zip may be this large, and so may its files together when they are unpacked.
    pub bytes: u64,
    pub files: usize,
    pub bytes_of_a_file: u64,
}

/// Why a zip is refused.
#[derive(Debug, thiserror::Error)]
pub enum ZipProblem {
    #[error("it is too large: a zip may have at most {} MB", .0 >> 20)]
    TooLarge(u64),
    #[error("it has too many files: a zip may have at most {0}")]
    TooManyFiles(usize),
    #[error("it is too large when unpacked: its levels may have at most {} MB", .0 >> 20)]
    TooLargeUnpacked(u64),
    #[error("it is too large when unpacked: {name} has over {} MB", .most >> 20)]
    FileTooLarge { name: String, most: u64 },
    #[error("{0} would lie outside the pack")]
    Escapes(String),
    #[error("it holds two files called {0}")]
    Twins(String),
    #[error(
        "a level's path in it is too long: it may have {} characters and {} folders",
        limits::ZIP_PATH,
        limits::ZIP_DEPTH
    )]
    PathTooLong,
    #[error("it holds no .ron or .in file")]
    Empty,
    #[error("it is {0}, and not a zip: unpack it, or zip its folder instead")]
    OtherFormat(String),
    #[error("it is packed with {0}, and not with a zip's usual Deflate: unpack it, or zip its folder again")]
    OtherMethod(&'static str),
    #[error("it is cut short, or is no zip at all ({0})")]
    Unreadable(ZipError),
    #[error("a file in it cannot be unpacked ({0})")]
    Entry(#[from] ZipError),
}

/// Returns the wanted files by their paths, less any folder that holds them all. The others are left packed.
pub fn unzip(
    bytes: &[u8],
    most: ZipLimits,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<BTreeMap<PathBuf, Vec<u8>>, ZipProblem> {
    if bytes.len() as u64 > most.bytes {
        return Err(ZipProblem::TooLarge(most.bytes));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
        let other_format = name_of_format(bytes).filter(|_| !infer::archive::is_zip(bytes));
        other_format.map_or(ZipProblem::Unreadable(error), ZipProblem::OtherFormat)
    })?;
    if archive.len() > most.files {
        return Err(ZipProblem::TooManyFiles(most.files));
    }
    let mut files = BTreeMap::new();
    let mut room = most.bytes;
    for (nth, name) in names(&mut archive)?.into_iter().enumerate() {
        let Some(path) = path_of(&name)?.filter(|path| is_wanted(path)) else { continue };
        if name.chars().count() > limits::ZIP_PATH || path.iter().count() > limits::ZIP_DEPTH + 1 {
            return Err(ZipProblem::PathTooLong);
        }
        check_method(archive.by_index_raw(nth)?.compression())?;
        // The size that a zip declares may be a lie.
        let mut bytes = Vec::new();
        archive
            .by_index(nth)?
            .take(most.bytes_of_a_file + 1)
            .read_to_end(&mut bytes)
            .map_err(ZipError::Io)?;
        if bytes.len() as u64 > most.bytes_of_a_file {
            return Err(ZipProblem::FileTooLarge { name, most: most.bytes_of_a_file });
        }
        room = room.checked_sub(bytes.len() as u64).ok_or(ZipProblem::TooLargeUnpacked(most.bytes))?;
        if files.insert(path, bytes).is_some() {
            return Err(ZipProblem::Twins(name));
        }
    }
    Ok(without_the_top_folder(files))
}

/// Packs each file under its path.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<Vec<u8>, ZipProblem> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(with_slashes(path), SimpleFileOptions::default())?;
        zip.write_all(bytes).map_err(ZipError::Io)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn check_method(method: CompressionMethod) -> Result<(), ZipProblem> {
    Err(ZipProblem::OtherMethod(match method {
        CompressionMethod::STORE | CompressionMethod::DEFLATE => return Ok(()),
        CompressionMethod::DEFLATE64 => "Deflate64",
        CompressionMethod::BZIP2 => "bzip2",
        CompressionMethod::LZMA => "LZMA",
        CompressionMethod::AES => "a password",
        _ => "another method",
    }))
}

/// Lists the entries' names, with a slash after each folder.
///
/// A Mac writes names in UTF-8 without saying so, and Windows may put backslashes in them. In the older encodings of
/// East Asia, the second half of a letter may be a backslash's byte too.
fn names(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<String>, ZipError> {
    let mut names = Vec::new();
    for nth in 0..archive.len() {
        let entry = archive.by_index_raw(nth)?;
        names.push(match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().to_owned(),
        });
    }
    // What every name begins with is a folder, whatever it ends in.
    let top = names.first().and_then(|name| name.split_inclusive('\\').next()).unwrap_or_default().to_owned();
    let has_a_top = names.len() > 1 && names.iter().all(|name| name.starts_with(&top)) && !top.contains('/');
    let with_slashes = |name: &String| -> String {
        let respell = |(place, letter)| match letter {
            '\\' if name[..place].ends_with(|before: char| before.is_ascii()) || place == 0 => '/',
            '\\' if has_a_top && place + 1 == top.len() => '/',
            '\\' => '_',
            _ => letter,
        };
        name.char_indices().map(respell).collect()
    };
    Ok(names.iter().map(with_slashes).collect())
}

/// Returns the path of an entry, unless it is a folder or a Mac's litter.
fn path_of(name: &str) -> Result<Option<PathBuf>, ZipProblem> {
    let parts = || name.split('/').filter(|part| !matches!(*part, "" | "."));
    let is_a_drive = |part: &str| matches!(part.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    if name.starts_with('/') || parts().next().is_some_and(is_a_drive) || parts().any(|part| part == "..") {
        return Err(ZipProblem::Escapes(name.into()));
    }
    let is_a_file = !name.ends_with('/') && !parts().any(|part| part == "__MACOSX");
    // Windows allows none of these in a name, and would take what comes before a colon for a drive.
    let forbidden: &[char] = if cfg!(windows) { &[':', '*', '?', '"', '<', '>', '|'] } else { &[] };
    Ok(is_a_file.then(|| parts().map(|part| part.replace(forbidden, "_")).collect()))
}

/// Zipping a folder on Windows or a Mac puts the folder itself inside.
fn without_the_top_folder(files: BTreeMap<PathBuf, Vec<u8>>) -> BTreeMap<PathBuf, Vec<u8>> {
    let folders = files.keys().take(1).flat_map(|first| first.ancestors().skip(1));
    let top =
        folders.into_iter().find(|top| files.keys().all(|path| path.starts_with(top))).map(Path::to_owned);
    let within =
        |path: PathBuf| top.as_ref().and_then(|top| path.strip_prefix(top).ok()).unwrap_or(&path).to_owned();
    files.into_iter().map(|(path, bytes)| (within(path), bytes)).collect()
}

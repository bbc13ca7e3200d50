//! Spelling a file's name, and finding one that is free.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{exists, read, write_whole};

/// A name that is made from a title has at most this many letters.
const LONGEST_NAME: usize = 50;

/// Makes a file's name, without its extension, from the words of a title.
pub fn name_from(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(LONGEST_NAME).collect();
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-") }
}

/// Spells a relative path in the same way on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Lists a name and then, without end, the same with a number: `a.zip`, `a-2.zip`, `a-3.zip`.
pub fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = |copy: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    std::iter::once(path.to_owned()).chain((2..).map(numbered))
}

/// Whether this place is free, or has these very bytes already.
pub fn may_hold(file: &Path, bytes: &[u8]) -> bool {
    !exists(file) || read(file, bytes.len() as u64 + 1).is_ok_and(|there| there == bytes)
}

/// Writes the bytes under this name or, if another file has it, under a numbered one. Returns the name.
pub fn keep_a_copy(wanted: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let place = numbered_names(wanted).find(|place| may_hold(place, bytes)).expect("the names never end");
    if !exists(&place) {
        write_whole(&place, bytes)?;
    }
    Ok(place)
}

//! Files in the page's storage, which `web/storage.js` keeps. Each function does what its namesake in `disk.rs`
//! does. There are no folders but in the files' names.

use std::{
    cmp::Ordering,
    io,
    path::{Path, PathBuf},
};

mod storage {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./storage.js")]
    extern "C" {
        pub fn names(prefix: &str) -> Vec<String>;
        pub fn has(name: &str) -> bool;
        pub fn read(name: &str) -> Option<Vec<u8>>;
        /// Returns why the file is not stored, if it is not.
        pub fn write(name: &str, bytes: &[u8]) -> Option<String>;
        pub fn remove(name: &str);
    }
}

pub fn read(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = storage::read(&file.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    bytes.truncate(most.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

pub fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    storage::write(&file.to_string_lossy(), bytes).map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

/// A browser stores a file in one step, so nothing is ever left over.
pub fn remove_leftovers(_: &Path) {}

pub fn remove_leftovers_beside(_: &Path) {}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    storage::has(&path.to_string_lossy())
}

pub fn is_folder(path: &Path) -> bool {
    !names_below(path).is_empty()
}

fn names_below(folder: &Path) -> Vec<String> {
    storage::names(&folder.join("").to_string_lossy())
}

pub fn remove(file: &Path) -> io::Result<()> {
    storage::remove(&file.to_string_lossy());
    Ok(())
}

pub fn rename(file: &Path, new_name: &Path) -> io::Result<()> {
    write_whole(new_name, &read(file, u64::MAX)?)?;
    remove(file)
}

pub fn full_path(file: &Path) -> Option<PathBuf> {
    Some(file.into())
}

pub fn list(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
    order: fn(&Path, &Path) -> Ordering,
) -> Vec<PathBuf> {
    let mut files: Vec<_> = names_below(folder).into_iter().map(PathBuf::from).collect();
    files.retain(|file| is_wanted(file));
    files.sort_by(|a, b| order(a, b));
    files
}

/// A browser has no lock that can be waited for within a frame, and a player is at one tab at a time.
pub fn with_lock<T>(_: &Path, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    work()
}

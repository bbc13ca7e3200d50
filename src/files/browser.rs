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
        pub fn names() -> Vec<String>;
        pub fn read(name: &str) -> Option<Vec<u8>>;
        pub fn write(name: &str, bytes: &[u8]);
        pub fn remove(name: &str);
    }
}

pub fn read(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = storage::read(&file.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    bytes.truncate(most.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

/// It never fails. What the browser will not keep is held until the page closes, and the page says so.
pub fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    storage::write(&file.to_string_lossy(), bytes);
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    is_file(path)
}

pub fn is_file(path: &Path) -> bool {
    storage::names().iter().any(|name| Path::new(name) == path)
}

pub fn is_folder(path: &Path) -> bool {
    storage::names().iter().any(|name| Path::new(name).ancestors().skip(1).any(|folder| folder == path))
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
    let mut files: Vec<_> = storage::names().into_iter().map(PathBuf::from).collect();
    files.retain(|file| file.starts_with(folder) && is_wanted(file));
    files.sort_by(|a, b| order(a, b));
    files
}

/// A browser has no lock that can be waited for within a frame, and a player is at one tab at a time.
pub fn with_lock<T>(_: &Path, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    work()
}

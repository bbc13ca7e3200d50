//! Files on disk.

use std::{
    cmp::Ordering,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

/// Reads a file, but no more than this many bytes of it.
pub fn read(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

pub fn rename(file: &Path, new_name: &Path) -> io::Result<()> {
    fs::rename(file, new_name)
}

/// Returns the one path by which a file is known however it was reached, whether or not it is there yet.
pub fn full_path(file: &Path) -> Option<PathBuf> {
    file.canonicalize().or_else(|_| std::path::absolute(file)).ok()
}

/// Lists the wanted files in a folder and those below it, in that order.
///
/// A broken link or a folder that cannot be read is listed too, so that opening it says why.
pub fn list(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
    order: fn(&Path, &Path) -> Ordering,
) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by(move |a, b| order(a.path(), b.path()));
    let listed = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path())).then(|| entry.into_path()),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => error.path().filter(|path| is_wanted(path) || path.is_dir()).map(Path::to_owned),
    };
    walk.into_iter().filter_map(listed).collect()
}

/// Does the work once no other copy of the game is saving beside this file, and keeps them out until it is done.
pub fn with_lock<T>(file: &Path, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    // The file itself cannot hold the lock, because each save replaces it with another.
    let path = file.with_file_name(".lock");
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = File::options().write(true).create(true).truncate(false).open(path)?;
    lock.lock()?;
    work()
}

//! Writing a file so that it is always either all old or all new.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use walkdir::WalkDir;

/// As many as Linux follows before it calls them a loop.
const MOST_LINKS: usize = 40;
/// A file has a name that begins and ends so while it is being written.
const PREFIX: &str = ".tmp";
const SUFFIX: &str = ".hollow";
/// A writer has surely locked its file within this time.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// Replaces the file and keeps its permissions. A link stays a link, even one whose target is missing.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(std::path::absolute(path)?)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // It is opened as any new file is, since a temporary one would be readable only by its owner.
    let mut fresh = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // The lock tells other copies of the game that this is no leftover. Some file systems have no locks.
    let _ = fresh.as_file().try_lock();
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        fresh.as_file().set_permissions(old.permissions())?;
    }
    fresh.write_all(bytes)?;
    fresh.as_file().sync_all()?;
    fresh.persist(&path)?;
    // The new name belongs to the folder, and survives a power cut only once that is synced too.
    // Some file systems cannot sync a folder, and the file is saved all the same.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what saves that were cut short have left in a folder of the game's own, or in those below it.
pub fn remove_leftovers(folder: &Path) {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    for file in files.filter(|file| file.file_name().to_string_lossy().starts_with(PREFIX)) {
        remove_if_abandoned(file.path());
    }
}

/// Does the same in the folder of this file, where only the whole name shows that a leftover is the game's.
pub fn remove_leftovers_beside(file: &Path) {
    for entry in file.with_file_name(".").read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) {
            remove_if_abandoned(&entry.path());
        }
    }
}

/// An empty file may be one whose writer has yet to lock it, so it is left until it is old.
fn remove_if_abandoned(path: &Path) {
    let Ok((facts, file)) = File::open(path).and_then(|file| Ok((file.metadata()?, file))) else { return };
    let is_old = facts.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > TIME_TO_LOCK));
    if (facts.len() > 0 || is_old) && file.try_lock().is_ok() {
        // One that cannot be removed is tried again the next time.
        let _ = fs::remove_file(path);
    }
}

/// Where a chain of links ends, whether or not anything is there.
fn follow_links(mut path: PathBuf) -> io::Result<PathBuf> {
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link that leads round in a loop"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_stays_a_link_whether_or_not_its_target_is_there() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("far/target"));
        symlink("relay", &link).unwrap();
        symlink("far/target", folder.path().join("relay")).unwrap();
        for text in ["made", "replaced"] {
            write_whole(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&target).unwrap(), text);
        }
    }

    #[test]
    fn a_loop_of_links_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("link", &link).unwrap();
        assert!(write_whole(&link, b"").unwrap_err().to_string().contains("loop") && link.is_symlink());
    }

    #[test]
    fn leftovers_are_removed_but_not_a_save_that_is_under_way_or_another_programs_file() {
        let folder = tempfile::tempdir().unwrap();
        let [left, busy, foreign] =
            [".tmpAAAAAA.hollow", ".tmpBBBBBB.hollow", ".tmpCCCCCC"].map(|name| folder.path().join(name));
        for file in [&left, &busy, &foreign] {
            fs::write(file, "half").unwrap();
        }
        let writer = File::open(&busy).unwrap();
        writer.lock().unwrap();
        remove_leftovers_beside(&folder.path().join("a.ron"));
        assert_eq!([left.exists(), busy.exists(), foreign.exists()], [false, true, true]);
        remove_leftovers(folder.path());
        assert_eq!([busy.exists(), foreign.exists()], [true, false]);
    }
}

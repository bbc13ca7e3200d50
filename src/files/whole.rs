//! Writing a file so that it is always either all old or all new.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// As many as Linux follows before it calls them a loop.
const MOST_LINKS: usize = 40;

/// Replaces the file and keeps its permissions. A link stays a link, even one whose target is missing.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(std::path::absolute(path)?)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // It is opened as any new file is, since a temporary one would be readable only by its owner.
    let mut fresh = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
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
}

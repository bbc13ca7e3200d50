//! Copying and unzipping strangers' files within a budget. No link is followed, so nothing outside them is touched.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::is_a_virtual_environment;
use crate::files::numbered_names;

pub struct Copier {
    most_bytes: u64,
    most_files: usize,
    bytes: u64,
    files: usize,
}

impl Copier {
    pub const STUDENTS_BYTES: u64 = 500 << 20;

    pub fn for_a_student() -> Self {
        Self { most_bytes: Self::STUDENTS_BYTES, most_files: 50_000, bytes: 0, files: 0 }
    }

    pub fn for_a_class() -> Self {
        Self { most_bytes: 20 * Self::STUDENTS_BYTES, most_files: 1_000_000, bytes: 0, files: 0 }
    }

    /// Copies a file, or all that is in a folder.
    pub fn copy(&mut self, from: &Path, to: &Path) -> anyhow::Result<()> {
        self.copy_all_but(from, to, |_| false)
    }

    /// Copies a folder for one game. A virtual environment is too large for that, so it is linked to instead.
    pub fn copy_for_a_game(&mut self, from: &Path, to: &Path) -> anyhow::Result<()> {
        self.copy_all_but(from, to, |folder| cfg!(unix) && folder != from && is_a_virtual_environment(folder))
    }

    fn copy_all_but(
        &mut self,
        from: &Path,
        to: &Path,
        is_linked: impl Fn(&Path) -> bool,
    ) -> anyhow::Result<()> {
        let mut walk = WalkDir::new(from).into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry?;
            let (original, is_the_root) = (entry.path(), entry.depth() == 0);
            let copy = if is_the_root { to.into() } else { to.join(original.strip_prefix(from)?) };
            let facts = if is_the_root { fs::metadata(original)? } else { entry.metadata()? };
            self.count_a_file()?;
            if facts.is_symlink() {
                link(&fs::read_link(original)?, &copy)?;
            } else if facts.is_dir() && is_linked(original) {
                link(original, &copy)?;
                walk.skip_current_dir();
            } else if facts.is_dir() {
                fs::create_dir_all(copy)?;
            } else if facts.is_file() {
                // Both make and Python go by the time when a file was written.
                self.write(File::open(original)?, &copy, may_be_run(&facts))?
                    .set_modified(facts.modified()?)?;
            }
        }
        Ok(())
    }

    /// Puts a new folder of its contents in a zip's place.
    pub fn unzip_in_place(&mut self, zip: &Path) -> anyhow::Result<()> {
        let wanted = zip.with_extension("");
        let is_free = |folder: &std::path::PathBuf| fs::symlink_metadata(folder).is_err();
        let folder = numbered_names(&wanted).find(is_free).context("there is no free name for its folder")?;
        self.unzip(zip, &folder)?;
        Ok(fs::remove_file(zip)?)
    }

    /// Unzips into a folder that is new or empty. Links, and names that lead outside it, are left out.
    pub fn unzip(&mut self, zip: &Path, into: &Path) -> anyhow::Result<()> {
        let mut archive = ZipArchive::new(io::BufReader::new(File::open(zip)?))?;
        for nth in 0..archive.len() {
            let entry = archive.by_index(nth)?;
            self.count_a_file()?;
            if let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) {
                let (file, is_a_program) =
                    (into.join(name), entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0));
                fs::create_dir_all(file.parent().unwrap_or(into))?;
                self.write(entry, &file, is_a_program)?;
            }
        }
        Ok(())
    }

    fn count_a_file(&mut self) -> anyhow::Result<()> {
        self.files += 1;
        ensure!(self.files <= self.most_files, "it has more than {} files", self.most_files);
        Ok(())
    }

    fn write(&mut self, contents: impl Read, to: &Path, is_a_program: bool) -> anyhow::Result<File> {
        let mut file = create(to, is_a_program)?;
        self.bytes += io::copy(&mut contents.take(self.most_bytes - self.bytes + 1), &mut file)?;
        ensure!(self.bytes <= self.most_bytes, "it is larger than {} MB", self.most_bytes >> 20);
        Ok(file)
    }
}

#[cfg(unix)]
pub fn may_be_run(facts: &Metadata) -> bool {
    facts.is_file() && std::os::unix::fs::MetadataExt::mode(facts) & 0o100 != 0
}

#[cfg(unix)]
fn create(file: &Path, is_a_program: bool) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options().write(true).create_new(true).mode(if is_a_program { 0o700 } else { 0o600 }).open(file)
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

/// Windows has no mark for a file that may be run.
#[cfg(windows)]
pub fn may_be_run(facts: &Metadata) -> bool {
    facts.is_file()
}

#[cfg(windows)]
fn create(file: &Path, _: bool) -> io::Result<File> {
    File::create_new(file)
}

/// Windows lets only an administrator make links, so they are left out.
#[cfg(windows)]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

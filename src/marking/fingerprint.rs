//! Short names for contents, which are the same on every machine and in every release.

use std::{fs::File, io, path::Path};

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

#[derive(Clone, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn of(part: impl AsRef<[u8]>) -> Self {
        Self::default().and(part)
    }

    pub fn and(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a file, or all that is in a folder. What cannot be read adds its name alone.
    pub fn and_files(self, root: &Path) -> Self {
        let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
        entries.fold(self, |fingerprint, entry| {
            let name = entry.path().strip_prefix(root).unwrap_or(root);
            let mut fingerprint = fingerprint.and(name.as_os_str().as_encoded_bytes());
            if entry.file_type().is_file() {
                let _ = File::open(entry.path()).and_then(|mut file| io::copy(&mut file, &mut fingerprint.0));
            }
            let is_a_program = entry.metadata().is_ok_and(|facts| super::class::may_be_run(&facts));
            fingerprint.and([u8::from(is_a_program)])
        })
    }

    pub fn finish(self) -> String {
        HEXLOWER.encode(&self.0.finalize()[..10])
    }
}

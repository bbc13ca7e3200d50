//! The editor's unsaved work, one file to a level, so that neither leaving nor a crash loses it.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    files,
    level_file::Document,
    window::platform::{Format, Stored},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    /// The level's full path, or the name of one that has no file.
    of: String,
    /// The text that the edits were made to.
    pub base: String,
    pub text: String,
}

impl Default for Draft {
    fn default() -> Self {
        Self { version: Self::VERSION, of: String::new(), base: String::new(), text: String::new() }
    }
}

impl Format for Draft {
    const VERSION: u32 = 1;
    const NAME: &str = "draft";

    /// Two texts cannot be merged, so the later one stands.
    fn merge(&mut self, _before: &Self, after: &Self) {
        self.clone_from(after);
    }
}

/// The folder of drafts. Each is filed under its level's full path, or its name if it has no file.
#[derive(Resource)]
pub struct Drafts(PathBuf);

impl Drafts {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// What a document's draft is filed under.
    pub fn name_for(document: &Document) -> String {
        match document.file.as_deref().and_then(files::full_path) {
            Some(file) => file.to_string_lossy().into(),
            None => format!("unsaved {}", document.source().path()),
        }
    }

    /// Also returns what the player should be told, if there is a draft but it cannot be used.
    pub fn find(&self, level: &str) -> (Option<Draft>, Option<String>) {
        let (stored, trouble) = Stored::<Draft>::open(self.file(level));
        ((stored.of == level).then(|| stored.clone()), trouble)
    }

    /// Fails with what the player should be told.
    pub fn keep(&self, level: &str, base: &str, text: &str) -> Result<(), String> {
        let (mut stored, _) = Stored::<Draft>::open(self.file(level));
        *stored = Draft { of: level.into(), base: base.into(), text: text.into(), ..Draft::default() };
        stored.save()
    }

    pub fn discard(&self, level: &str) {
        let (stored, _) = Stored::<Draft>::open(self.file(level));
        if stored.of == level {
            // A draft that cannot be deleted is only offered again.
            let _ = stored.delete();
        }
    }

    /// The file is named by the level's FNV-1a hash, which unlike the standard hasher is the same in every
    /// release.
    fn file(&self, level: &str) -> PathBuf {
        let hash = level
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        self.0.join(format!("{hash:016x}.ron"))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_first_format_is_found_by_its_level_until_it_is_discarded() {
        let folder = tempfile::tempdir().unwrap();
        let drafts = Drafts(folder.path().into());
        fs::write(
            folder.path().join("f1ed06993ccba1a2.ron"),
            include_str!("../../../tests/fixtures/draft-v1.ron"),
        )
        .unwrap();
        drafts.keep("other", "", "x").unwrap();
        assert_eq!(drafts.find("/levels/a.in").0.unwrap().text, "> g");
        drafts.discard("/levels/a.in");
        assert_eq!(
            (drafts.find("/levels/a.in"), drafts.find("other").0.unwrap().text),
            ((None, None), "x".into())
        );
    }
}

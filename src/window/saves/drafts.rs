//! The editor's unsaved work, so that neither leaving nor a crash loses it.
//!
//! A level has several drafts if it is edited in several windows. A window replaces or removes a draft only while
//! that still holds what this window last saw in it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lasting_hash;
use crate::{
    files,
    level_file::Document,
    window::platform::{Format, decode, encode, since_1970},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    /// The level's full path, or the name of one that has no file.
    pub(super) of: String,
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

    /// Two texts cannot be merged, which is why each has a file of its own.
    fn merge(&mut self, _before: &Self, after: &Self) {
        self.clone_from(after);
    }
}

/// A draft as it was last seen, and where.
#[derive(Clone, Debug, PartialEq, Deref)]
pub struct FiledDraft {
    file: PathBuf,
    #[deref]
    draft: Draft,
}

#[derive(Resource)]
pub struct Drafts {
    folder: PathBuf,
    /// The drafts that have yet to be written to their files.
    unwritten: BTreeMap<PathBuf, Draft>,
}

impl Drafts {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self { folder, unwritten: BTreeMap::new() }
    }

    /// Lists a document's drafts, from the oldest. Also returns what to tell the player, if one cannot be read.
    pub fn of(&self, document: &Document) -> (Vec<FiledDraft>, Option<String>) {
        let level = name_for(document);
        let (mut drafts, mut complaint) = (Vec::new(), None);
        for file in self.files_beginning(&stem_for(&level)) {
            match self.read(&file) {
                Ok(draft) => drafts.extend((draft.of == level).then_some(FiledDraft { file, draft })),
                Err(why) => {
                    complaint = Some(format!("A draft of this level is left unread in {file:?}: {why}."))
                }
            }
        }
        (drafts, complaint)
    }

    /// Keeps this text as a draft of the document, in place of the one that this window had, if it had one.
    pub fn keep(&mut self, document: &Document, text: &str, earlier: Option<FiledDraft>) -> FiledDraft {
        let draft =
            Draft { of: name_for(document), base: document.base().into(), text: text.into(), ..default() };
        match earlier.filter(|earlier| earlier.of == draft.of && self.is_as_last_seen(earlier)) {
            Some(earlier) if earlier.draft == draft => earlier,
            Some(FiledDraft { file, .. }) => self.put(file, draft),
            None => self.add(draft),
        }
    }

    /// Keeps a draft beside the level's others, unless one of them is the same.
    pub(super) fn add(&mut self, draft: Draft) -> FiledDraft {
        let stem = stem_for(&draft.of);
        let others = self.files_beginning(&stem);
        if let Some(file) = others.iter().find(|file| self.read(file).is_ok_and(|other| other == draft)) {
            return FiledDraft { file: file.clone(), draft };
        }
        // The time in its name puts it after the others.
        let mut names =
            (since_1970().as_millis()..).map(|time| self.folder.join(format!("{stem}_{time:015}.ron")));
        self.put(names.find(|name| !others.contains(name)).expect("the names never end"), draft)
    }

    fn put(&mut self, file: PathBuf, draft: Draft) -> FiledDraft {
        self.unwritten.insert(file.clone(), draft.clone());
        // The failure is told, and the writing tried again, with that of the player's other files.
        let _ = self.save();
        FiledDraft { file, draft }
    }

    pub fn discard(&mut self, filed: &FiledDraft) {
        if self.is_as_last_seen(filed) {
            self.unwritten.remove(&filed.file);
            // A draft that cannot be deleted is only offered again.
            let _ = files::remove(&filed.file);
        }
    }

    /// Lists the drafts of every level.
    pub(super) fn all(&self) -> Vec<Draft> {
        self.files_beginning("").iter().filter_map(|file| self.read(file).ok()).collect()
    }

    /// Fails with what the player should be told.
    pub(super) fn save(&mut self) -> Result<(), String> {
        while let Some(entry) = self.unwritten.first_entry() {
            files::write_whole(entry.key(), &encode(entry.get()))
                .map_err(|error| format!("Your draft could not be saved in {:?}: {error}.", self.folder))?;
            entry.remove();
        }
        Ok(())
    }

    fn is_as_last_seen(&self, filed: &FiledDraft) -> bool {
        self.read(&filed.file).is_ok_and(|draft| draft == filed.draft)
    }

    fn read(&self, file: &Path) -> anyhow::Result<Draft> {
        match self.unwritten.get(file) {
            Some(draft) => Ok(draft.clone()),
            None => Ok(decode(&files::read(file, u64::MAX)?)?),
        }
    }

    fn files_beginning(&self, stem: &str) -> Vec<PathBuf> {
        let mut found =
            files::list(&self.folder, |file| file.extension().is_some_and(|end| end == "ron"), Path::cmp);
        found.extend(self.unwritten.keys().cloned());
        found.retain(|file| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(stem)));
        found.sort();
        found.dedup();
        found
    }
}

/// A save that has failed gets its last try here, as a [`Stored`](crate::window::platform::Stored) value's does.
impl Drop for Drafts {
    fn drop(&mut self) {
        let _ = self.save();
    }
}

fn name_for(document: &Document) -> String {
    match document.file.as_deref().and_then(files::full_path) {
        Some(file) => file.to_string_lossy().into(),
        None => format!("unsaved {}", document.source().path()),
    }
}

/// Returns how the names of a level's drafts begin.
fn stem_for(level: &str) -> String {
    format!("{:016x}", lasting_hash(level))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::level_file::Source;

    fn level() -> Document {
        Document::new(Source::new("a.in", ">g".into()), Some("/levels/a.in".into()))
    }

    fn texts(drafts: &Drafts) -> Vec<String> {
        drafts.of(&level()).0.iter().map(|draft| draft.text.clone()).collect()
    }

    #[test]
    fn the_first_format_is_found_by_its_level_until_it_is_discarded() {
        let folder = tempfile::tempdir().unwrap();
        let mut drafts = Drafts::in_folder(folder.path().into());
        let file = folder.path().join("f1ed06993ccba1a2.ron");
        fs::write(file, include_str!("../../../tests/fixtures/draft-v1.ron")).unwrap();
        assert_eq!(texts(&drafts), ["> g"]);
        drafts.discard(&drafts.of(&level()).0[0].clone());
        assert!(texts(&drafts).is_empty());
    }

    #[test]
    fn a_window_neither_replaces_nor_removes_what_another_has_written() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| Drafts::in_folder(folder.path().into()));
        let shared = first.keep(&level(), "one", None);
        second.keep(&level(), "two", Some(shared.clone()));
        first.discard(&shared);
        assert_eq!(texts(&first), ["two"]);
        first.keep(&level(), "three", Some(shared));
        assert_eq!(texts(&second), ["two", "three"]);
    }
}

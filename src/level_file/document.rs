//! A level being edited: its text, every step back, and what was last seen on disk.

use std::{
    io,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};

use super::{Edit, Finding, LevelError, Source, pack_above, source::read_bytes};
use crate::files::{self, write_whole};

pub struct Document {
    source: Source,
    /// This is `None` until the document has been given a file.
    pub file: Option<PathBuf>,
    /// The text that the edits were made to.
    base: String,
    /// The file's bytes when it was last read or written, if it was there.
    on_disk: Option<Vec<u8>>,
    undos: Vec<Splice>,
    redos: Vec<Splice>,
}

#[derive(Debug, PartialEq)]
pub enum Saved {
    NothingToWrite,
    Written,
    ConvertedFromUtf16,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it has no file yet")]
    Unnamed,
    #[error("the file on disk is not the one that was opened")]
    ChangedOnDisk,
    #[error("it could not be opened again: {0}")]
    WouldNotOpen(String),
    #[error(transparent)]
    Failed(#[from] io::Error),
}

/// One step of undo or redo. It puts `text` between the first `keep_before` bytes and the last `keep_after`.
struct Splice {
    keep_before: usize,
    keep_after: usize,
    text: String,
}

impl Splice {
    fn between(from: &str, to: &str) -> Self {
        let same = |(a, b): &(char, char)| a == b;
        let keep_before: usize =
            from.chars().zip(to.chars()).take_while(same).map(|(letter, _)| letter.len_utf8()).sum();
        let tails = from[keep_before..].chars().rev().zip(to[keep_before..].chars().rev());
        let keep_after: usize = tails.take_while(same).map(|(letter, _)| letter.len_utf8()).sum();
        Self { keep_before, keep_after, text: to[keep_before..to.len() - keep_after].into() }
    }

    fn applied(&self, from: &str) -> String {
        [&from[..self.keep_before], &self.text, &from[from.len() - self.keep_after..]].concat()
    }
}

impl Document {
    /// Makes a document that is not on disk yet.
    pub fn new(source: Source, file: Option<PathBuf>) -> Self {
        Self { base: source.text().into(), source, file, on_disk: None, undos: Vec::new(), redos: Vec::new() }
    }

    pub fn open(file: &Path) -> Result<Self, LevelError> {
        let bytes = read_bytes(file)?;
        let source = Source::decode(&file.to_string_lossy(), &bytes)?.in_pack(pack_above(file));
        Ok(Self { on_disk: Some(bytes), ..Self::new(source, Some(file.into())) })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn is_edited(&self) -> bool {
        self.source.text() != self.base
    }

    pub fn is_on_disk(&self) -> bool {
        self.on_disk.is_some()
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn history(&self) -> (bool, bool) {
        (!self.undos.is_empty(), !self.redos.is_empty())
    }

    /// Makes an edit, and returns whether anything changed. With `merge`, it is undone along with the edit
    /// before.
    ///
    /// An edit that would leave a text which cannot be opened is not made.
    pub fn apply(&mut self, edit: &Edit, merge: bool) -> bool {
        let would_open = |text: &String| reopen(self.source.path(), text.as_bytes()).is_ok();
        self.source.edited(edit).filter(would_open).is_some_and(|text| self.rewrite(text, merge))
    }

    /// Takes up edits that were made earlier, to `base`. If the file has changed since, saving will ask.
    pub fn resume(&mut self, base: &str, text: String) {
        if self.rewrite(text, false) && self.base != base {
            self.base = base.into();
            if self.is_on_disk() {
                self.on_disk = Some(base.into());
            }
        }
    }

    /// Goes back to the file as it is now. This too can be undone.
    pub fn revert(&mut self) -> Result<(), LevelError> {
        if let Some(file) = self.file.as_ref().filter(|file| files::exists(file)) {
            let reopened = Self::open(file)?;
            self.base = reopened.base;
            self.on_disk = reopened.on_disk;
        }
        self.rewrite(self.base.clone(), false);
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(splice) = self.undos.pop() {
            let redo = self.replace(splice.applied(self.source.text()));
            self.redos.push(redo);
        }
    }

    pub fn redo(&mut self) {
        if let Some(splice) = self.redos.pop() {
            let undo = self.replace(splice.applied(self.source.text()));
            self.undos.push(undo);
        }
    }

    /// Saves over whatever is in that file. The document belongs to the file from now on, but only if this
    /// succeeds.
    pub fn save_as(&mut self, file: PathBuf) -> Result<(), SaveError> {
        let moved = self
            .source
            .moved_to(pack_above(&file))
            .map_err(|error| SaveError::WouldNotOpen(error.to_string()))?;
        let text = moved.text().to_owned();
        reopen(&file.to_string_lossy(), text.as_bytes())?;
        write_whole(&file, text.as_bytes())?;
        self.rewrite(text.clone(), false);
        self.source = moved.with_path(&file.to_string_lossy());
        self.file = Some(file);
        self.on_disk = Some(text.clone().into_bytes());
        self.base = text;
        Ok(())
    }

    /// Saves under another name, and removes the old file unless it has changed since it was read.
    pub fn rename(&mut self, file: PathBuf) -> Result<(), SaveError> {
        let old = self.file.clone().filter(|old| files::is_file(old) && !self.has_changed_on_disk());
        self.save_as(file.clone())?;
        // On some systems, a name that differs only in its capitals is the same file.
        Ok(old
            .filter(|old| files::full_path(old) != files::full_path(&file))
            .map_or(Ok(()), |old| files::remove(&old))?)
    }

    /// Reads its `pack.ron` again, and returns whether that has changed.
    pub fn follow_its_pack(&mut self) -> bool {
        let pack = self.file.as_deref().map_or(self.source.pack().cloned(), pack_above);
        let has_changed = pack.as_ref() != self.source.pack();
        self.source = self.source.clone().in_pack(pack);
        has_changed
    }

    /// Whether the file holds something other than it did. One that has gone holds nothing to lose.
    pub fn has_changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(|file| files::is_file(file) && read_bytes(file).ok() != self.on_disk)
    }

    /// Saves to the document's own file. On any error, both the file and the edits are as they were.
    pub fn save(&mut self, overwrite: bool) -> Result<Saved, SaveError> {
        let file = self.file.as_ref().ok_or(SaveError::Unnamed)?;
        if !self.is_edited() && self.is_on_disk() && files::exists(file) {
            return Ok(Saved::NothingToWrite);
        }
        if self.has_changed_on_disk() && !overwrite {
            return Err(SaveError::ChangedOnDisk);
        }
        let encoding = self.on_disk.as_deref().and_then(Encoding::for_bom).map(|(encoding, _)| encoding);
        let mut text = [if encoding.is_some() { "\u{feff}" } else { "" }, self.source.text()].concat();
        if self.on_disk.as_ref().is_some_and(|old| old.contains(&b'\r') && !old.contains(&b'\n')) {
            text = text.replace('\n', "\r");
        }
        let bytes = text.into_bytes();
        reopen(self.source.path(), &bytes)?;
        write_whole(file, &bytes)?;
        self.base = self.source.text().into();
        self.on_disk = Some(bytes);
        Ok(if encoding.is_some_and(|encoding| encoding != UTF_8) {
            Saved::ConvertedFromUtf16
        } else {
            Saved::Written
        })
    }

    fn rewrite(&mut self, text: String, merge: bool) -> bool {
        if text == self.source.text() {
            return false;
        }
        if merge {
            self.undo();
        }
        let undo = self.replace(text);
        self.undos.push(undo);
        self.redos.clear();
        true
    }

    /// Replaces the text, and returns the splice that would undo that.
    fn replace(&mut self, text: String) -> Splice {
        let back = Splice::between(&text, self.source.text());
        self.source = self.source.with_text(text);
        back
    }
}

/// Checks that a file with these bytes could be read and edited, whatever mistakes of meaning it has.
fn reopen(path: &str, bytes: &[u8]) -> Result<(), SaveError> {
    let source = Source::decode(path, bytes).map_err(|error| SaveError::WouldNotOpen(error.to_string()))?;
    let place = |mistake: Finding| format!("line {}: {}", mistake.line, mistake.summary);
    source.check_syntax().map_err(|mistake| SaveError::WouldNotOpen(place(mistake)))
}

#[cfg(test)]
mod tests;

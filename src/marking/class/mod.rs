//! A class's folder, as a list of what each student handed in.

mod copying;
mod program;

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
pub use copying::{Copier, may_be_run};
pub use program::Program;
use walkdir::{DirEntry, WalkDir};

use super::fingerprint::Fingerprint;
use crate::level::printable;

/// Moodle names each thing that was handed in `Ada Byron_123_assignsubmission_file_`, and then by its own name.
const MOODLE_MARK: &str = "_assignsubmission_";
/// A zip is opened inside another down to this depth.
const MOST_ZIPS_DEEP: usize = 3;

pub struct Submission {
    pub name: String,
    /// These are folders, zips or loose files. There are several only if Moodle's names tie them together.
    parts: Vec<PathBuf>,
}

/// Who a student is, as far as the name of their submission tells.
#[derive(Debug, PartialEq)]
pub struct Identity<'a> {
    pub full_name: &'a str,
    pub id: &'a str,
    /// Whether the ID is Moodle's number for a participant.
    pub is_moodles: bool,
}

impl<'a> Identity<'a> {
    pub fn of(name: &'a str) -> Self {
        if let Some((full_name, id)) = name.split_once(MOODLE_MARK).and_then(|(who, _)| who.rsplit_once('_'))
        {
            return Self { full_name, id, is_moodles: true };
        }
        let is_an_id = |word: &&str| word.chars().filter(char::is_ascii_digit).count() >= 5;
        let id = name.split(|c: char| !c.is_alphanumeric()).find(is_an_id).unwrap_or(name);
        Self { full_name: name, id, is_moodles: false }
    }
}

impl Submission {
    pub fn at(path: &Path) -> anyhow::Result<Self> {
        let path = path.canonicalize().with_context(|| format!("cannot read the submission in {path:?}"))?;
        Ok(Self { name: name_of(&path), parts: vec![path] })
    }

    /// Lists all that is in a class's folder, but for litter and for the marking's own files in `except`. A class that
    /// is a zip is first unpacked into `spare_folder`.
    pub fn list(class: &Path, except: &[PathBuf], spare_folder: &Path) -> anyhow::Result<Vec<Self>> {
        let cannot_list = || format!("cannot list the class in {class:?}");
        let mut folder = class.canonicalize().with_context(cannot_list)?;
        let except: Vec<_> = except.iter().flat_map(|path| path.canonicalize()).collect();
        ensure!(!except.contains(&folder), "the report needs a folder of its own");
        if folder.is_file() {
            Copier::for_a_class().unzip(&folder, spare_folder).with_context(cannot_list)?;
            folder = spare_folder.into();
        }
        let mut students: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        for entry in fs::read_dir(&folder).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            if !is_litter(&entry.file_name()) && !except.contains(&entry.path()) {
                let name = entry.file_name().to_string_lossy().into_owned();
                let owner = name.split_once(MOODLE_MARK).map_or(name.as_str(), |(who, _)| who);
                students.entry(owner.into()).or_default().push(entry.path());
            }
        }
        ensure!(
            !students.is_empty(),
            "there is no student in {class:?}: each needs a folder, a zip or a file there"
        );
        let mut class: Vec<_> = students.into_values().map(Self::of_parts).collect();
        // A folder `ada` and a file `ada.zip` are both marked, and must be told apart.
        let names: Vec<_> = class.iter().map(|submission| submission.name.clone()).collect();
        for submission in &mut class {
            if names.iter().filter(|name| **name == submission.name).count() > 1 {
                submission.name =
                    submission.parts[0].file_name().unwrap_or_default().to_string_lossy().into();
            }
        }
        class.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
        Ok(class)
    }

    fn of_parts(mut parts: Vec<PathBuf>) -> Self {
        let is_files = |part: &PathBuf| name_of(part).contains(&format!("{MOODLE_MARK}file"));
        // The rest is what the student typed into Moodle's own boxes.
        if parts.iter().any(is_files) {
            parts.retain(is_files);
        }
        parts.sort();
        let name = match name_of(&parts[0]).split_once(MOODLE_MARK) {
            Some((who, _)) if !parts[0].is_dir() => format!("{who}{MOODLE_MARK}file_"),
            _ => name_of(&parts[0]),
        };
        Self { name, parts }
    }

    /// Whether a teacher who typed this meant this student.
    pub fn answers_to(&self, typed: &str) -> bool {
        let Identity { full_name, id, .. } = Identity::of(&self.name);
        let typed_name = Path::new(typed).file_name();
        [self.name.as_str(), full_name, id].contains(&typed)
            || self.parts.iter().any(|part| part.file_name() == typed_name)
    }

    /// Names all that its game depends on, under each of these terms. A game is played again if that changes.
    pub fn conditions(&self, terms: &[String]) -> Vec<String> {
        let files =
            self.parts.iter().fold(Fingerprint::default(), |fingerprint, part| fingerprint.and_files(part));
        terms.iter().map(|terms| files.clone().and(terms).finish()).collect()
    }

    /// Copies it into an empty folder. While that holds no source code, its zips are opened.
    pub(super) fn unpack(&self, into: &Path) -> Result<(), String> {
        let mut copier = Copier::for_a_student();
        let cannot = |doing: &str, file: &Path, cause| {
            printable(&format!("{} cannot be {doing}: {cause:#}", own_name(file)))
        };
        for part in &self.parts {
            let copy =
                if part.is_dir() && self.parts.len() == 1 { into.into() } else { into.join(own_name(part)) };
            copier.copy(part, &copy).map_err(|cause| cannot("copied", part, cause))?;
        }
        for _ in 0..MOST_ZIPS_DEEP {
            let files: Vec<_> =
                own_files(into, program::DEEPEST).filter(|entry| entry.file_type().is_file()).collect();
            if files.iter().any(|file| program::is_source(file.path())) {
                break;
            }
            let is_a_zip =
                |file: &PathBuf| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
            for zip in files.into_iter().map(DirEntry::into_path).filter(is_a_zip) {
                copier.unzip_in_place(&zip).map_err(|cause| cannot("unzipped", &zip, cause))?;
            }
        }
        Ok(())
    }
}

/// Names a student after a folder, or after a file less its extension.
fn name_of(part: &Path) -> String {
    let name = if part.is_dir() { part.file_name() } else { part.file_stem() };
    name.unwrap_or_default().to_string_lossy().into()
}

/// Returns the name that a file had before Moodle added to it.
fn own_name(part: &Path) -> String {
    let name = part.file_name().unwrap_or_default().to_string_lossy();
    let own = name.split_once(MOODLE_MARK).and_then(|(_, rest)| rest.split_once('_')).map(|(_, own)| own);
    own.filter(|own| !["", ".", ".."].contains(own)).unwrap_or(&name).into()
}

fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].iter().any(|litter| name == *litter)
}

pub(super) fn is_a_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file()
}

/// Lists what a student wrote, down to this depth: no litter, no installed libraries, and nothing beyond a link.
pub(super) fn own_files(folder: &Path, depth: usize) -> impl Iterator<Item = DirEntry> + use<> {
    let is_their_own = |entry: &DirEntry| {
        let holds_libraries = entry.depth() > 0 && is_a_virtual_environment(entry.path());
        !is_litter(entry.file_name()) && !holds_libraries && entry.file_name() != "node_modules"
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(is_their_own).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_moodles_number_or_a_word_of_many_digits_or_the_whole_name() {
        for (name, full_name, id, is_moodles) in [
            ("Ada de_Byron_42_assignsubmission_file_", "Ada de_Byron", "42", true),
            ("Ada Byron_42_assignsubmission_file", "Ada Byron", "42", true),
            ("hw3-z5012345 (2)", "hw3-z5012345 (2)", "z5012345", false),
            ("ada", "ada", "ada", false),
        ] {
            assert_eq!(Identity::of(name), Identity { full_name, id, is_moodles });
        }
    }
}

//! The `--report` folder: the grid, the teacher's pages, and for each student a folder that is safe to hand back.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{
    Dossier,
    html::SIGNATURE,
    student_page::{self, Reader},
};
use crate::marking::{MarkingMap, fingerprint::Fingerprint, store};

/// This subfolder has what only the teacher may see.
pub const TEACHERS: &str = "for-the-teacher";
const INDEX: &str = "index.html";
/// This names what the students' pages were made for, apart from their own games.
const STAMP: &str = ".made-for";
/// A student's folder is cleared of the files that end like these. Anything else there is the teacher's own.
const ENDINGS_OF_OURS: [&str; 5] = [INDEX, ".in", ".ron", ".actions", ".output.json"];

pub struct ReportFolder<'a> {
    root: &'a Path,
    maps: &'a [MarkingMap],
}

impl<'a> ReportFolder<'a> {
    pub fn claim(root: &'a Path, maps: &'a [MarkingMap]) -> anyhow::Result<Self> {
        let is_empty = fs::read_dir(root).map_or(true, |mut entries| entries.next().is_none());
        ensure!(
            is_empty || root.join(TEACHERS).is_dir() || has_our_page(root),
            "{root:?} holds something that is not a report: name a new or empty folder"
        );
        make(&root.join(TEACHERS))?;
        Ok(Self { root, maps })
    }

    /// Clears every student's folder if the maps or the class have changed, and says whether it did.
    pub fn clear_if_outdated(&self, subfolders: &[String]) -> anyhow::Result<bool> {
        if fs::read_to_string(self.stamp_file()).is_ok_and(|stamp| stamp == self.stamp(subfolders)) {
            return Ok(false);
        }
        write(&self.stamp_file(), "")?;
        for parent in [self.root, &self.root.join(TEACHERS)] {
            for entry in fs::read_dir(parent)? {
                clear(&entry?.path())?;
            }
        }
        Ok(true)
    }

    pub fn write_student(&self, dossier: &Dossier, subfolder: &str) -> anyhow::Result<()> {
        for (reader, parent) in [(Reader::Student, self.root), (Reader::Teacher, &self.root.join(TEACHERS))] {
            let folder = parent.join(subfolder);
            clear(&folder)?;
            make(&folder)?;
            write(&folder.join(INDEX), &student_page::page(dossier, reader))?;
            for (map, game) in
                dossier.played().filter(|(map, game)| reader.may_see(map) && game.score.moves > 0)
            {
                let file = |ending: &str| folder.join(format!("{}.{ending}", map.stem));
                write(&file(map.extension), &map.text)?;
                write(&file("actions"), &game.score.actions)?;
                if !game.notes.is_empty() {
                    write(&file("output.json"), &store::spell(&game.notes)?)?;
                }
            }
        }
        Ok(())
    }

    pub fn write_grid(&self, page: &str, subfolders: &[String]) -> anyhow::Result<()> {
        write(&self.root.join(INDEX), page)?;
        write(&self.stamp_file(), &self.stamp(subfolders))
    }

    fn stamp_file(&self) -> PathBuf {
        self.root.join(TEACHERS).join(STAMP)
    }

    fn stamp(&self, subfolders: &[String]) -> String {
        let maps = self.maps.iter().map(|map| format!("{} {} {}", map.key, map.points, map.is_public));
        maps.chain(subfolders.iter().cloned()).fold(Fingerprint::default(), Fingerprint::and).finish()
    }
}

fn has_our_page(folder: &Path) -> bool {
    fs::read_to_string(folder.join(INDEX)).is_ok_and(|page| page.contains(SIGNATURE))
}

/// Removes what a marking wrote in a student's folder, and the folder too if that was all.
fn clear(folder: &Path) -> anyhow::Result<()> {
    if !has_our_page(folder) {
        return Ok(());
    }
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| ENDINGS_OF_OURS.iter().any(|ending| file.to_string_lossy().ends_with(ending)));
    // The page goes last, since it is what marks the folder as ours.
    files.sort_by_key(|file| file.ends_with(INDEX));
    for file in files {
        fs::remove_file(&file).with_context(|| format!("cannot remove {file:?}"))?;
    }
    let _ = fs::remove_dir(folder);
    Ok(())
}

fn make(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))
}

fn write(file: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {file:?}"))
}

/// Gives each name a file name of its own, which needs no quoting in a link or a shell.
pub fn file_names(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::from([TEACHERS.to_owned()]);
    let file_name = |name: String| {
        let plain = name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
        let plain = Some(plain.collect::<String>().trim_start_matches('-').to_owned())
            .filter(|plain| !plain.is_empty());
        let plain = plain.unwrap_or("_".into());
        let mut choices = std::iter::once(plain.clone()).chain((2..).map(|nth| format!("{plain}-{nth}")));
        // Some systems do not tell letters' cases apart.
        choices.find(|choice| taken.insert(choice.to_lowercase())).expect("there is no end to them")
    };
    names.map(file_name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_are_plain_and_differ() {
        let names = file_names(
            ["../a b", "___A_b", "Zoë", "-", "index.html", TEACHERS].map(String::from).into_iter(),
        );
        assert_eq!(names, ["___a_b", "___A_b-2", "Zoë", "_", "index_html", "for-the-teacher-2"]);
    }
}

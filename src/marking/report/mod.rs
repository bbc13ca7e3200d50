//! The `--report` folder: a grid of the class, and a folder for each student that holds nothing of anyone else's.

mod pages;
mod picture;

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{Entrant, MarkingMap, Score, game::MarkedGame};

const INDEX: &str = "index.html";

pub struct MarkingReport<'a> {
    folder: PathBuf,
    maps: Vec<ReportedMap<'a>>,
    students: Vec<Student<'a>>,
}

struct ReportedMap<'a> {
    map: &'a MarkingMap,
    /// A student's copies of the map and of the game's actions are named by this.
    stem: String,
    /// This is the map for those copies, with any pieces that it has from its pack.
    text: String,
}

struct Student<'a> {
    entrant: &'a Entrant,
    folder: String,
    /// This has a place for each map, which is empty until that game has been played.
    games: Vec<Option<ReportedGame>>,
    has_unwritten_games: bool,
}

struct ReportedGame {
    score: Score,
    picture: String,
}

impl<'a> ReportedMap<'a> {
    fn new(map: &'a MarkingMap, stem: String) -> Self {
        let text = map.source.moved_to(None).as_ref().unwrap_or(&map.source).text().into();
        Self { map, stem, text }
    }

    fn file(&self) -> String {
        format!("{}.{}", self.stem, if self.map.source.is_ron() { "ron" } else { "in" })
    }
}

impl<'a> MarkingReport<'a> {
    pub fn create(folder: &Path, entrants: &'a [Entrant], maps: &'a [MarkingMap]) -> anyhow::Result<Self> {
        let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
        let is_a_report =
            fs::read_to_string(folder.join(INDEX)).is_ok_and(|page| page.contains(pages::SIGNATURE));
        ensure!(
            is_empty || is_a_report,
            "{folder:?} holds something that is not a report: name a new or empty folder"
        );
        let stems =
            file_names(maps.iter().map(|map| {
                Path::new(&map.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
            }));
        let folders = file_names(entrants.iter().map(|entrant| entrant.name.as_str()));
        let student = |(entrant, folder)| Student {
            entrant,
            folder,
            games: maps.iter().map(|_| None).collect(),
            has_unwritten_games: true,
        };
        let mut report = Self {
            folder: folder.into(),
            maps: maps.iter().zip(stems).map(|(map, stem)| ReportedMap::new(map, stem)).collect(),
            students: entrants.iter().zip(folders).map(student).collect(),
        };
        report.write()?;
        Ok(report)
    }

    /// Adds a game, and writes the pages if it was the student's last.
    pub fn add(&mut self, student: usize, map: usize, game: &MarkedGame) -> anyhow::Result<()> {
        let (student, reported) = (&mut self.students[student], &self.maps[map]);
        let folder = self.folder.join(&student.folder);
        write(&folder.join(reported.file()), &reported.text)?;
        write(&folder.join(format!("{}.actions", reported.stem)), &game.score.actions)?;
        let picture = picture::draw(&reported.map.level, &game.trail, game.score.loop_from);
        student.games[map] = Some(ReportedGame { score: game.score.clone(), picture });
        student.has_unwritten_games = true;
        if student.games.iter().all(Option::is_some) { self.write() } else { Ok(()) }
    }

    /// Brings the pages up to date.
    pub fn write(&mut self) -> anyhow::Result<()> {
        for student in &mut self.students {
            if std::mem::take(&mut student.has_unwritten_games) {
                let folder = self.folder.join(&student.folder);
                fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
                write(&folder.join(INDEX), &pages::student(student, &self.maps))?;
            }
        }
        write(&self.folder.join(INDEX), &pages::class(&self.students, &self.maps))
    }
}

fn write(file: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {file:?}"))
}

/// Gives each name a file name of its own, which needs no quoting in a link or a shell.
fn file_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |name: &str| {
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
        let names = file_names(["../a b", "___A_b", "Zoë", "-", "index.html"].into_iter());
        assert_eq!(names, ["___a_b", "___A_b-2", "Zoë", "_", "index_html"]);
    }
}

//! All that is written for people: pages, sheets and Gradescope's file.
//!
//! They are made from the store, one student at a time, so they cover everyone who has been marked by any run.

mod folder;
mod gradescope;
mod grid;
mod html;
mod picture;
mod sheets;
mod student_page;

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::Args;
use folder::ReportFolder;
pub use folder::file_names;
use grid::ClassGrid;
use sheets::Sheet;

use super::{
    AgentOutcome, GameRecord, MarkingMap, ResultStore, Student,
    running::Notes,
    store::{self, StudentRecord},
};
use crate::files::with_lock;

#[derive(Args)]
pub struct Destinations {
    /// Write web pages to this folder: a grid of all the games, and a folder to hand back to each student
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each student to this file, which Moodle can import
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// Write one student's marks to this file, as Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
}

impl Destinations {
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        [&self.report, &self.csv, &self.marks, &self.gradescope].into_iter().flatten().cloned()
    }

    /// Returns where a class's results are kept, unless nothing is to be written that would last.
    pub fn folder_for_results(&self) -> Option<PathBuf> {
        let sheet = self.csv.iter().chain(&self.marks).find(|file| !file.starts_with("/dev"));
        let in_the_report = self.report.as_ref().map(|report| report.join(folder::TEACHERS).join(".results"));
        in_the_report.or(sheet.map(|file| file.with_extension("results")))
    }
}

/// All that is known of one student.
struct Dossier<'a> {
    name: &'a str,
    record: StudentRecord,
    /// This has each map, with its game if that has been played.
    games: Vec<(&'a MarkingMap, Option<GameRecord>)>,
}

impl Dossier<'_> {
    fn played(&self) -> impl Iterator<Item = (&MarkingMap, &GameRecord)> {
        self.games.iter().filter_map(|(map, game)| Some((*map, game.as_ref()?)))
    }

    fn won(&self) -> impl Iterator<Item = (&MarkingMap, &GameRecord)> {
        self.played().filter(|(_, game)| game.score.outcome == AgentOutcome::Won)
    }

    fn is_complete(&self) -> bool {
        self.played().count() == self.games.len()
    }

    fn points(&self) -> f64 {
        total(self.won().map(|(map, _)| map))
    }

    fn most_points(&self) -> f64 {
        total(self.games.iter().map(|(map, _)| *map))
    }

    /// Sums it up for the student, and gives away nothing of any map.
    fn summary(&self) -> String {
        let points = format!("Points: {} of {}.", self.points(), self.most_points());
        match (&self.record.obstacle, self.played().count()) {
            (Some(obstacle), _) => format!("The agent could not be started: {obstacle}. {points}"),
            (None, 0) => "No game has been played yet.".into(),
            (None, played) => format!("Won {} of {played} games. {points}", self.won().count()),
        }
    }
}

/// Adds up the points of these maps, so that tenths do not leave a tail of digits.
fn total<'a>(maps: impl Iterator<Item = &'a MarkingMap>) -> f64 {
    (maps.fold(0.0, |sum, map| sum + map.points) * 1e4).round() / 1e4
}

fn points_for(map: &MarkingMap, game: &GameRecord) -> f64 {
    if game.score.outcome == AgentOutcome::Won { map.points } else { 0.0 }
}

/// Returns what a student may call the map in this place among them all.
fn public_name(nth: usize, map: &MarkingMap) -> String {
    if map.is_public { map.stem.clone() } else { format!("Secret map {}", nth + 1) }
}

pub struct MarkingReport<'a> {
    destinations: &'a Destinations,
    maps: &'a [MarkingMap],
    folder: Option<ReportFolder<'a>>,
}

impl<'a> MarkingReport<'a> {
    /// Finds out, before any game is played, whether everything can be written without spoiling other files.
    pub fn prepare(destinations: &'a Destinations, maps: &'a [MarkingMap]) -> anyhow::Result<Self> {
        let folder =
            destinations.report.as_deref().map(|folder| ReportFolder::claim(folder, maps)).transpose()?;
        for file in [&destinations.csv, &destinations.marks, &destinations.gradescope].into_iter().flatten() {
            let opened = std::fs::File::options().append(true).create(true).open(file);
            opened.with_context(|| format!("cannot write {file:?}"))?;
        }
        Ok(Self { destinations, maps, folder })
    }

    /// Writes everything. `class` is asked who is in it only once no other marker is writing, and the pages of those who
    /// are not `marked` now are left as they are if they can be.
    pub fn write(
        &self,
        store: &ResultStore,
        class: impl FnOnce() -> anyhow::Result<Vec<Student>>,
        marked: &[Student],
    ) -> anyhow::Result<()> {
        let write = || io::Result::Ok(class().and_then(|class| self.write_alone(store, &class, marked)));
        with_lock(&store.folder().join("report"), write)
            .with_context(|| format!("cannot lock {:?}", store.folder()))?
    }

    fn write_alone(&self, store: &ResultStore, class: &[Student], marked: &[Student]) -> anyhow::Result<()> {
        let Destinations { csv, marks, gradescope, .. } = self.destinations;
        let mut games_sheet = csv.as_deref().map(Sheet::create).transpose()?;
        let mut marks_sheet = marks.as_deref().map(|file| Sheet::for_marks(file, self.maps)).transpose()?;
        let subfolders = file_names(class.iter().map(|student| student.name.clone()));
        let is_made_anew =
            self.folder.as_ref().map_or(Ok(false), |folder| folder.clear_if_outdated(&subfolders))?;
        let mut grid = ClassGrid::new(self.maps);
        for (student, subfolder) in class.iter().zip(&subfolders) {
            let games = self.maps.iter().map(|map| Ok((map, store.game(student, map)?)));
            let dossier = Dossier {
                name: &student.name,
                record: store.student(student)?.unwrap_or_default(),
                games: games.collect::<anyhow::Result<_>>()?,
            };
            games_sheet.iter_mut().try_for_each(|sheet| sheet.add_games(&dossier))?;
            marks_sheet.iter_mut().try_for_each(|sheet| sheet.add_marks(&dossier))?;
            grid.add(&dossier, subfolder);
            if let Some(folder) = self.folder.as_ref().filter(|_| is_made_anew || marked.contains(student)) {
                folder.write_student(&dossier, subfolder)?;
            }
            if let Some(file) = gradescope.as_ref().filter(|_| marked.contains(student)) {
                gradescope::write(file, &dossier)?;
            }
        }
        store.keep_reported_maps(self.maps)?;
        games_sheet.into_iter().chain(marks_sheet).try_for_each(Sheet::finish)?;
        self.folder.as_ref().map_or(Ok(()), |folder| folder.write_grid(&grid.page(), &subfolders))
    }
}

/// Reads the file of an agent's output that is handed back beside a game.
pub fn read_notes(file: &Path) -> anyhow::Result<Notes> {
    store::read(file)?.with_context(|| format!("there is no {file:?}"))
}

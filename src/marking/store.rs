//! The results so far: a folder for each student, with a file for each game.
//!
//! Each file is written whole, and by one marker, so a run can be stopped at any moment and several can share the store.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Entrant, MarkingMap, Score, fingerprint::Fingerprint, running::Notes, score::Failure};
use crate::files::write_whole;

const VERSION: u32 = 1;
const MAPS_FILE: &str = "maps.json";
const TERMS_FILE: &str = "terms.json";
const STUDENT_FILE: &str = "student.json";

pub struct ResultStore {
    folder: PathBuf,
}

#[derive(Clone, PartialEq)]
pub struct Student {
    pub name: String,
    /// This names the folder of their results.
    key: String,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), key: Fingerprint::of(name).finish() }
    }

    /// Makes one whose name may be another's too, as when an agent is entered twice.
    pub fn numbered(nth: usize, name: &str) -> Self {
        Self { name: name.into(), key: nth.to_string() }
    }
}

/// How a student's agent was made ready.
#[derive(Default, Serialize, Deserialize)]
pub struct StudentRecord {
    pub name: String,
    pub builds: Vec<String>,
    pub command: String,
    pub obstacle: Option<String>,
    pub build_log: String,
}

#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    /// This is a fingerprint of all that the game depended on.
    conditions: String,
    /// This says in words what the agent was held to.
    pub limits: String,
    pub most_moves: u32,
    /// This counts seconds from 1970.
    pub played_at: u64,
    pub score: Score,
    pub notes: Notes,
}

impl GameRecord {
    pub fn new((score, notes): (Score, Notes), map: &MarkingMap, conditions: &str, limits: String) -> Self {
        let played_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { conditions: conditions.into(), limits, most_moves: map.level.turns, played_at, score, notes }
    }

    /// Whether it need not be played again. An agent that never started may have lacked something since installed.
    pub fn holds_under(&self, conditions: &str) -> bool {
        self.conditions == conditions && self.score.failure != Some(Failure::NeverStarted)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    record: T,
}

impl ResultStore {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Lists everyone who has been marked.
    pub fn students(&self) -> anyhow::Result<Vec<Student>> {
        let folders = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let records = folders
            .filter(|folder| folder.is_dir())
            .filter_map(|folder| read(&folder.join(STUDENT_FILE)).transpose());
        records.map(|record| record.map(|record: StudentRecord| Student::named(&record.name))).collect()
    }

    pub fn student(&self, student: &Student) -> anyhow::Result<Option<StudentRecord>> {
        read(&self.folder.join(&student.key).join(STUDENT_FILE))
    }

    pub fn keep_student(&self, student: &Student, entrant: &Entrant) -> anyhow::Result<()> {
        let record = StudentRecord {
            name: student.name.clone(),
            builds: entrant.builds.clone(),
            command: entrant.what_is_run(),
            obstacle: entrant.obstacle().map(String::from),
            build_log: entrant.build_log.clone(),
        };
        write(&self.folder.join(&student.key).join(STUDENT_FILE), &record)
    }

    pub fn game(&self, student: &Student, map: &MarkingMap) -> anyhow::Result<Option<GameRecord>> {
        let mut game: Option<GameRecord> = read(&self.file_of(student, map))?;
        // Another machine may have had the map under another path.
        game.iter_mut().for_each(|game| game.score.map = map.name());
        Ok(game)
    }

    pub fn keep_game(&self, student: &Student, map: &MarkingMap, game: &GameRecord) -> anyhow::Result<()> {
        write(&self.file_of(student, map), game)
    }

    /// Notes the terms that the whole class is marked under, on each of these maps.
    pub fn keep_the_terms(&self, maps: &[MarkingMap], terms: &[String]) -> anyhow::Result<()> {
        write(
            &self.folder.join(TERMS_FILE),
            &maps.iter().map(|map| &map.key).zip(terms).collect::<BTreeMap<_, _>>(),
        )
    }

    pub fn terms_of_the_class(&self, map: &MarkingMap) -> anyhow::Result<Option<String>> {
        let terms: Option<BTreeMap<String, String>> = read(&self.folder.join(TERMS_FILE))?;
        Ok(terms.and_then(|mut terms| terms.remove(&map.key)))
    }

    /// Notes which maps the latest report covers.
    pub(super) fn keep_reported_maps(&self, maps: &[MarkingMap]) -> anyhow::Result<()> {
        let names: BTreeMap<_, _> = maps.iter().map(|map| (&map.key, &map.stem)).collect();
        write(&self.folder.join(MAPS_FILE), &names)
    }

    /// Names a map that the latest report covers, and that is not one of these.
    pub fn reported_map_beyond(&self, maps: &[MarkingMap]) -> anyhow::Result<Option<String>> {
        let names: BTreeMap<String, String> = read(&self.folder.join(MAPS_FILE))?.unwrap_or_default();
        Ok(names.into_iter().find(|(key, _)| maps.iter().all(|map| map.key != *key)).map(|(_, name)| name))
    }

    pub fn has_game(&self, student: &Student, map: &MarkingMap) -> bool {
        self.file_of(student, map).exists()
    }

    fn file_of(&self, student: &Student, map: &MarkingMap) -> PathBuf {
        self.folder.join(&student.key).join(&map.key).with_extension("json")
    }
}

/// Reads a file that carries its version, if it is there.
pub(super) fn read<T: DeserializeOwned>(file: &Path) -> anyhow::Result<Option<T>> {
    let cannot = || format!("cannot read {file:?}");
    let bytes = match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes.with_context(cannot)?,
    };
    let Versioned::<serde::de::IgnoredAny> { version, .. } =
        serde_json::from_slice(&bytes).with_context(cannot)?;
    ensure!(version <= VERSION, "{file:?} was written by a newer release");
    Ok(Some(serde_json::from_slice::<Versioned<T>>(&bytes).with_context(cannot)?.record))
}

/// Spells a record as [`read`] expects it.
pub(super) fn spell(record: &impl Serialize) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&Versioned { version: VERSION, record })?)
}

fn write(file: &Path, record: &impl Serialize) -> anyhow::Result<()> {
    write_whole(file, spell(record)?.as_bytes()).with_context(|| format!("cannot write {file:?}"))
}

//! "Save everything": one zip of all that a player has, which any other copy of the game can merge with its own.

mod levels;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Achievements, KeptRuns, RunHistory, SavedFiles, Settings, drafts::Draft};
use crate::{
    files,
    level::{limits, printable},
    level_file::zips::{self, ZipLimits},
    window::{
        notices::Notices,
        platform::{Download, Format, InAPage, SaveEverything, Storage, decode, encode},
    },
};

const NAME: &str = "dragons-hollow-everything";
/// A zip is a backup if it has this file.
const LABEL: &str = "everything.version";
const LIMITS: ZipLimits = ZipLimits {
    bytes: limits::BACKUP_BYTES,
    files: limits::BACKUP_FILES,
    bytes_of_a_file: limits::BACKUP_BYTES,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_everything);
}

/// Every path and name in it is [portable](Storage::portable_name).
#[derive(Default)]
pub struct Backup {
    settings: Settings,
    progress: Achievements,
    history: RunHistory,
    runs: KeptRuns,
    drafts: Vec<Draft>,
    levels: BTreeMap<PathBuf, Vec<u8>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct BackupLabel {
    version: u32,
}

impl Default for BackupLabel {
    fn default() -> Self {
        Self { version: Self::VERSION }
    }
}

impl Format for BackupLabel {
    const VERSION: u32 = 1;
    const NAME: &str = "backup";

    fn merge(&mut self, _before: &Self, _after: &Self) {}
}

fn save_everything(
    _: On<SaveEverything>,
    mut saved: SavedFiles,
    storage: Res<Storage>,
    page: Option<Res<InAPage>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    saved.refresh();
    let written = Backup::of(&saved, &storage).and_then(|backup| backup.zip()).and_then(|bytes| {
        if page.is_some() {
            commands.trigger(Download { name: format!("{NAME}.zip"), bytes });
            return Ok(format!("Your browser has been handed {NAME}.zip."));
        }
        let file = files::keep_a_copy(&storage.exports_folder().join(format!("{NAME}.zip")), &bytes)?;
        Ok(format!("Everything is saved in {}.", printable(&file.to_string_lossy())))
    });
    match written {
        Ok(words) => notices.tell(format!("{words} Drop it on the game anywhere else, to add it all there.")),
        Err(error) => notices.complain(error.context("nothing is saved")),
    }
}

impl Backup {
    fn of(saved: &SavedFiles, storage: &Storage) -> anyhow::Result<Self> {
        // Any other name is that of a built-in level, or is portable already.
        let portable = |name: &str| {
            if Path::new(name).is_absolute() { storage.portable_name(name.as_ref()) } else { name.to_owned() }
        };
        let mut drafts = saved.drafts.all();
        for draft in &mut drafts {
            draft.of = portable(&draft.of);
        }
        Ok(Self {
            settings: Settings::clone(&saved.settings),
            progress: saved.progress.renamed(portable),
            history: RunHistory::clone(&saved.runs.history),
            runs: KeptRuns::clone(&saved.runs.kept),
            drafts,
            levels: levels::gather(storage)?,
        })
    }

    /// Fails rather than make a zip that would be refused.
    fn zip(self) -> anyhow::Result<Vec<u8>> {
        let mut all = self.levels;
        all.extend([
            (LABEL.into(), encode(&BackupLabel::default())),
            ("settings.ron".into(), encode(&self.settings)),
            ("progress.ron".into(), encode(&self.progress)),
            ("history.ron".into(), encode(&self.history)),
            ("run.ron".into(), encode(&self.runs)),
        ]);
        all.extend(
            (1..)
                .zip(&self.drafts)
                .map(|(nth, draft)| (format!("drafts/{nth:06}.ron").into(), encode(draft))),
        );
        let bytes = zips::zip(all.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())))?;
        zips::unzip(&bytes, LIMITS, |_| true)?;
        Ok(bytes)
    }

    /// Reads a backup, the folder that one was unpacked to, or one of the stored files alone, whatever it is called.
    /// Returns `None` if the file is none of these.
    pub fn read(file: &Path) -> anyhow::Result<Option<Self>> {
        let read = || {
            if files::is_file(&file.join(LABEL)) {
                return Self::from_files(levels::read_folder(file, Path::new(""))?).map(Some);
            }
            // A pipe can be read only once, and is left for whoever opens it as a level.
            let Some(Ok(bytes)) = files::is_file(file).then(|| files::read(file, LIMITS.bytes + 1)) else {
                return Ok(None);
            };
            if zips::unzip(&bytes, LIMITS, |path| path.ends_with(LABEL)).is_ok_and(|labels| labels.len() == 1)
            {
                return Self::from_files(zips::unzip(&bytes, LIMITS, |_| true)?).map(Some);
            }
            name_by_content(&bytes).map(|name| Self::from_files([(name.into(), bytes)].into())).transpose()
        };
        read().with_context(|| {
            format!("cannot open {}", printable(&file.file_name().unwrap_or_default().to_string_lossy()))
        })
    }

    fn from_files(mut all: BTreeMap<PathBuf, Vec<u8>>) -> anyhow::Result<Self> {
        fn part<T: Format>(bytes: Option<&Vec<u8>>) -> anyhow::Result<T> {
            bytes.map_or(Ok(T::default()), |bytes| {
                decode(bytes).with_context(|| format!("the {} in it", T::NAME))
            })
        }

        let named = |name: &str| all.get(Path::new(name));
        part::<BackupLabel>(named(LABEL))?;
        let drafts = all.iter().filter(|(path, _)| path.starts_with("drafts") && !levels::is_hidden(path));
        let mut backup = Self {
            settings: part(named("settings.ron"))?,
            progress: part(named("progress.ron"))?,
            history: part(named("history.ron"))?,
            runs: part(named("run.ron"))?,
            drafts: drafts.map(|(_, bytes)| part(Some(bytes))).collect::<Result<_, _>>()?,
            levels: BTreeMap::new(),
        };
        all.retain(|path, _| {
            path.starts_with("levels") && path.iter().count() > 1 && !levels::is_hidden(path)
        });
        backup.levels = all;
        Ok(backup)
    }

    /// Adds it to what the player has here. Nothing of theirs is replaced but a setting, or a run by a later copy of
    /// that run, and doing it twice adds nothing more. Returns what to tell them.
    pub fn merge_into(self, saved: &mut SavedFiles, storage: &Storage) -> anyhow::Result<String> {
        saved.refresh();
        let (moves, levels_written) = levels::add(self.levels, storage);
        for mut draft in self.drafts {
            draft.of = storage.file_named(moves.follow(&draft.of).as_ref()).to_string_lossy().into();
            saved.drafts.add(draft);
        }
        saved.progress.merge(&default(), &self.progress.renamed(|name| moves.follow(name)));
        saved.runs.history.merge(&default(), &self.history);
        saved.runs.kept.merge(&default(), &self.runs);
        // Whether to fill the screen is a choice about one screen.
        let mut settings = self.settings;
        settings.full_screen = false;
        saved.settings.merge(&default(), &settings);
        let complaints = saved.save();
        levels_written.context("some of its levels could not be added")?;
        ensure!(complaints.is_empty(), "it is added only until the game is closed. {}", complaints.join(" "));
        Ok(format!("All that it holds has been added to what you have.{}", moves.in_words()))
    }
}

/// Returns the usual name of the stored file that has these bytes, if there is one. Each has a field of its own.
fn name_by_content(bytes: &[u8]) -> Option<&'static str> {
    const NAMES: [(&str, &str); 7] = [
        ("volume", "settings.ron"),
        ("fewest", "progress.ron"),
        ("endless", "progress.ron"),
        ("lessons_seen", "history.ron"),
        ("runs", "history.ron"),
        ("run", "run.ron"),
        ("under_way", "run.ron"),
    ];
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // The game writes the version first, which spares parsing any other large file here.
    text.trim_start().strip_prefix('(')?.trim_start().strip_prefix("version")?;
    let ron::Value::Map(fields) = ron::from_str(&text).ok()? else { return None };
    NAMES.into_iter().find(|&(field, _)| fields.get(&field.into()).is_some()).map(|(_, name)| name)
}

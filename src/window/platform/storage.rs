//! Where the player's settings, progress, drafts and own levels are kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    files::{self, with_slashes},
    level_file::level_files,
};

const LEVELS: &str = "levels";

#[derive(Resource, Clone)]
pub struct Storage {
    config: PathBuf,
    data: PathBuf,
}

impl Storage {
    pub(super) fn new(config: &Path, data: &Path) -> Self {
        Self { config: config.into(), data: data.into() }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self::new(folder, folder)
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn progress_file(&self) -> PathBuf {
        self.data.join("progress.ron")
    }

    pub fn run_file(&self) -> PathBuf {
        self.data.join("run.ron")
    }

    pub fn history_file(&self) -> PathBuf {
        self.data.join("history.ron")
    }

    pub fn drafts_folder(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.data.join(LEVELS)
    }

    /// Returns where a file from elsewhere would go among the player's own levels.
    pub fn place_for(&self, file: &Path, extension: &str) -> PathBuf {
        let mut place = self.levels_folder().join(file.file_name().unwrap_or_default());
        if !place.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
            place.add_extension(extension);
        }
        place
    }

    pub fn exports_folder(&self) -> PathBuf {
        self.data.join("exports")
    }

    /// Returns a file's full path or, if it is among the player's own levels, a name for it that is the same on
    /// every machine, such as `levels/winter/first.ron`.
    pub fn portable_name(&self, file: &Path) -> String {
        let levels = self.levels_folder();
        let [full_file, full_levels] =
            [file, &levels].map(|path| files::full_path(path).unwrap_or(path.into()));
        match file.strip_prefix(&levels).or(full_file.strip_prefix(full_levels)) {
            Ok(within) => format!("{LEVELS}/{}", with_slashes(within)),
            Err(_) => full_file.to_string_lossy().into(),
        }
    }

    /// Returns the full path that a [portable name](Self::portable_name) has on this machine.
    pub fn file_named(&self, portable_name: &Path) -> PathBuf {
        let Ok(within) = portable_name.strip_prefix(LEVELS) else { return portable_name.into() };
        let levels = self.levels_folder();
        files::full_path(&levels).unwrap_or(levels).iter().chain(within).collect()
    }

    pub fn remove_leftovers(&self) {
        files::remove_leftovers(&self.config);
        files::remove_leftovers(&self.data);
    }

    /// Returns the folder that makes this one of the player's levels part of a pack, if it is in one.
    pub fn own_pack_of(&self, file: &Path) -> Option<PathBuf> {
        let levels = self.levels_folder();
        Some(levels.join(file.parent()?.strip_prefix(&levels).ok()?.components().next()?))
    }

    /// The files of the levels that the player has made, in the menu's order.
    pub fn own_levels(&self) -> impl Iterator<Item = PathBuf> + use<> {
        level_files(&self.levels_folder())
    }
}

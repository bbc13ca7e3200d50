//! Where the player's settings, progress, drafts and own levels are kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{files, level_file::level_files};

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
        self.data.join("levels")
    }

    pub fn exports_folder(&self) -> PathBuf {
        self.data.join("exports")
    }

    /// Returns the folder that makes this one of the player's levels part of a pack, if it is in one.
    pub fn own_pack_of(&self, file: &Path) -> Option<PathBuf> {
        let levels = self.levels_folder();
        Some(levels.join(file.parent()?.strip_prefix(&levels).ok()?.components().next()?))
    }

    /// Lists the files of some other kind that lie among the player's levels.
    pub fn own_files(&self, is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
        files::list(&self.levels_folder(), is_wanted, Path::cmp)
    }

    /// The files of the levels that the player has made, in the menu's order.
    pub fn own_levels(&self) -> impl Iterator<Item = PathBuf> + use<> {
        level_files(&self.levels_folder())
    }
}

//! A map that agents are marked on.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::{fingerprint::Fingerprint, report::file_names};
use crate::{level::Level, level_file::Source, net::bounty::explorer_moves};

pub struct MarkingMap {
    pub path: PathBuf,
    pub level: Arc<Level>,
    /// A win on it is worth this much.
    pub points: f64,
    /// Whether students may see it, and their games on it.
    pub is_public: bool,
    /// This is its name in the report, and that of the files that go with it.
    pub(super) stem: String,
    pub(super) extension: &'static str,
    /// This is its text, with any pieces that it has from its pack.
    pub(super) text: String,
    /// Its results are kept under this, so those of a map that has since been changed are not taken for its own.
    pub(super) key: String,
    explorer_moves: OnceLock<Option<u32>>,
}

impl MarkingMap {
    /// Each begins as a secret map that is worth one point.
    pub fn list(maps: Vec<(PathBuf, Source, Arc<Level>)>) -> Vec<Self> {
        let stem_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let stems = file_names(maps.iter().map(|(path, ..)| stem_of(path)));
        let map = |((path, source, level), stem): ((_, Source, Arc<Level>), String)| {
            let text: String = source.moved_to(None).as_ref().unwrap_or(&source).text().into();
            Self {
                path,
                points: 1.0,
                is_public: false,
                key: Fingerprint::of(&stem).and(&text).and(level.edition.year().to_string()).finish(),
                extension: if source.is_ron() { "ron" } else { "in" },
                stem,
                text,
                level,
                explorer_moves: OnceLock::new(),
            }
        };
        maps.into_iter().zip(stems).map(map).collect()
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(super) fn explorer_moves(&self) -> Option<u32> {
        *self.explorer_moves.get_or_init(|| explorer_moves(&self.level))
    }
}

//! The names under which a level's stars and scores are filed.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::{
    files::{self, with_slashes},
    level::printable,
    level_file::Source,
    window::platform::Storage,
};

/// A level is filed under its place. In a pack that has a name, it is filed under its title, both in that place
/// and in that pack, so that progress outlasts a move, a new edition, or a new name for the pack.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelKey {
    pub(super) names: Vec<String>,
    /// Progress may have been stored under these too, but nothing is added to them.
    pub(super) former_names: Vec<String>,
}

impl LevelKey {
    /// The key of the daily puzzle of that day.
    pub fn daily(day: u64) -> Self {
        Self::plain(format!("daily/{day}"))
    }

    pub(super) fn plain(name: String) -> Self {
        Self { names: vec![name], former_names: Vec::new() }
    }

    /// `name` is what the level was opened by: a name in the library, or a path.
    pub fn new(name: &Path, source: &Source, title: &str, storage: &Storage) -> Self {
        let as_given = name.to_string_lossy().into_owned();
        let is_a_path = source.path() == printable(&as_given);
        let mut key = Self::plain(if is_a_path { storage.portable_name(name) } else { as_given.clone() });
        key.former_names.extend(name.is_absolute().then_some(as_given));
        if let Some(pack) = source.pack()
            && let Some(pack_name) = &pack.manifest().name
        {
            let author = pack.manifest().author.as_deref().unwrap_or_default();
            let within = place_within(Path::new(source.path()), Path::new(pack.source().path()));
            let stem = name.file_stem().unwrap_or_default().display();
            // Another pack may come to lie in this place.
            let place = key.names.remove(0);
            key.names.push(format!("{place}/{title}"));
            key.former_names.push(place);
            key.names.push(format!("in-pack/{author}/{pack_name}/{within}/{title}").nfc().collect());
            key.former_names.push(format!("pack/{author}/{pack_name}/{stem}/{title}"));
        }
        key
    }

    pub(super) fn all_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().chain(&self.former_names)
    }
}

/// Returns a level's path from the folder of its `pack.ron`, without its extension.
fn place_within(level: &Path, pack_file: &Path) -> String {
    let folder = pack_file.parent().unwrap_or(pack_file);
    // A `pack.ron` on disk is known by its full path, however the level's was typed.
    let from_the_folder = |level: PathBuf| Some(level.strip_prefix(folder).ok()?.with_extension(""));
    let within = from_the_folder(level.into()).or_else(|| from_the_folder(files::full_path(level)?));
    with_slashes(&within.unwrap_or(level.into()))
}

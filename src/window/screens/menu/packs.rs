//! Packs in the menu: which there are, and the entries on one's shelf.

use std::path::{Path, PathBuf};

use super::{Choice, Entry, Shelf};
use crate::{
    level_file::{Library, Pack, is_a_zip},
    window::{platform::Storage, saves::Achievements},
};

const LOCKED: &str = "Win every level of this pack to read how it ends.";

/// Lists the folders of the library that are packs.
pub(super) fn built_in(library: &Library) -> Vec<PathBuf> {
    let names = library.names();
    let mut folders: Vec<_> = names.iter().filter_map(|name| Some(name.split_once('/')?.0)).collect();
    folders.dedup();
    folders.into_iter().filter(|folder| library.has_a_pack_in(folder)).map(PathBuf::from).collect()
}

/// Lists the folders and zips among the player's own levels.
pub(super) fn own(storage: &Storage) -> Vec<PathBuf> {
    let folders = storage.own_levels().filter_map(|file| storage.own_pack_of(&file));
    let mut packs: Vec<_> = folders.chain(storage.own_files(is_a_zip)).collect();
    packs.dedup();
    packs
}

impl Entry {
    /// A pack that cannot be opened is listed by its file's name, so that choosing it says why.
    pub(super) fn for_pack(path: PathBuf, library: &Library, achievements: &Achievements) -> Self {
        let Ok(Some(pack)) = library.pack(&path) else {
            return Self::new(super::shelves::file_name(&path), Choice::Level(path));
        };
        let story = pack.manifest().and_then(|manifest| manifest.story.clone()).unwrap_or_default();
        let (title, shelf) = (pack.title(), Shelf::of_pack(&path, &pack));
        let by = author(&pack).map_or(String::new(), |author| format!("By {author}. "));
        let status = progress(&entries(pack, achievements));
        Self { status, ..Self::new(title, Choice::Shelf(shelf)).about(&format!("{by}{story}")) }
    }
}

impl Shelf {
    pub(super) fn of_pack(path: &Path, pack: &Pack) -> Self {
        let heading = author(pack).map_or(pack.title(), |author| format!("{}, by {author}", pack.title()));
        Self::Pack { path: path.into(), heading }
    }
}

fn author(pack: &Pack) -> Option<&String> {
    pack.manifest()?.author.as_ref()
}

/// Lists a pack's levels, and then its closing text if it has one.
pub(super) fn entries(pack: Pack, achievements: &Achievements) -> Vec<Entry> {
    let closing = pack.manifest().and_then(|manifest| manifest.closing.clone());
    let numbered = |((name, source), nth): ((PathBuf, _), usize)| {
        let entry = Entry::for_level(name, source, achievements);
        let status = if entry.is_won == Some(true) && entry.stars.is_none() { "Won" } else { "" };
        Entry { label: format!("{nth}. {}", entry.label), status: status.into(), ..entry }
    };
    let mut entries: Vec<_> = pack.into_sources().zip(1..).map(numbered).collect();
    if let Some(closing) = closing {
        let is_open = entries.iter().all(|entry| entry.is_won != Some(false));
        let end = Entry::new("The end", Choice::Closing).about(if is_open { &closing } else { LOCKED });
        entries.push(Entry { status: if is_open { "" } else { "Locked" }.into(), ..end });
    }
    entries
}

/// Says how many of the levels that one player can win have been won.
pub(super) fn progress(entries: &[Entry]) -> String {
    let wins: Vec<_> = entries.iter().filter_map(|entry| entry.is_won).collect();
    if wins.is_empty() {
        String::new()
    } else {
        format!("{} of {}", wins.iter().filter(|&&won| won).count(), wins.len())
    }
}

//! The player's own levels and packs, on their way into a backup and out of one.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::LIMITS;
use crate::{
    files::{self, with_slashes},
    level::printable,
    window::platform::Storage,
};

type FileBytes = BTreeMap<PathBuf, Vec<u8>>;

/// Reads all the files among the player's levels, by their portable names.
pub(super) fn gather(storage: &Storage) -> anyhow::Result<FileBytes> {
    read_folder(&storage.levels_folder(), "levels".as_ref())
}

/// Reads the files in a folder and those below it, by their paths from there with this one in front.
pub(super) fn read_folder(folder: &Path, front: &Path) -> anyhow::Result<FileBytes> {
    let mut all = FileBytes::new();
    let mut room = LIMITS.bytes;
    for file in files::list(folder, |_| true, Path::cmp) {
        let within = file.strip_prefix(folder)?;
        if is_hidden(within) || !files::exists(&file) {
            continue;
        }
        let bytes = files::read(&file, room + 1).with_context(|| format!("cannot read {file:?}"))?;
        ensure!(
            bytes.len() as u64 <= room && all.len() < LIMITS.files,
            "{folder:?} holds more than {} MB or {} files",
            LIMITS.bytes >> 20,
            LIMITS.files
        );
        room -= bytes.len() as u64;
        all.insert(front.join(within), bytes);
    }
    Ok(all)
}

/// Such a file is a system's litter, or belongs to a tool such as git.
pub(super) fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// The levels and packs that were given other names, since their own were taken.
#[derive(Default)]
pub(super) struct NameChanges(BTreeMap<PathBuf, PathBuf>);

impl NameChanges {
    /// Returns the portable name that a file of the backup has been given.
    pub fn follow(&self, name: &str) -> String {
        let path = Path::new(name);
        let item: PathBuf = path.iter().take(2).collect();
        self.0.get(&item).map_or(name.into(), |new| with_slashes(&moved(path, new)))
    }

    pub fn in_words(&self) -> String {
        let shown = |path: &PathBuf| printable(&path.file_name().unwrap_or_default().to_string_lossy());
        match (self.0.first_key_value(), self.0.len()) {
            (None, _) => String::new(),
            (Some((old, new)), 1) => {
                format!(" You had another {}, so this one is {}.", shown(old), shown(new))
            }
            (Some((_, new)), count) => {
                format!(" {count} names were taken, and have a number, as in {}.", shown(new))
            }
        }
    }
}

/// Adds each level, zip and folder to the player's own. A folder joins one that is there only if either holds
/// all of the other. Otherwise it gets another name, so that no pack is broken up or mixed with another.
pub(super) fn add(levels: FileBytes, storage: &Storage) -> (NameChanges, io::Result<()>) {
    let mut items = BTreeMap::<PathBuf, FileBytes>::new();
    for (path, bytes) in levels {
        items.entry(path.iter().take(2).collect()).or_default().insert(path, bytes);
    }
    let mut changes = NameChanges::default();
    let mut written = Ok(());
    for (item, its_files) in &items {
        let place_of = |path, name: &Path| storage.file_named(&moved(path, name));
        let fits = |name: &PathBuf| {
            let is_free_of_others = name == item || !items.contains_key(name);
            let places: BTreeSet<_> = its_files.keys().map(|path| place_of(path, name)).collect();
            is_free_of_others
                && its_files.iter().all(|(path, bytes)| files::may_hold(&place_of(path, name), bytes))
                && (places.iter().all(|place| files::exists(place))
                    || holds_only(&storage.file_named(name), &places))
        };
        let name = files::numbered_names(item).find(fits).expect("the names never end");
        for (path, bytes) in its_files.iter().filter(|(path, _)| !files::exists(&place_of(path, &name))) {
            written = written.and(files::write_whole(&place_of(path, &name), bytes));
        }
        if name != *item {
            changes.0.insert(item.clone(), name);
        }
    }
    (changes, written)
}

fn holds_only(folder: &Path, places: &BTreeSet<PathBuf>) -> bool {
    let is_known = |file: &PathBuf| places.contains(file) || file.strip_prefix(folder).is_ok_and(is_hidden);
    files::list(folder, |_| true, Path::cmp).iter().filter(|file| files::exists(file)).all(is_known)
}

/// Returns a portable name with this item in place of its first two parts.
fn moved(path: &Path, item: &Path) -> PathBuf {
    item.iter().chain(path.iter().skip(2)).collect()
}

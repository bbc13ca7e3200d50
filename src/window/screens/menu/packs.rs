//! Packs in the menu: which there are, and the entries on one's shelf.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};

use super::{Choice, Entry, Menu, Shelf, preview::ShowPreview, shelves::MenuStock};
use crate::{
    files,
    level_file::{LevelError, Library, Pack, Source, is_a_zip, is_level, natural_order},
    window::{
        platform::{Storage, Waker},
        state::{FrameSet, Screen},
    },
};

/// The packs on a shelf are read for this long in each frame.
const READING_TIME: Duration = Duration::from_millis(10);
/// Reading begins this many rows above the highlight, so that the rows in view come first.
const ROWS_IN_VIEW: usize = 20;
const LOCKED: &str = "Win every level of this pack to read how it ends.";
const ON_ITS_CODE: &str =
    "One long word that holds all of this pack, for a friend to paste or to open as a link.";
const ON_UNPACKING: &str =
    "Unpacks this zip into a folder of your own levels, where the editor can change it.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_packs.in_set(FrameSet::Logic).run_if(in_state(Screen::Menu)));
}

/// Lists the folders of the library that are packs.
pub(super) fn built_in(library: &Library) -> Vec<PathBuf> {
    let names = library.names();
    let mut folders: Vec<_> = names.iter().filter_map(|name| Some(name.split_once('/')?.0)).collect();
    folders.dedup();
    folders.into_iter().filter(|folder| library.has_a_pack_in(folder)).map(PathBuf::from).collect()
}

/// Lists the folders and zips among the player's own levels.
pub(super) fn own(storage: &Storage) -> Vec<PathBuf> {
    let found = files::list(&storage.levels_folder(), |file| is_level(file) || is_a_zip(file), natural_order);
    let (zips, levels): (Vec<_>, Vec<_>) = found.into_iter().partition(|file| is_a_zip(file));
    let mut packs: Vec<_> = levels.iter().filter_map(|file| storage.own_pack_of(file)).chain(zips).collect();
    packs.dedup();
    packs
}

/// Fills in the titles and the progress of the packs on the open shelf, a few levels in each frame.
#[derive(Default)]
pub(super) struct PackReader {
    /// The places of the entries that have yet to be opened.
    unread: BTreeSet<usize>,
    open: Option<OpenedPack>,
}

struct OpenedPack {
    place: usize,
    unread: Box<dyn Iterator<Item = (PathBuf, Result<Source, LevelError>)> + Send + Sync>,
    levels: Vec<Entry>,
}

impl PackReader {
    pub fn of(entries: &[Entry]) -> Self {
        let is_a_pack = |&place: &usize| matches!(entries[place].choice, Choice::Shelf(Shelf::Pack(_)));
        Self { unread: (0..entries.len()).filter(is_a_pack).collect(), open: None }
    }

    pub fn is_done(&self) -> bool {
        self.unread.is_empty() && self.open.is_none()
    }

    /// Reads one level, or opens one pack and returns its place.
    fn step(&mut self, entries: &mut [Entry], highlight: usize, stock: &MenuStock) -> Option<usize> {
        if let Some(pack) = &mut self.open {
            match pack.unread.next() {
                Some((name, source)) => pack.levels.push(Entry::for_level(name, source, stock)),
                None => {
                    entries[pack.place].status = progress(&pack.levels);
                    self.open = None;
                }
            }
            return None;
        }
        let place =
            *self.unread.range(highlight.saturating_sub(ROWS_IN_VIEW)..).next().or(self.unread.first())?;
        self.unread.remove(&place);
        let entry = &mut entries[place];
        let Choice::Shelf(Shelf::Pack(path)) = &entry.choice else { return None };
        // One that cannot be opened keeps its file's name, and its preview says why.
        let pack = stock.library.pack(path).ok()??;
        let story = pack.manifest().and_then(|manifest| manifest.story.as_deref()).unwrap_or_default();
        entry.about = author(&pack).map_or(story.into(), |author| format!("By {author}. {story}"));
        entry.label = pack.title();
        self.open = Some(OpenedPack { place, unread: Box::new(pack.into_sources()), levels: Vec::new() });
        Some(place)
    }
}

fn read_packs(mut menu: Single<&mut Menu>, stock: MenuStock, waker: Res<Waker>, mut commands: Commands) {
    let Menu { entries, highlight, reader, .. } = &mut **menu;
    let began = Instant::now();
    while !reader.is_done() && began.elapsed() < READING_TIME {
        waker.keep_awake();
        if reader.step(entries, *highlight, &stock) == Some(*highlight) {
            commands.trigger(ShowPreview);
        }
    }
}

pub(super) fn heading(pack: &Pack) -> String {
    author(pack).map_or(pack.title(), |author| format!("{}, by {author}", pack.title()))
}

fn author(pack: &Pack) -> Option<&String> {
    pack.manifest()?.author.as_ref()
}

/// Lists a pack's levels, then its closing text if it has one, and then what can be done with it whole.
pub(super) fn entries(pack: Pack, path: &Path, stock: &MenuStock) -> Vec<Entry> {
    let closing = pack.manifest().and_then(|manifest| manifest.closing.clone());
    let numbered = |((name, source), nth): ((PathBuf, _), usize)| {
        let entry = Entry::for_level(name, source, stock);
        let status = match entry.is_won {
            Some(true) if entry.stars.is_none() => "Won".into(),
            Some(_) => String::new(),
            None => entry.status.clone(),
        };
        Entry { label: format!("{nth}. {}", entry.label), status, ..entry }
    };
    let mut entries: Vec<_> = pack.into_sources().zip(1..).map(numbered).collect();
    if let Some(closing) = closing {
        let is_open = entries.iter().all(|entry| entry.is_won != Some(false));
        let end = Entry::new("The end", Choice::Closing).about(if is_open { &closing } else { LOCKED });
        entries.push(Entry { status: if is_open { "" } else { "Locked" }.into(), ..end });
    }
    entries.push(Entry::new("Copy the pack's code", Choice::SharePack(path.into())).about(ON_ITS_CODE));
    entries.extend(
        files::is_file(path)
            .then(|| Entry::new("Make it mine", Choice::Unpack(path.into())).about(ON_UNPACKING)),
    );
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

//! What the menu offers: its choices, and the entries on each shelf.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{generated::DAILY_PAR, packs};
use crate::{
    board::tale::capitalised,
    level::{AnyLevel, printable},
    level_file::{LevelError, Library, Source},
    window::{
        navigation::{EditTarget, LevelLibrary, TEMPLATES},
        platform::{Storage, Stored, today},
        saves::{Achievements, LevelKey, stars},
    },
};

pub(super) const CLASSIC: &str = "classic";
pub(super) const CAMPAIGN: &str = "campaign";
/// The library's folders that have a title of their own, in the menu's order, each with a line about it.
const TITLES: [(&str, &str, &str); 5] = [
    (CAMPAIGN, "Puzzles", "Set the fires, then watch"),
    (
        "crossings",
        "Crossings",
        "More levels like the classic one, with dice. Cards may be played at any time.",
    ),
    ("hunts", "Treasure Hunt", "Race an explorer through the fog, delay it, or watch it think."),
    ("duels", "Duel", "Be the hero in the fog or the keeper with the fire, against a friend or a bot."),
    ("saucer", "Saucer Shoot", "Fly one of two ships through six raids to the Mothership."),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shelf {
    /// The levels in this folder of the library.
    Folder(String),
    /// The shelves of every other game, and that of the packs.
    MoreGames,
    OwnLevels,
    /// The packs that are built in, and the player's own.
    Packs,
    Pack(PathBuf),
    /// Everything that the editor can be opened on.
    Editor,
}

/// What choosing an entry opens.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Continue,
    Descent,
    Level(PathBuf),
    Edit(EditTarget),
    Shelf(Shelf),
    Daily,
    Endless,
    /// The entry after a pack's levels, which holds its closing text.
    Closing,
    SharePack(PathBuf),
    /// It turns this zip into a folder of the player's own.
    Unpack(PathBuf),
    Settings,
    Quit,
    /// A web page offers this in place of quitting.
    Files,
}

/// All that the menu's entries are made from.
#[derive(SystemParam)]
pub(super) struct MenuStock<'w> {
    pub library: Res<'w, LevelLibrary>,
    pub storage: Res<'w, Storage>,
    pub achievements: Res<'w, Stored<Achievements>>,
}

pub(super) struct Entry {
    pub label: String,
    /// These words go below a large button's label, or below the preview of a pack.
    pub about: String,
    pub choice: Choice,
    /// For a puzzle with a par, how many of three stars have been won.
    pub stars: Option<usize>,
    /// This is known only of a level that one player can win.
    pub is_won: Option<bool>,
    /// A word or two at the end of its row.
    pub status: String,
}

impl Entry {
    pub fn new(label: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: label.into(),
            about: String::new(),
            choice,
            stars: None,
            is_won: None,
            status: String::new(),
        }
    }

    pub fn about(self, words: &str) -> Self {
        Self { about: words.into(), ..self }
    }

    /// A level that cannot be read is listed by its file's name, so that choosing it says why.
    pub fn for_level(name: PathBuf, source: Result<Source, LevelError>, stock: &MenuStock) -> Self {
        let Ok((level, source)) = source.and_then(|source| Ok((source.parse_any()?, source))) else {
            return Self::new(file_name(&name), Choice::Level(name));
        };
        let (key, achievements) =
            (LevelKey::new(&name, &source, level.name(), &stock.storage), &stock.achievements);
        let fewest = achievements.fewest(&key);
        let entry = Self::new(level.name(), Choice::Level(name));
        match level {
            AnyLevel::Saucer(raid) => {
                let status = achievements.best_score(&key).map_or(String::new(), |score| score.to_string());
                let is_won = raid.last_wave().map(|_| fewest.is_some());
                let status = if is_won == Some(true) { format!("Won: {status}") } else { status };
                Self { status, is_won, ..entry }
            }
            AnyLevel::Board(level) if level.duel.is_none() && level.has_explorer() => {
                let stars: usize = achievements.hunt(&key).iter().sum();
                Self { status: format!("{stars} of 6"), is_won: Some(fewest.is_some()), ..entry }
            }
            AnyLevel::Board(level) if level.duel.is_none() => {
                let par = level.par.filter(|_| level.is_puzzle());
                let stars = par.map(|par| fewest.map_or(0, |hazards| stars(hazards, par)));
                Self { stars, is_won: Some(fewest.is_some()), ..entry }
            }
            AnyLevel::Board(_) => entry,
            AnyLevel::Descent(_) => Self { status: "Descent".into(), ..entry },
        }
    }
}

impl Shelf {
    /// Lists the library's folders, but for the campaign and the packs.
    fn other_folders(library: &Library) -> Vec<Self> {
        let names = library.names();
        let mut folders: Vec<_> =
            names.iter().filter(|&name| name != CLASSIC).map(|name| folder_of(name)).collect();
        let rank = |folder| TITLES.iter().position(|&(titled, ..)| titled == folder).unwrap_or(TITLES.len());
        folders.sort_by_key(|&folder| (rank(folder), folder));
        folders.dedup();
        folders.retain(|&folder| folder != CAMPAIGN && !library.has_a_pack_in(folder));
        folders.into_iter().map(|folder| Self::Folder(folder.into())).collect()
    }

    /// Returns the entry that opens it.
    pub fn entry(self) -> Entry {
        let about = match &self {
            Self::Folder(folder) => {
                TITLES.iter().find(|(titled, ..)| titled == folder).map_or("", |&(.., about)| about)
            }
            Self::Packs => "Sets of levels with pieces of their own, from you or from a friend.",
            _ => "",
        };
        Entry::new(self.title(), Choice::Shelf(self)).about(about)
    }

    pub fn title(&self) -> String {
        match self {
            Self::Folder(folder) => match TITLES.iter().find(|(titled, ..)| titled == folder) {
                Some(&(_, title, _)) => title.into(),
                None => capitalised(printable(folder)),
            },
            Self::MoreGames => "More games".into(),
            Self::OwnLevels => "My levels".into(),
            Self::Packs => "Packs".into(),
            Self::Pack(path) => file_name(path),
            Self::Editor => "Editor".into(),
        }
    }

    /// A pack is listed only by its file's name, until it is [read](packs::PackReader).
    pub fn entries(&self, stock: &MenuStock) -> Vec<Entry> {
        let MenuStock { library, storage, achievements } = stock;
        let to_play = |name: PathBuf| Entry::for_level(name.clone(), library.source(&name), stock);
        let to_open = |path: PathBuf| Entry::new(file_name(&path), Choice::Shelf(Self::Pack(path)));
        match self {
            Self::Folder(folder) => {
                let names =
                    library.names().into_iter().filter(|name| name != CLASSIC && folder_of(name) == folder);
                let levels = names.map(|name| to_play(name.into()));
                if folder == CAMPAIGN { campaign_entries(levels, achievements) } else { levels.collect() }
            }
            Self::MoreGames => {
                Self::other_folders(library).into_iter().chain([Self::Packs]).map(Self::entry).collect()
            }
            Self::OwnLevels => {
                let make_one = Entry::new("Make a new one...", Choice::Edit(EditTarget::default()));
                let loose = storage.own_levels().filter(|file| storage.own_pack_of(file).is_none());
                loose
                    .map(to_play)
                    .chain(packs::own(storage).into_iter().map(to_open))
                    .chain([make_one])
                    .collect()
            }
            Self::Packs => {
                packs::built_in(library).into_iter().chain(packs::own(storage)).map(to_open).collect()
            }
            Self::Pack(path) => match library.pack(path) {
                Ok(Some(pack)) => packs::entries(pack, path, stock),
                // Choosing this says why it cannot be opened.
                _ => vec![Entry::new(file_name(path), Choice::Level(path.clone()))],
            },
            Self::Editor => {
                let new = TEMPLATES
                    .map(|template| Entry::new(template.label, Choice::Edit(EditTarget::New(template))));
                let existing = EditTarget::all_existing(library, storage).into_iter();
                new.into_iter()
                    .chain(existing.map(|(label, target)| Entry::new(label, Choice::Edit(target))))
                    .collect()
            }
        }
    }
}

/// The generated puzzles come first, and the campaign's own are numbered.
fn campaign_entries(levels: impl Iterator<Item = Entry>, achievements: &Achievements) -> Vec<Entry> {
    let todays_stars =
        achievements.fewest(&LevelKey::daily(today())).map(|hazards| stars(hazards, DAILY_PAR as u32));
    let daily = Entry { stars: todays_stars, ..Entry::new("Today's puzzle", Choice::Daily) };
    let endless = Entry::new(format!("Endless: {} solved", achievements.endless), Choice::Endless);
    let numbered =
        levels.zip(1..).map(|(entry, nth)| Entry { label: format!("{nth}. {}", entry.label), ..entry });
    [daily, endless].into_iter().chain(numbered).collect()
}

pub(super) fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("more levels", |(folder, _)| folder)
}

pub(super) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

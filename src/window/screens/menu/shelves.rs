//! What the menu offers: its choices, and the entries on each shelf.

use std::path::{Path, PathBuf};

use super::generated::DAILY_PAR;
use crate::{
    board::tale::capitalised,
    level::{AnyLevel, printable},
    level_file::Library,
    window::{
        navigation::{EditTarget, TEMPLATES},
        platform::{Storage, today},
        saves::{Achievements, stars},
    },
};

pub(super) const CLASSIC: &str = "classic";
pub(super) const CAMPAIGN: &str = "campaign";
/// The library's folders that have a title of their own, in the menu's order.
const TITLES: [(&str, &str); 4] =
    [(CAMPAIGN, "Puzzles"), ("hunts", "Treasure Hunt"), ("duels", "Duel"), ("saucer", "Saucer Shoot")];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shelf {
    /// The levels in this folder of the library.
    Folder(String),
    OwnLevels,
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
    Settings,
    Quit,
    /// A web page offers this in place of quitting.
    Files,
}

pub(super) struct Entry {
    pub label: String,
    /// A large button has these words below its label.
    pub about: String,
    pub choice: Choice,
    /// For a puzzle with a par, how many of three stars have been won.
    pub stars: Option<usize>,
}

impl Entry {
    pub fn new(label: impl Into<String>, choice: Choice) -> Self {
        Self { label: label.into(), about: String::new(), choice, stars: None }
    }

    pub fn about(self, words: &str) -> Self {
        Self { about: words.into(), ..self }
    }

    /// A level that cannot be read is listed by its file's name, so that choosing it says why.
    fn for_level(name: PathBuf, library: &Library, achievements: &Achievements) -> Self {
        let level = library.source(&name).and_then(|source| source.parse_any()).ok();
        let par = if let Some(AnyLevel::Board(level)) = &level { level.par } else { None };
        let fewest = achievements.fewest(&name.to_string_lossy());
        let stars = par.map(|par| fewest.map_or(0, |hazards| stars(hazards, par)));
        let label = level.map_or_else(|| file_name(&name), |level| level.name().into());
        Self { stars, ..Self::new(label, Choice::Level(name)) }
    }
}

impl Shelf {
    pub fn all(library: &Library) -> Vec<Self> {
        let names = library.names();
        let mut folders: Vec<_> =
            names.iter().filter(|&name| name != CLASSIC).map(|name| folder_of(name)).collect();
        let rank = |folder| TITLES.iter().position(|&(titled, _)| titled == folder).unwrap_or(TITLES.len());
        folders.sort_by_key(|&folder| (rank(folder), folder));
        folders.dedup();
        folders
            .into_iter()
            .map(|folder| Self::Folder(folder.into()))
            .chain([Self::Editor, Self::OwnLevels])
            .collect()
    }

    pub fn title(&self) -> String {
        match self {
            Self::Folder(folder) => match TITLES.iter().find(|(titled, _)| titled == folder) {
                Some(&(_, title)) => title.into(),
                None => capitalised(printable(folder)),
            },
            Self::OwnLevels => "My levels".into(),
            Self::Editor => "Editor".into(),
        }
    }

    pub fn entries(&self, library: &Library, storage: &Storage, achievements: &Achievements) -> Vec<Entry> {
        let to_play = |name: PathBuf| Entry::for_level(name, library, achievements);
        let to_edit = |label, name| Entry::new(label, Choice::Edit(EditTarget::Existing(name)));
        match self {
            Self::Folder(folder) => {
                let names =
                    library.names().into_iter().filter(|name| name != CLASSIC && folder_of(name) == folder);
                let levels = names.map(|name| to_play(name.into()));
                if folder == CAMPAIGN { campaign_entries(levels, achievements) } else { levels.collect() }
            }
            Self::OwnLevels => {
                let make_one = Entry::new("Make a new one...", Choice::Edit(EditTarget::default()));
                storage.own_levels().map(to_play).chain([make_one]).collect()
            }
            Self::Editor => {
                let new = TEMPLATES
                    .map(|template| Entry::new(template.label, Choice::Edit(EditTarget::New(template))));
                let own = storage.own_levels().map(|file| to_edit(file_name(&file), file));
                let built_in = library.names().into_iter().map(|name| to_edit(printable(&name), name.into()));
                new.into_iter().chain(own).chain(built_in).collect()
            }
        }
    }
}

/// The generated puzzles come first, and the campaign's own are numbered.
fn campaign_entries(levels: impl Iterator<Item = Entry>, achievements: &Achievements) -> Vec<Entry> {
    let todays_stars = achievements
        .fewest(&Achievements::daily_name(today()))
        .map(|hazards| stars(hazards, DAILY_PAR as u32));
    let daily = Entry { stars: todays_stars, ..Entry::new("Today's puzzle", Choice::Daily) };
    let endless = Entry::new(format!("Endless: {} solved", achievements.endless), Choice::Endless);
    let numbered =
        levels.zip(1..).map(|(entry, nth)| Entry { label: format!("{nth}. {}", entry.label), ..entry });
    [daily, endless].into_iter().chain(numbered).collect()
}

fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("more levels", |(folder, _)| folder)
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

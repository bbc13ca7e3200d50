//! What the menu offers.

use std::path::{Path, PathBuf};

use super::foundry::today;
use crate::{
    board::tale::{self, capitalised},
    level::{AnyLevel, Library, level_files, printable},
    store::{self, Achievements, stars},
    window::editor::{Job, TEMPLATES},
};

/// The level behind the title.
pub(super) const FRONT: &str = "classic";
const CAMPAIGN: &str = "campaign";
/// The library's folders that have a title of their own, in the menu's order.
const TITLES: [(&str, &str); 4] =
    [(CAMPAIGN, "Puzzles"), ("hunts", "Treasure Hunt"), ("duels", "Duel"), ("saucer", "Saucer Shoot")];

#[derive(Clone, PartialEq)]
pub enum Shelf {
    Folder(String),
    Own,
    Editor,
}

#[derive(Clone, PartialEq)]
pub enum Choice {
    Continue,
    Level(PathBuf),
    Edit(Job),
    Shelf(Shelf),
    Daily,
    Endless,
    Settings,
    Quit,
}

pub struct Entry {
    pub label: String,
    pub choice: Choice,
    /// Out of three, for a puzzle with a par.
    pub stars: Option<usize>,
}

fn entry(label: &str, choice: Choice) -> Entry {
    Entry { label: label.into(), choice, stars: None }
}

fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("more levels", |(folder, _)| folder)
}

pub(super) fn title_entries(library: &Library, may_continue: bool) -> Vec<Entry> {
    let names = library.names();
    let mut folders: Vec<_> =
        names.iter().filter(|&name| name != FRONT).map(|name| folder_of(name)).collect();
    folders
        .sort_by_key(|&folder| (TITLES.iter().position(|it| it.0 == folder).unwrap_or(TITLES.len()), folder));
    folders.dedup();
    let shelves =
        folders.into_iter().map(|folder| Shelf::Folder(folder.into())).chain([Shelf::Own, Shelf::Editor]);
    (may_continue.then(|| entry("Continue", Choice::Continue)).into_iter())
        .chain([entry("Classic", Choice::Level(FRONT.into()))])
        .chain(shelves.map(|shelf| entry(&shelf.title(), Choice::Shelf(shelf))))
        .chain([entry("Settings", Choice::Settings), entry("Quit", Choice::Quit)])
        .collect()
}

impl Shelf {
    pub fn title(&self) -> String {
        match self {
            Self::Folder(folder) => TITLES
                .iter()
                .find(|it| it.0 == folder)
                .map_or(capitalised(printable(folder)), |it| it.1.into()),
            Self::Own => "My levels".into(),
            Self::Editor => "Editor".into(),
        }
    }

    pub fn is_campaign(&self) -> bool {
        *self == Self::Folder(CAMPAIGN.into())
    }

    pub(super) fn entries(&self, library: &Library, achievements: &Achievements) -> Vec<Entry> {
        let level = |name: PathBuf| {
            let level = library.source(&name).and_then(|source| source.parse_any()).ok();
            let par = if let Some(AnyLevel::Board(level)) = &level { level.par } else { None };
            let stars =
                par.map(|par| achievements.fewest(&name.to_string_lossy()).map_or(0, |it| stars(it, par)));
            let label = level.map_or_else(|| file_name(&name), |level| level.name().into());
            Entry { label, choice: Choice::Level(name), stars }
        };
        let (names, own) = (library.names().into_iter(), level_files(&store::levels_folder()));
        let new =
            (0..).zip(TEMPLATES).map(|(nth, template)| entry(template.label, Choice::Edit(Job::New(nth))));
        match self {
            Self::Folder(folder) => {
                let levels = names
                    .filter(|name| name != FRONT && folder_of(name) == folder)
                    .map(|name| level(name.into()));
                let numbered = |(nth, entry): (u32, Entry)| match self.is_campaign() {
                    true => Entry { label: format!("{nth}. {}", entry.label), ..entry },
                    false => entry,
                };
                let solved = achievements
                    .fewest(&format!("daily/{}", today()))
                    .map(|it| stars(it, super::foundry::DAILY_PAR as u32));
                let made = [
                    Entry { stars: solved, ..entry("Today's puzzle", Choice::Daily) },
                    entry(&format!("Endless: {} solved", achievements.endless), Choice::Endless),
                ];
                made.into_iter()
                    .filter(|_| self.is_campaign())
                    .chain((1..).zip(levels).map(numbered))
                    .collect()
            }
            Self::Own => {
                own.map(level).chain([entry("Make a new one...", Choice::Edit(Job::New(0)))]).collect()
            }
            Self::Editor => {
                let own = own.map(|file| entry(&file_name(&file), Choice::Edit(Job::Existing(file))));
                new.chain(own)
                    .chain(
                        names.map(|name| entry(&printable(&name), Choice::Edit(Job::Existing(name.into())))),
                    )
                    .collect()
            }
        }
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub(super) fn caption(choice: Option<&Choice>, level: Option<&AnyLevel>) -> (String, String) {
    let (heading, words) = match (choice, level) {
        (Some(Choice::Daily), _) => ("Today's puzzle", "A new one each day, the same for everyone.".into()),
        (Some(Choice::Endless), _) => {
            ("Endless", "Fresh puzzles, each checked by the solver. They get harder as you go.".into())
        }
        (Some(Choice::Edit(Job::New(_))), _) => (
            "A new level",
            format!("Your levels are kept in {}.", printable(&store::levels_folder().to_string_lossy())),
        ),
        (_, Some(AnyLevel::Board(level))) => (
            level.chapter.as_deref().unwrap_or("The story"),
            level.story.clone().unwrap_or_else(|| tale::goal(level) + "."),
        ),
        (_, Some(AnyLevel::Saucer(raid))) => ("The story", raid.story.clone().unwrap_or_default()),
        (_, None) => ("The story", String::new()),
    };
    (heading.chars().take(50).collect(), words)
}

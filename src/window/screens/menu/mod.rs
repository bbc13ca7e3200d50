//! The menu: a title page, and shelves of levels with a preview of the highlighted one.

mod actions;
mod generated;
mod packs;
mod panels;
mod preview;
mod shelves;
#[cfg(test)]
mod tests;
mod title;

use bevy::prelude::*;
#[cfg(target_family = "wasm")]
pub use generated::PuzzleJob;
use preview::ShowPreview;
use shelves::{Choice, Entry, MenuStock, Shelf};

use crate::window::{
    navigation::{Home, UnfinishedGame},
    platform::{InAPage, Stored, WatchFile},
    saves::{Achievements, KeptRuns, RunKeeper},
    state::{FrameSet, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Menu"), Menu::default(), preview::Caption::default()));
    app.add_observer(list_entries);
    app.add_systems(OnEnter(Screen::Menu), (come_home, list_again).chain());
    let is_stale = resource_changed::<Stored<Achievements>>.or_eager(resource_changed::<Stored<KeptRuns>>);
    app.add_systems(
        Update,
        list_again
            .before(FrameSet::Logic)
            .after(FrameSet::Input)
            .run_if(is_stale)
            .run_if(in_state(Screen::Menu)),
    );
    app.add_plugins((actions::plugin, generated::plugin, packs::plugin, panels::plugin, preview::plugin));
}

/// It outlasts the screen, so that the player comes back to the same shelf, and a level knows which is next.
#[derive(Component, Default)]
struct Menu {
    /// With none open, the title page is up.
    shelf: Option<Shelf>,
    /// The shelves that led to the open one. Esc goes back to the last.
    outer_shelves: Vec<Shelf>,
    heading: String,
    entries: Vec<Entry>,
    highlight: usize,
    reader: packs::PackReader,
}

impl Menu {
    fn highlighted(&self) -> Option<&Choice> {
        self.entries.get(self.highlight).map(|entry| &entry.choice)
    }

    /// The place of the entry that follows the highlighted one, once that has been won.
    fn next_level(&self) -> Option<usize> {
        let is_a_level = |place| {
            matches!(self.entries.get(place), Some(Entry { choice: Choice::Level(_) | Choice::Closing, .. }))
        };
        match self.highlighted().filter(|_| self.shelf.is_some())? {
            Choice::Endless => Some(self.highlight),
            Choice::Level(_) if is_a_level(self.highlight + 1) => Some(self.highlight + 1),
            _ => None,
        }
    }
}

fn come_home(mut home: ResMut<Home>, mut commands: Commands) {
    *home = Home(Screen::Menu);
    commands.trigger(WatchFile(None));
}

fn list_again(menu: Single<&Menu>, mut commands: Commands) {
    commands.trigger(ListEntries { wanted: menu.highlighted().cloned() });
}

/// Asks for the open page to be listed afresh, and for its highlighted entry to be previewed.
#[derive(Event)]
struct ListEntries {
    /// The highlight goes to this choice, or else to the first unsolved puzzle.
    wanted: Option<Choice>,
}

fn list_entries(
    request: On<ListEntries>,
    stock: MenuStock,
    page: Option<Res<InAPage>>,
    unfinished: Option<Res<UnfinishedGame>>,
    runs: RunKeeper,
    mut menu: Single<&mut Menu>,
    mut commands: Commands,
) {
    menu.heading = match &menu.shelf {
        Some(Shelf::Pack(path)) if let Ok(Some(pack)) = stock.library.pack(path) => packs::heading(&pack),
        shelf => shelf.as_ref().map(Shelf::title).unwrap_or_default(),
    };
    menu.entries = match &menu.shelf {
        Some(shelf) => shelf.entries(&stock),
        None => {
            let last = if page.is_some() {
                Entry::new("Files", Choice::Files)
            } else {
                Entry::new("Quit", Choice::Quit)
            };
            title::entries(unfinished.as_deref(), runs.under_way().next().map(|kept| &kept.run), last)
        }
    };
    menu.reader = packs::PackReader::of(&menu.entries);
    let wanted = menu.entries.iter().position(|entry| Some(&entry.choice) == request.wanted.as_ref());
    let is_in_a_pack = matches!(menu.shelf, Some(Shelf::Pack(_)));
    let is_unsolved = |entry: &Entry| entry.stars == Some(0) || (is_in_a_pack && entry.is_won == Some(false));
    menu.highlight = wanted.or(menu.entries.iter().position(is_unsolved)).unwrap_or(0);
    commands.trigger(ShowPreview);
}

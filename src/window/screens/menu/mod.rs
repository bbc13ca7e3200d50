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
use shelves::{Choice, Entry, Shelf};

use crate::window::{
    navigation::{Home, LevelLibrary, UnfinishedGame},
    platform::{InAPage, Storage, Stored, WatchFile},
    saves::{Achievements, RunInProgress},
    state::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Menu"), Menu::default(), preview::Caption::default()));
    app.add_systems(
        OnEnter(Screen::Menu),
        (come_home, highlighted_choice.pipe(list_entries), preview::show).chain(),
    );
    app.add_plugins((actions::plugin, generated::plugin, panels::plugin));
}

/// It outlasts the screen, so that the player comes back to the same shelf, and a level knows which is next.
#[derive(Component, Default)]
struct Menu {
    /// With none open, the title page is up.
    shelf: Option<Shelf>,
    /// The shelf that a pack was opened from, which Esc leads back to.
    outer_shelf: Option<Shelf>,
    entries: Vec<Entry>,
    highlight: usize,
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

fn highlighted_choice(menu: Single<&Menu>) -> Option<Choice> {
    menu.highlighted().cloned()
}

/// Lists the open page afresh. The highlight goes to the wanted choice, or else to the first unsolved puzzle.
fn list_entries(
    In(wanted): In<Option<Choice>>,
    (library, storage): (Res<LevelLibrary>, Res<Storage>),
    page: Option<Res<InAPage>>,
    achievements: Res<Stored<Achievements>>,
    unfinished: Option<Res<UnfinishedGame>>,
    saved: Res<Stored<RunInProgress>>,
    mut menu: Single<&mut Menu>,
) {
    menu.entries = match &menu.shelf {
        Some(shelf) => shelf.entries(&library, &storage, &achievements),
        None => {
            let last = if page.is_some() {
                Entry::new("Files", Choice::Files)
            } else {
                Entry::new("Quit", Choice::Quit)
            };
            title::entries(&library, unfinished.as_deref(), saved.run.as_ref(), last)
        }
    };
    let wanted = menu.entries.iter().position(|entry| Some(&entry.choice) == wanted.as_ref());
    let is_in_a_pack = matches!(menu.shelf, Some(Shelf::Pack { .. }));
    let is_unsolved = |entry: &Entry| entry.stars == Some(0) || (is_in_a_pack && entry.is_won == Some(false));
    menu.highlight = wanted.or(menu.entries.iter().position(is_unsolved)).unwrap_or(0);
}

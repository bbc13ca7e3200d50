//! What the menu offers, and what choosing does. `panels` draws it.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;

use super::{
    intent::Intent,
    play::Session,
    saucer::{Outing, Showing},
    screen::{Screen, attending},
};
use crate::{
    board::{Outcome, Progress, tale::capitalised},
    grid::Heading,
    level::{AnyLevel, Library, Source, printable},
    net::saucer::{Mission, Pilot},
};

/// The level behind the title.
const FRONT: &str = "classic";

const SHELVES: [(&str, &str); 2] = [("hunts", "Treasure Hunt"), ("saucer", "Saucer Shoot")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), (enter, preview).chain());
    app.add_observer(navigate.run_if(attending(Screen::Menu)));
    app.add_observer(go_on.run_if(attending(Screen::Play)));
}

#[derive(Resource)]
pub struct Menu {
    library: Library,
    /// The open shelf's title. With none, the title screen is up.
    pub shelf: Option<String>,
    pub choices: Vec<(String, Choice)>,
    pub highlight: usize,
    /// Why the level that should be on show cannot be opened.
    pub trouble: Option<String>,
    left_unfinished: Option<Session>,
}

#[derive(Clone, PartialEq)]
pub enum Choice {
    Continue,
    Level(String),
    Shelf(String),
    Quit,
}

impl Menu {
    pub fn new(library: Library) -> Self {
        Self { library, shelf: None, choices: Vec::new(), highlight: 0, trouble: None, left_unfinished: None }
    }

    pub fn has_next_level(&self) -> bool {
        self.shelf.is_some() && self.highlight + 1 < self.choices.len()
    }

    /// The levels' names under the title of their folder.
    fn shelves(&self) -> BTreeMap<String, Vec<String>> {
        let mut shelves = BTreeMap::<_, Vec<_>>::new();
        for name in self.library.names().into_iter().filter(|name| name != FRONT) {
            let folder = name.split_once('/').map_or("more levels", |(folder, _)| folder);
            let title = SHELVES.iter().find(|shelf| shelf.0 == folder).map_or(folder, |shelf| shelf.1);
            shelves.entry(capitalised(printable(title))).or_default().push(name);
        }
        shelves
    }

    fn list_choices(&mut self) {
        let mut shelves = self.shelves();
        self.choices = match self.shelf.as_ref().and_then(|title| shelves.remove(title)) {
            Some(names) => {
                names.into_iter().map(|name| (self.title_of(&name), Choice::Level(name))).collect()
            }
            None => {
                self.shelf = None;
                (self.left_unfinished.iter().map(|_| ("Continue".into(), Choice::Continue)))
                    .chain([("Play".into(), Choice::Level(FRONT.into()))])
                    .chain(shelves.into_keys().map(|title| (title.clone(), Choice::Shelf(title))))
                    .chain([("Quit".into(), Choice::Quit)])
                    .collect()
            }
        };
        self.highlight = self.highlight.min(self.choices.len() - 1);
    }

    fn title_of(&self, name: &str) -> String {
        let level = self.library.source(Path::new(name)).and_then(|source| source.parse_any());
        level.map_or_else(|_| printable(name), |level| level.name().into())
    }

    fn turn_to(&mut self, shelf: Option<String>) {
        let left = std::mem::replace(&mut self.shelf, shelf).map(Choice::Shelf);
        self.list_choices();
        self.highlight =
            self.choices.iter().position(|(_, choice)| Some(choice) == left.as_ref()).unwrap_or(0);
    }

    /// Reads the file again, so that an edit shows at once.
    fn read(&mut self, name: &str) -> Option<(Source, AnyLevel)> {
        let opened =
            self.library.source(Path::new(name)).and_then(|source| Ok((source.parse_any()?, source)));
        self.trouble = opened.as_ref().err().map(ToString::to_string);
        opened.ok().map(|(level, source)| (source, level))
    }
}

fn enter(session: Option<Res<Session>>, progress: Res<Progress>, mut menu: ResMut<Menu>) {
    let worth_keeping = |session: &&Session| !session.is_untouched() && progress.outcome.is_none();
    menu.left_unfinished = session.as_deref().filter(worth_keeping).cloned();
    if menu.shelf.is_none() {
        menu.highlight = 0;
    }
    menu.list_choices();
}

fn preview(mut menu: ResMut<Menu>, mut commands: Commands) {
    let name = match &menu.choices[menu.highlight].1 {
        Choice::Level(name) => name.clone(),
        _ => FRONT.into(),
    };
    match menu.read(&name) {
        Some((_, AnyLevel::Board(level))) => {
            commands.queue(|world: &mut World| Session::preview(level).start(world))
        }
        Some((_, AnyLevel::Saucer(raid))) => commands.insert_resource(Showing::preview(raid)),
        None => {}
    }
}

fn navigate(intent: On<Intent>, mut menu: ResMut<Menu>, mut commands: Commands) {
    let (count, before) = (menu.choices.len(), (menu.shelf.clone(), menu.highlight));
    match *intent {
        Intent::Nudge(Heading::North | Heading::West) => {
            menu.highlight = (menu.highlight + count - 1) % count
        }
        Intent::Nudge(_) => menu.highlight = (menu.highlight + 1) % count,
        Intent::Pick(place) if place < count => menu.highlight = place,
        Intent::Confirm | Intent::PlayPause => commands.run_system_cached(choose),
        Intent::Click if menu.shelf.is_some() => commands.run_system_cached(choose),
        Intent::Back if menu.shelf.is_some() => menu.turn_to(None),
        Intent::Back => menu.highlight = count - 1,
        _ => {}
    }
    if before.0.is_some() && before != (menu.shelf.clone(), menu.highlight) {
        commands.run_system_cached(preview);
    }
}

fn choose(mut menu: ResMut<Menu>, mut screen: ResMut<NextState<Screen>>, mut commands: Commands) {
    let session = match menu.choices[menu.highlight].1.clone() {
        Choice::Continue => menu.left_unfinished.take(),
        Choice::Level(name) => match menu.read(&name) {
            Some((_, AnyLevel::Board(level))) => Some(Session::new(level.clone(), level.seed_or(None))),
            Some((source, AnyLevel::Saucer(_))) => {
                let outing = Outing {
                    mission: Mission::new(&source).expect("it has just been read"),
                    pilot: Pilot::Player,
                    text_port: None,
                };
                return commands.queue(|world: &mut World| {
                    let lobby = outing.lobby();
                    outing.begin(lobby, world)
                });
            }
            None => None,
        },
        Choice::Shelf(title) => {
            menu.turn_to(Some(title));
            return commands.run_system_cached(preview);
        }
        Choice::Quit => {
            commands.write_message(AppExit::Success);
            return;
        }
    };
    // A level that does not open has its error shown by the menu.
    (*screen).set_if_neq(if session.is_some() { Screen::Play } else { Screen::Menu });
    if let Some(session) = session {
        commands.queue(|world: &mut World| session.start(world));
    }
}

fn go_on(intent: On<Intent>, progress: Res<Progress>, mut menu: ResMut<Menu>, mut commands: Commands) {
    if *intent == Intent::Confirm && progress.outcome == Some(Outcome::Won) && menu.has_next_level() {
        menu.highlight += 1;
        commands.run_system_cached(choose);
    }
}

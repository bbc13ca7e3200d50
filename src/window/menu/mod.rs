//! The menu: moving about in it, showing the level under the highlight, and what choosing does.
//! `panels` draws it.

mod foundry;
mod shelves;

use bevy::prelude::*;
pub use foundry::Foundry;
pub use shelves::{Choice, Entry, Shelf};

use super::{
    editor::{self, Desk},
    intent::Intent,
    notice::Trouble,
    opening::{self, Opened, Shelves},
    play::{Purpose, Session},
    saucer::Showing,
    screen::{Home, Screen, attending},
    watch::Watch,
};
use crate::{
    board::{Outcome, Progress},
    grid::Heading,
    level::AnyLevel,
    store::{Achievements, Stored},
};

/// The title screen's choices stand in two rows.
pub const ROWS: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>().add_plugins(foundry::plugin);
    app.add_systems(OnEnter(Screen::Menu), (enter, list, preview).chain().after(super::lobby::disperse));
    app.add_observer(navigate.run_if(attending(Screen::Menu)));
    app.add_observer(go_on.run_if(attending(Screen::Play)));
}

#[derive(Resource, Default)]
pub struct Menu {
    /// With none open, the title screen is up.
    pub shelf: Option<Shelf>,
    pub entries: Vec<Entry>,
    pub highlight: usize,
    /// The heading and the words below the preview.
    pub caption: (String, String),
    left_unfinished: Option<(Session, Opened)>,
    /// The choice to put the highlight on, once the entries are listed.
    wanted: Option<Choice>,
}

impl Menu {
    /// What follows the level in play, if it was chosen from a shelf.
    pub fn next_after(&self, opened: &Opened) -> Option<usize> {
        let choice =
            |nth: usize| self.entries.get(nth).filter(|_| self.shelf.is_some()).map(|entry| &entry.choice);
        match (opened, choice(self.highlight)?) {
            (Opened::Endless(_), Choice::Endless) => Some(self.highlight),
            (Opened::Named(name), Choice::Level(chosen)) if name == chosen => {
                matches!(choice(self.highlight + 1)?, Choice::Level(_)).then_some(self.highlight + 1)
            }
            _ => None,
        }
    }

    fn turn_to(&mut self, shelf: Option<Shelf>, commands: &mut Commands) {
        self.wanted = std::mem::replace(&mut self.shelf, shelf).map(Choice::Shelf);
        self.entries.clear();
        commands.run_system_cached(list);
        commands.run_system_cached(preview);
    }
}

fn enter(world: &mut World) {
    let is_unfinished =
        world.resource::<Progress>().outcome.is_none() && *world.resource::<Home>() == Home(Screen::Menu);
    let session =
        Some(world.resource::<Session>()).filter(|it| it.purpose == Purpose::Play && !it.is_duel()).cloned();
    let opened = world.resource::<Opened>().clone();
    let mut menu = world.resource_mut::<Menu>();
    if let Some(session) = session {
        menu.left_unfinished = (is_unfinished && !session.is_untouched()).then_some((session, opened));
    }
    menu.wanted = menu.entries.get(menu.highlight).map(|entry| entry.choice.clone());
    world.insert_resource(Home(Screen::Menu));
    Watch::set(world, None);
}

fn list(library: Res<Shelves>, achievements: Res<Stored<Achievements>>, mut menu: ResMut<Menu>) {
    menu.entries = match &menu.shelf {
        Some(shelf) => shelf.entries(&library, &achievements),
        None => shelves::title_entries(&library, menu.left_unfinished.is_some()),
    };
    let wanted = menu.entries.iter().position(|entry| Some(&entry.choice) == menu.wanted.as_ref());
    menu.highlight = wanted.or(menu.entries.iter().position(|entry| entry.stars == Some(0))).unwrap_or(0);
}

/// Reads the file again, so that an edit shows at once.
fn preview(
    library: Res<Shelves>,
    foundry: Res<Foundry>,
    mut menu: ResMut<Menu>,
    mut trouble: ResMut<Trouble>,
    mut commands: Commands,
) {
    let choice =
        menu.entries.get(menu.highlight).filter(|_| menu.shelf.is_some()).map(|entry| entry.choice.clone());
    let source = match &choice {
        Some(Choice::Level(name)) => library.source(name),
        Some(Choice::Edit(job)) => Desk::source(&library, job),
        Some(made @ (Choice::Daily | Choice::Endless)) => match foundry.made_for(made) {
            Some(source) => Ok(source.clone()),
            None => {
                trouble.0 = None;
                menu.caption = shelves::caption(choice.as_ref(), None);
                return commands.queue(|world: &mut World| Session::blank().start(world));
            }
        },
        _ => library.source(shelves::FRONT.as_ref()),
    };
    let is_new = matches!(choice, Some(Choice::Edit(editor::Job::New(_))));
    let level = source
        .and_then(|source| source.examine().0.filter(|_| is_new).map_or_else(|| source.parse_any(), Ok));
    trouble.0 = level.as_ref().err().map(ToString::to_string);
    menu.caption = shelves::caption(choice.as_ref(), level.as_ref().ok());
    match level {
        Ok(AnyLevel::Board(level)) => {
            // A puzzle that played itself would only be seen to be lost.
            let purpose = if level.is_puzzle() || level.duel.is_some() || is_new {
                Purpose::Still
            } else {
                Purpose::Preview
            };
            commands.queue(move |world: &mut World| Session::for_show(level, purpose).start(world));
        }
        Ok(AnyLevel::Saucer(raid)) => commands.insert_resource(Showing::preview(raid)),
        Err(_) => {}
    }
}

fn navigate(intent: On<Intent>, mut menu: ResMut<Menu>, mut commands: Commands) {
    let (count, before) = (menu.entries.len().max(1), menu.highlight);
    let stride = if menu.shelf.is_some() { 1 } else { count.div_ceil(ROWS) };
    match *intent {
        Intent::Nudge(Heading::West) => menu.highlight = (before + count - 1) % count,
        Intent::Nudge(Heading::East) => menu.highlight = (before + 1) % count,
        Intent::Nudge(_) if stride > 1 => {
            menu.highlight = before.checked_sub(stride).unwrap_or((before + stride).min(count - 1))
        }
        Intent::Nudge(way) => {
            menu.highlight = (before + if way == Heading::North { count - 1 } else { 1 }) % count
        }
        Intent::Pick(place) if place < count => menu.highlight = place,
        Intent::Confirm => commands.run_system_cached(choose),
        Intent::Click if menu.shelf.is_some() => commands.run_system_cached(choose),
        Intent::Back if menu.shelf.is_some() => menu.turn_to(None, &mut commands),
        Intent::Back => menu.highlight = count - 1,
        _ => {}
    }
    if menu.shelf.is_some() && before != menu.highlight {
        commands.run_system_cached(preview);
    }
}

fn choose(mut menu: ResMut<Menu>, mut foundry: ResMut<Foundry>, mut commands: Commands) {
    let Some(entry) = menu.entries.get(menu.highlight) else { return };
    match entry.choice.clone() {
        Choice::Continue => {
            let Some((session, opened)) = menu.left_unfinished.take() else { return };
            commands.queue(|world: &mut World| opening::follow(world, opened));
            commands.queue(|world: &mut World| session.start(world));
            commands.set_state(Screen::Play);
        }
        Choice::Level(name) => commands.queue(move |world: &mut World| opening::open(world, &name)),
        Choice::Edit(job) => commands.queue(move |world: &mut World| editor::open(world, &job)),
        Choice::Shelf(shelf) => menu.turn_to(Some(shelf), &mut commands),
        Choice::Daily | Choice::Endless => foundry.is_chosen = true,
        Choice::Settings => commands.set_state(Screen::Settings),
        Choice::Quit => _ = commands.write_message(AppExit::Success),
    }
}

fn go_on(
    intent: On<Intent>,
    (progress, session): (Res<Progress>, Res<Session>),
    opened: Res<Opened>,
    mut menu: ResMut<Menu>,
    mut commands: Commands,
) {
    let has_won = *intent == Intent::Confirm && progress.outcome == Some(Outcome::Won);
    if let Some(next) = menu.next_after(&opened).filter(|_| has_won && !session.is_duel()) {
        menu.highlight = next;
        commands.run_system_cached(choose);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_level_follows_a_level() {
        let choices =
            [Choice::Level("a".into()), Choice::Level("b".into()), Choice::Edit(editor::Job::New(0))];
        let entries = choices.map(|choice| Entry { label: String::new(), choice, stars: None }).into();
        let mut menu = Menu { shelf: Some(Shelf::Own), entries, ..default() };
        assert_eq!(menu.next_after(&Opened::Named("a".into())), Some(1));
        menu.highlight = 1;
        assert_eq!(menu.next_after(&Opened::Named("b".into())), None);
    }
}

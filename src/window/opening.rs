//! Opening a level of any kind to play it, and opening it again when its file is saved.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    duel::Fixture,
    editor::{self, Job},
    notice::{Notices, Trouble},
    play::Session,
    saucer::Outing,
    screen::{Home, Screen},
    watch::{FileChanged, Watch},
};
use crate::{
    board::sighting::DuelSeat,
    level::{AnyLevel, LevelError, Library, Source},
    net::link::Link,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Opened>().add_systems(Update, open_dropped);
    let is_playing =
        |screen: Res<State<Screen>>| matches!(screen.get(), Screen::Play | Screen::Lobby | Screen::Saucer);
    app.add_systems(Update, reload.run_if(on_message::<FileChanged>.and_then(is_playing)));
}

#[derive(Resource, Deref)]
pub struct Shelves(pub Library);

/// Where the level in play came from.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Opened {
    /// A built-in name, or a path.
    Named(PathBuf),
    Daily(u64),
    /// With its number, from 1.
    Endless(u32),
    #[default]
    Elsewhere,
}

/// If it cannot be opened, the screen stays as it is and shows why.
pub fn open(world: &mut World, name: &Path) {
    let source = world.resource::<Shelves>().source(name);
    let result = source.and_then(|source| play(world, Opened::Named(name.into()), &source, None));
    world.resource_mut::<Trouble>().0 = result.err().map(|error| error.to_string());
}

pub fn play(world: &mut World, opened: Opened, source: &Source, seed: Option<u64>) -> Result<(), LevelError> {
    let level = source.parse_any()?;
    super::lobby::disperse(world);
    follow(world, opened);
    match level {
        AnyLevel::Board(level) if level.duel.is_some() => {
            let fixture = Fixture { source: source.clone(), seed, turns: None, by_bot: false };
            world.insert_resource(fixture.lobby(DuelSeat::Hero, default()));
            fixture.begin(world);
        }
        AnyLevel::Board(level) => {
            Session::new(level.clone(), level.seed_or(seed)).start(world);
            world.resource_mut::<NextState<Screen>>().set(Screen::Play);
        }
        AnyLevel::Saucer(_) => {
            let outing = Outing::new(source, seed)?;
            world.insert_resource(outing.lobby());
            outing.begin(world);
        }
    }
    Ok(())
}

/// Notes where the level came from, and watches its file if it has one.
pub fn follow(world: &mut World, opened: Opened) {
    if *world.resource::<Home>() == Home(Screen::Menu) {
        let file =
            if let Opened::Named(name) = &opened { world.resource::<Shelves>().file(name) } else { None };
        Watch::set(world, file.as_deref());
    }
    world.insert_resource(opened);
}

fn reload(world: &mut World) {
    let Opened::Named(name) = world.resource::<Opened>() else { return };
    let read = world.resource::<Shelves>().source(name).and_then(|source| Ok((source.parse_any()?, source)));
    world.resource_mut::<Trouble>().0 = read.as_ref().err().map(ToString::to_string);
    match (read, **world.resource::<State<Screen>>()) {
        (Ok((AnyLevel::Board(level), source)), _)
            if level.duel.is_some() && world.contains_resource::<Fixture>() =>
        {
            Fixture::reload(world, source)
        }
        // A match with a friend is not broken off for it.
        _ if world.contains_resource::<Fixture>() && *world.resource::<Link>() == Link::Joined => {}
        (Ok((AnyLevel::Board(level), _)), Screen::Play)
            if level.duel.is_none() && !world.contains_resource::<Fixture>() =>
        {
            world.resource::<Session>().clone().reloaded(level).start(world)
        }
        (Ok((AnyLevel::Saucer(_), source)), _) if world.contains_resource::<Outing>() => {
            Outing::reload(world, &source)
        }
        (Ok((_, source)), _) => _ = play(world, world.resource::<Opened>().clone(), &source, None),
        (Err(_), _) => {}
    }
}

fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let Some(file) = dropped.last() else { return };
    // The editor can mend a level that has mistakes, so long as it can read the file.
    let is_editing = *screen == Screen::Editor;
    let read =
        Source::read(&file).and_then(|source| if is_editing { Ok(()) } else { source.parse_any().map(drop) });
    match read {
        Err(error) => notices.tell(error.to_string().lines().take(2).collect::<String>()),
        Ok(()) if is_editing => commands.queue(|world: &mut World| editor::open(world, &Job::Existing(file))),
        Ok(()) => {
            commands.insert_resource(Home(Screen::Menu));
            commands.queue(move |world: &mut World| open(world, &file));
        }
    }
}

//! Moving about the menu, and what choosing each entry does.

use bevy::prelude::*;

use super::{Choice, ListEntries, Menu, Shelf, generated::PuzzleGenerator, preview::ShowPreview, title};
use crate::{
    files,
    grid::Heading,
    level_file::{Shared, built_in_descent},
    window::{
        camera::StagePointer,
        input::AddActions,
        navigation::{
            self, AskToShare, ContinueRun, HasNextLevel, LevelLibrary, OpenDescent, OpenEditor,
            OpenNextLevel, OpenPack, Quit, ResumeGame, Share, UnfinishedGame,
        },
        notices::LevelErrors,
        platform::ShowFiles,
        sound::Cue,
        state::{Screen, has_focus},
        ui::{Layout, ListAction, wrap_round},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ListAction, _>(has_focus(Screen::Menu));
    app.add_observer(open_next_level).add_observer(open_pack);
    app.add_observer(carry_out.run_if(in_state(Screen::Menu)));
    app.add_observer(share.run_if(in_state(Screen::Menu)));
    app.add_observer(click_the_preview.run_if(in_state(Screen::Menu)));
}

/// Going back closes the shelf. On the title page, it moves the highlight to the last entry.
fn carry_out(
    action: On<ListAction>,
    layout: Res<Layout>,
    mut menu: Single<&mut Menu>,
    mut generator: ResMut<PuzzleGenerator>,
    mut commands: Commands,
) {
    let before = menu.highlight;
    let last = menu.entries.len().saturating_sub(1);
    match *action {
        ListAction::Move(way) => menu.highlight = neighbour(&menu, way, &layout),
        ListAction::Highlight(place) => menu.highlight = place.min(last),
        ListAction::Choose => choose(&mut menu, &mut generator, &mut commands),
        ListAction::Back if menu.shelf.is_some() => {
            turn_to(menu.outer_shelves.pop(), &mut menu, &mut commands)
        }
        ListAction::Back => menu.highlight = last,
    }
    if menu.shelf.is_some() && menu.highlight != before {
        commands.trigger(ShowPreview);
    }
    if *action != ListAction::Back {
        commands.trigger(Cue::Tick);
    }
}

/// The entry that an arrow leads to. On a title page of two rows, up and down both lead to the other row.
fn neighbour(menu: &Menu, way: Heading, layout: &Layout) -> usize {
    let count = menu.entries.len();
    match way {
        Heading::North | Heading::South if menu.shelf.is_none() && !layout.is_upright => {
            let leading = title::leading_count(menu);
            if menu.highlight < leading { leading } else { 0 }
        }
        Heading::North | Heading::West => wrap_round(menu.highlight, -1, count),
        Heading::South | Heading::East => wrap_round(menu.highlight, 1, count),
    }
}

fn click_the_preview(
    pointer: On<StagePointer>,
    mut menu: Single<&mut Menu>,
    mut generator: ResMut<PuzzleGenerator>,
    mut commands: Commands,
) {
    if *pointer == StagePointer::Pressed && menu.shelf.is_some() {
        choose(&mut menu, &mut generator, &mut commands);
    }
}

/// Opens a shelf, or the title page with the highlight on the shelf that was left.
fn turn_to(shelf: Option<Shelf>, menu: &mut Menu, commands: &mut Commands) {
    let left = std::mem::replace(&mut menu.shelf, shelf);
    commands.trigger(ListEntries { wanted: left.map(Choice::Shelf) });
}

fn choose(menu: &mut Menu, generator: &mut PuzzleGenerator, commands: &mut Commands) {
    let Some(choice) = menu.highlighted().cloned() else { return };
    let has_next = menu.next_level().is_some();
    match choice {
        Choice::Continue => commands.queue(continue_the_game),
        Choice::Descent => {
            commands.trigger(OpenDescent { descent: built_in_descent().clone(), start: None, source: None })
        }
        Choice::Level(name) => commands.queue(move |world: &mut World| {
            navigation::open_level(world, &name);
            if has_next && world.resource::<LevelErrors>().0.is_none() {
                world.insert_resource(HasNextLevel);
            }
        }),
        Choice::Edit(target) => commands.trigger(OpenEditor(target)),
        Choice::Shelf(shelf) => {
            menu.outer_shelves.extend(menu.shelf.clone());
            turn_to(Some(shelf), menu, commands);
        }
        // This is where the last level's button for the next one leads.
        Choice::Closing => commands.set_state_if_neq(Screen::Menu),
        Choice::SharePack(path) => commands.queue(navigation::share_the_pack(path)),
        Choice::Unpack(zip) => commands.queue(navigation::make_it_ones_own(zip)),
        Choice::Daily | Choice::Endless => generator.open_when_ready(),
        Choice::Settings => commands.set_state(Screen::Settings),
        Choice::Files => commands.trigger(ShowFiles),
        Choice::Quit => commands.trigger(Quit),
    }
}

fn open_pack(
    request: On<OpenPack>,
    library: Res<LevelLibrary>,
    mut menu: Single<&mut Menu>,
    mut commands: Commands,
) {
    let OpenPack(path) = &*request;
    // Progress may be kept by a level's path, which must not depend on the working folder.
    let path =
        files::full_path(path).filter(|_| files::exists(path) && path.is_relative()).unwrap_or(path.clone());
    if let Ok(Some(_)) = library.pack(&path) {
        menu.outer_shelves = vec![Shelf::MoreGames, Shelf::Packs];
        turn_to(Some(Shelf::Pack(path)), &mut menu, &mut commands);
        commands.set_state_if_neq(Screen::Menu);
    }
}

fn share(_: On<AskToShare>, menu: Single<&Menu>, library: Res<LevelLibrary>, mut commands: Commands) {
    match menu.highlighted() {
        Some(Choice::Level(name)) if let Ok(source) = library.source(name) => {
            commands.trigger(Share(Shared::Game(source.into())));
        }
        Some(Choice::Shelf(Shelf::Pack(path)) | Choice::SharePack(path)) => {
            commands.queue(navigation::share_the_pack(path.clone()));
        }
        _ => {}
    }
}

fn continue_the_game(world: &mut World) {
    if world.remove_resource::<UnfinishedGame>().is_some() {
        world.trigger(ResumeGame);
    } else {
        world.trigger(ContinueRun);
    }
}

fn open_next_level(
    _: On<OpenNextLevel>,
    mut menu: Single<&mut Menu>,
    mut generator: ResMut<PuzzleGenerator>,
    mut commands: Commands,
) {
    if let Some(next) = menu.next_level() {
        menu.highlight = next;
        choose(&mut menu, &mut generator, &mut commands);
    }
}

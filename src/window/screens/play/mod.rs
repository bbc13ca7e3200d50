//! One player on a board: a crossing, a puzzle or a hunt.

mod actions;
mod footer;
mod help;
mod hints;
mod hunt;
mod odds_map;
mod panels;
mod record;
mod roles;
mod stars;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

use bevy::prelude::*;
pub use record::Recording;
#[cfg(target_family = "wasm")]
pub use {hints::HintJob, odds_map::OddsJob, roles::ParJob};

use crate::{
    board::Progress,
    level::AnyLevel,
    level_file::Shared,
    window::{
        navigation::{AskToShare, Home, LevelSaved, OpenBoard, Origin, Share, UnfinishedGame, reopen},
        session::{BoardChanged, Purpose, Session},
        state::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<PlayMode>();
    app.add_observer(open).add_observer(choose_mode).add_observer(reload.run_if(in_state(Screen::Play)));
    app.add_observer(share.run_if(in_state(Screen::Play)));
    app.add_systems(OnTransition { exited: Screen::Play, entered: Screen::Menu }, keep_if_unfinished);
    app.add_plugins((
        actions::plugin,
        hunt::plugin,
        roles::plugin,
        hints::plugin,
        odds_map::plugin,
        stars::plugin,
        record::plugin,
        panels::plugin,
        timeline::plugin,
        verdict::plugin,
        footer::plugin,
        help::plugin,
    ));
}

/// Which kind of level is being played.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Play)]
enum PlayMode {
    /// The dice decide, so the player is offered the odds.
    #[default]
    Crossing,
    /// All that will happen can be known, so the player is shown a forecast and offered hints.
    Puzzle,
    /// An explorer finds its own way through the fog.
    Hunt,
}

fn open(request: On<OpenBoard>, mut commands: Commands) {
    let OpenBoard { source, level, seed } = &*request;
    commands.queue(Session::new(level.clone(), level.seed_or(*seed)).read_from(source.clone()));
    commands.set_state(Screen::Play);
}

fn choose_mode(_: On<BoardChanged>, session: Res<Session>, mut mode: ResMut<NextState<PlayMode>>) {
    if session.purpose == Purpose::Play {
        NextState::set_if_neq(
            &mut mode,
            match &session.level {
                level if level.has_explorer() => PlayMode::Hunt,
                level if level.is_puzzle() => PlayMode::Puzzle,
                _ => PlayMode::Crossing,
            },
        );
    }
}

fn reload(saved: On<LevelSaved>, session: Res<Session>, mut commands: Commands) {
    match &saved.level {
        AnyLevel::Board(level) if level.duel.is_none() => {
            commands.queue(session.clone().reloaded(level.clone()).read_from(saved.source.clone()))
        }
        _ => commands.queue(reopen(&saved)),
    }
}

fn share(_: On<AskToShare>, session: Res<Session>, mut commands: Commands) {
    if let Some(game) = session.shared() {
        commands.trigger(Share(Shared::Game(game)));
    }
}

fn keep_if_unfinished(
    session: Res<Session>,
    progress: Res<Progress>,
    origin: Res<Origin>,
    home: Res<Home>,
    mut commands: Commands,
) {
    if progress.outcome.is_none() && !session.is_untouched() && *home == Home(Screen::Menu) {
        commands.insert_resource(UnfinishedGame { session: session.clone(), origin: origin.clone() });
    } else {
        commands.remove_resource::<UnfinishedGame>();
    }
}

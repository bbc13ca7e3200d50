//! One player on a board: a crossing, a puzzle or a hunt.

mod actions;
mod agent;
mod feed;
mod footer;
mod help;
mod hints;
mod hunt;
mod odds_map;
mod panels;
mod part;
mod record;
mod roles;
mod stars;
#[cfg(test)]
mod tests;
mod timeline;
mod verdict;

use std::sync::Arc;

use bevy::prelude::*;
pub use feed::AgentFeed;
use part::{Driver, HuntState, is_the_players_game};
pub use record::Recording;
#[cfg(target_family = "wasm")]
pub use {hints::HintJob, odds_map::OddsJob, roles::ParJob};

use crate::{
    board::Progress,
    level::{AnyLevel, Level},
    level_file::Shared,
    window::{
        navigation::{
            self, AskToShare, HasNextLevel, Home, LevelSaved, OpenBoard, Origin, ResumeGame, Share,
            UnfinishedGame, reopen,
        },
        playback::{Playback, PlaybackStarted},
        state::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<PlayMode>();
    app.add_observer(choose_mode.run_if(is_the_players_game));
    app.add_observer(|_: On<ResumeGame>, mut commands: Commands| commands.queue(resume));
    app.add_observer(open).add_observer(reload.run_if(in_state(Screen::Play)));
    app.add_observer(share.run_if(in_state(Screen::Play)));
    app.add_systems(OnTransition { exited: Screen::Play, entered: Screen::Menu }, keep_if_unfinished);
    app.add_plugins((
        actions::plugin,
        part::plugin,
        hunt::plugin,
        agent::plugin,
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
    commands.insert_resource(HuntState::default());
    commands.queue(Playback::new(level.clone(), level.seed_or(*seed)).read_from(source.clone()));
    commands.set_state(Screen::Play);
}

/// Opens a hunt in which an outside agent leads the explorer.
pub fn watch_an_agent(world: &mut World, level: Arc<Level>, feed: AgentFeed) {
    world.insert_resource(HuntState { role: None, driver: Driver::Agent(feed) });
    Playback::new(level.clone(), level.seed_or(None)).start(world);
    world.commands().set_state(Screen::Play);
}

fn choose_mode(_: On<PlaybackStarted>, playback: Res<Playback>, mut mode: ResMut<NextState<PlayMode>>) {
    let wanted = match &playback.level {
        level if level.has_explorer() => PlayMode::Hunt,
        level if level.is_puzzle() => PlayMode::Puzzle,
        _ => PlayMode::Crossing,
    };
    NextState::set_if_neq(&mut mode, wanted);
}

fn reload(saved: On<LevelSaved>, playback: Res<Playback>, mut commands: Commands) {
    match &saved.level {
        AnyLevel::Board(level) if level.duel.is_none() => {
            commands.queue(playback.clone().reloaded(level.clone()).read_from(saved.source.clone()))
        }
        _ => commands.queue(reopen(&saved)),
    }
}

fn share(_: On<AskToShare>, playback: Res<Playback>, mut commands: Commands) {
    if let Some(game) = playback.shared() {
        commands.trigger(Share(Shared::Game(game)));
    }
}

/// All that it takes to go on with the [`UnfinishedGame`].
#[derive(Resource)]
struct SetAside {
    playback: Playback,
    hunt: HuntState,
    origin: Origin,
}

fn resume(world: &mut World) {
    let Some(SetAside { playback, hunt, origin }) = world.remove_resource() else { return };
    world.remove_resource::<HasNextLevel>();
    navigation::set_origin(world, origin);
    world.insert_resource(hunt);
    playback.start(world);
    world.resource_mut::<NextState<Screen>>().set(Screen::Play);
}

fn keep_if_unfinished(
    playback: Res<Playback>,
    hunt: Res<HuntState>,
    progress: Res<Progress>,
    origin: Res<Origin>,
    home: Res<Home>,
    mut commands: Commands,
) {
    if progress.outcome.is_none() && !playback.is_untouched() && *home == Home(Screen::Menu) {
        commands.insert_resource(UnfinishedGame { level: playback.level.clone() });
        commands.insert_resource(SetAside {
            playback: playback.clone(),
            hunt: hunt.clone(),
            origin: origin.clone(),
        });
    } else {
        commands.remove_resource::<UnfinishedGame>();
    }
}

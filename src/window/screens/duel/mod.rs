//! Duel in the window. The board on show is what this seat has been told, and never the true game.

mod absence;
mod ending;
mod help;
mod hero;
mod keeper;
mod mirror;
mod panels;
mod setup;
mod signs;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub use setup::DuelRequest;

use crate::{
    net::{
        duel::{Controller, DuelSetup, Player},
        matches::{Match, is_playing},
    },
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::{AddStake, after_asking, go_home},
        platform::keep_awake,
        state::{FrameSet, Overlay, Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<DuelMode>().add_actions::<LeaveDuel, _>(has_focus(Screen::Duel));
    app.add_observer(|_: On<LeaveDuel>, mut commands: Commands| {
        commands.queue(after_asking("Leave", go_home))
    });
    app.add_stake(Screen::Duel, duel_under_way);
    // A match against a bot rests while it waits for the player. A link keeps the window awake by itself.
    let is_moving = |player: If<Res<Player>>, setup: If<Res<DuelSetup>>| {
        player.has_answered
            || player.is_running_on
            || !player.wishes.is_empty()
            || setup.controller != Controller::Person
    };
    let keep_awake = keep_awake.run_if(is_playing).run_if(is_moving);
    app.add_systems(
        Update,
        (pause_while_covered.run_if(resource_exists::<DuelSetup>), keep_awake).in_set(FrameSet::Logic),
    );
    app.add_plugins((
        setup::plugin,
        mirror::plugin,
        hero::plugin,
        keeper::plugin,
        ending::plugin,
        panels::plugin,
        signs::plugin,
        absence::plugin,
        help::plugin,
    ));
}

/// What the player is doing at the duel. Each of these has its own actions.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Duel)]
enum DuelMode {
    #[default]
    Hero,
    Keeper,
    /// The match is over. If it was played out, the fog has lifted.
    Ended,
    /// The player watches the whole match again, without the fog.
    Replay,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct LeaveDuel;

impl ScreenAction for LeaveDuel {
    const CONTROLS: &[(Control, Self)] = &[(Control::Back, Self)];
}

fn duel_under_way(current: Option<Res<Match>>) -> Option<&'static str> {
    current?.is_playing().then_some("duel")
}

fn pause_while_covered(overlay: Res<State<Overlay>>, mut current: ResMut<Match>) {
    current.set_paused(*overlay != Overlay::None);
}

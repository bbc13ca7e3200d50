//! Which screen is up, and whether the keys are shown over it.

use bevy::prelude::*;

use super::intent::Intent;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Help>().init_resource::<Home>();
    app.add_observer(toggle_help);
    app.add_systems(Last, log.run_if(state_changed::<Screen>));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Play,
    /// Choosing who plays a game for two, and finding them.
    Lobby,
    Saucer,
    Editor,
    Settings,
}

/// Where Esc leads from a game: the menu, or the editor that is trying its level out.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Home(pub Screen);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Help {
    #[default]
    Hidden,
    Shown,
}

/// A run condition: that screen is up, with nothing over it.
pub fn attending(screen: Screen) -> impl Fn(Res<State<Screen>>, Res<State<Help>>) -> bool + Clone {
    move |current, help| *current == screen && *help == Help::Hidden
}

fn toggle_help(intent: On<Intent>, help: Res<State<Help>>, mut next: ResMut<NextState<Help>>) {
    match (help.get(), *intent) {
        (Help::Hidden, Intent::Help) => next.set(Help::Shown),
        (Help::Shown, Intent::Help | Intent::Back | Intent::Confirm) => next.set(Help::Hidden),
        _ => {}
    }
}

fn log(screen: Res<State<Screen>>) {
    debug!("showing {:?}", screen.get());
}

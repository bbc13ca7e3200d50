//! Which screen is up, and whether the keys are shown over it.

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};

use super::intent::Intent;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Help>();
    app.add_observer(toggle_help).add_observer(toggle_full_screen);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Play,
    /// Choosing who plays a game for two, and finding them.
    Lobby,
    Saucer,
}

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

fn toggle_full_screen(intent: On<Intent>, mut window: Single<&mut Window>) {
    if *intent == Intent::FullScreen {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}

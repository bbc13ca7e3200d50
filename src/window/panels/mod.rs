//! Everything around the board, drawn with egui. A panel reads the game and triggers intents; it
//! never changes the rules' state.

mod chalk;
mod cockpit;
mod duel;
mod editor;
mod fallback;
mod footer;
mod form;
mod hand;
mod help;
mod heroes;
mod lobby;
mod menu;
mod notice;
mod passage;
mod pen;
mod prose;
mod settings;
mod tale;
mod theme;
mod thought;
mod timeline;
mod tip;
mod top_bar;
mod verdict;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

/// From back to front.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Coat {
    Backdrop,
    Panels,
    Tip,
    Notices,
    Help,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        EguiPrimaryContextPass,
        (Coat::Backdrop, Coat::Panels, Coat::Tip, Coat::Notices, Coat::Help).chain(),
    );
    app.add_plugins((
        theme::plugin,
        menu::plugin,
        top_bar::plugin,
        thought::plugin,
        heroes::plugin,
        hand::plugin,
        verdict::plugin,
        tale::plugin,
        footer::plugin,
        tip::plugin,
        help::plugin,
    ));
    app.add_plugins((
        fallback::plugin,
        passage::plugin,
        lobby::plugin,
        cockpit::plugin,
        duel::plugin,
        timeline::plugin,
        chalk::plugin,
        notice::plugin,
        editor::plugin,
        settings::plugin,
    ));
}

/// A panel of the playing screen.
fn add_to_play<M>(app: &mut App, panel: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>) {
    app.add_systems(
        EguiPrimaryContextPass,
        panel.in_set(Coat::Panels).run_if(in_state(super::screen::Screen::Play)),
    );
}

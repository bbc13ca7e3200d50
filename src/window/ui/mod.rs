//! The theme, and the widgets that every screen's panels are made of. Nothing here knows a screen.
//!
//! A panel is a system in egui's pass. It asks the [`Canvas`] for a `Ui` over its part of the window,
//! and adds widgets to that. Lengths are in points, and a point is one pixel of the panels' art.

mod button;
mod canvas;
mod confirmation;
mod containers;
mod fallback;
mod footer;
mod form;
mod help;
mod icon;
mod kit;
mod landmarks;
mod layout;
mod lists;
mod notices;
mod painting;
mod passage;
mod pointing;
mod text;
mod theme;
mod top_bar;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
pub use button::{Button, Mood, button, button_face, button_row, key_button};
pub use canvas::Canvas;
pub use confirmation::Confirmation;
pub use containers::Containers;
pub use footer::footer;
pub use form::{form_label, segments, text_box, text_field};
pub use help::{KeyList, help_page, shared_keys};
pub use icon::{badge, icon, keycap, keycap_size, stars};
pub use kit::Kit;
pub use landmarks::name_landmark;
pub use layout::{Cutting, Layout, Stage, StageUse};
pub use lists::{ListAction, highlighted_list, scrolling_rows, wrap_round};
pub use painting::{Painting, meter};
pub use passage::passage;
pub use pointing::PointedText;
pub use text::{Text, as_many_as_fit, prose, text};
pub use top_bar::{banner, bar_with_dial, heading, plain_bar, toolbar};

use super::{
    input::{AddActions, Control, Keyboard, ScreenAction},
    platform::Stored,
    saves::Settings,
    state::Overlay,
};

pub(super) fn plugin(app: &mut App) {
    use UiLayer::*;
    app.configure_sets(EguiPrimaryContextPass, (Backdrop, Panels, Tip, Notices, Help).chain());
    app.add_plugins((
        layout::plugin,
        theme::plugin,
        kit::plugin,
        fallback::plugin,
        landmarks::plugin,
        notices::plugin,
        passage::plugin,
        help::plugin,
        confirmation::plugin,
    ));
    let has_full_screen = |keyboard: Res<Keyboard>| keyboard.conventions.has_full_screen;
    app.add_actions::<ToggleFullScreen, _>(has_full_screen).add_observer(toggle_full_screen);
}

/// What egui draws, from back to front.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UiLayer {
    Backdrop,
    Panels,
    Tip,
    Notices,
    Help,
}

pub trait AddPanels {
    /// Draws these panels while the game is in that state.
    fn add_panels<M>(
        &mut self,
        state: impl States,
        panels: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Draws this over all else while the help is shown in that state.
    fn add_help<M>(
        &mut self,
        state: impl States,
        page: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddPanels for App {
    fn add_panels<M>(
        &mut self,
        state: impl States,
        panels: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(EguiPrimaryContextPass, panels.in_set(UiLayer::Panels).run_if(in_state(state)))
    }

    fn add_help<M>(
        &mut self,
        state: impl States,
        page: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let page = page.in_set(UiLayer::Help).run_if(in_state(state)).run_if(in_state(Overlay::Help));
        self.add_systems(EguiPrimaryContextPass, page)
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct ToggleFullScreen;

impl ScreenAction for ToggleFullScreen {
    const CONTROLS: &[(Control, Self)] = &[(Control::FullScreen, Self)];
}

fn toggle_full_screen(_: On<ToggleFullScreen>, mut settings: ResMut<Stored<Settings>>) {
    settings.full_screen = !settings.full_screen;
}

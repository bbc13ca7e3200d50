//! The editor's screen.

mod bar;
mod inspector;
mod overlay;
mod palette;
mod problems;
mod prompt;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Coat;
use crate::window::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    let panels = (
        overlay::overlay,
        bar::bar,
        problems::problems,
        palette::palette.pipe(inspector::inspector).pipe(bar::footer),
        prompt::prompt,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        panels.chain().in_set(Coat::Panels).run_if(in_state(Screen::Editor)),
    );
}

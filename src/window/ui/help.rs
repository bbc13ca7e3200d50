//! The page that F1 lays over a screen. Each screen supplies its own words and lists of keys.

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Sense, Ui};

use super::{Canvas, Containers, Kit, keycap, prose, text};
use crate::window::{
    art::Ink,
    input::{AddActions, Control, ScreenAction},
    state::Overlay,
};

const WIDTH: f32 = 480.0;
const ROW_HEIGHT: f32 = 16.0;
const KEYS_WIDTH: f32 = 60.0;

/// Rows of the help, each with some keys and what they do.
pub type KeyList = &'static [(&'static [Control], &'static str)];

/// The rows that the help has on several screens.
pub mod shared_keys {
    use super::{Control, KeyList};

    pub const CHOOSING: KeyList =
        &[(Control::ARROWS, "Choose, or point"), (&[Control::Confirm], "Go, or click")];
    pub const SHARING: KeyList =
        &[(&[Control::Copy], "Copy its code, to share"), (&[Control::Paste], "Open a code")];
    pub const ANYWHERE: KeyList = &[(&[Control::Back], "Go back"), (&[Control::FullScreen], "Full screen")];
}

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ShowHelp, _>(in_state(Overlay::None))
        .add_actions::<HideHelp, _>(in_state(Overlay::Help));
    app.add_observer(|_: On<ShowHelp>, mut commands: Commands| commands.set_state(Overlay::Help));
    app.add_observer(|_: On<HideHelp>, mut commands: Commands| commands.set_state(Overlay::None));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct ShowHelp;

impl ScreenAction for ShowHelp {
    const CONTROLS: &[(Control, Self)] = &[(Control::Help, Self)];
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct HideHelp;

impl ScreenAction for HideHelp {
    const CONTROLS: &[(Control, Self)] =
        &[(Control::Help, Self), (Control::Back, Self), (Control::Confirm, Self)];
}

/// Draws a few sentences above two columns of keys.
pub fn help_page(canvas: &mut Canvas, words: &str, left: &[KeyList], right: &[KeyList]) {
    let mut ui = canvas.modal("help", 0.8);
    let columns = [left.concat(), right.concat()];
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    ui.dialog(WIDTH, "How to play", |ui| {
        ui.add(prose(words, Ink::BONE));
        ui.add_space(6.0);
        let mut table = ui.row(ROW_HEIGHT * rows as f32);
        let left_width = (table.available_width() / 2.0).round() + 8.0;
        for keys in columns {
            let mut column = table.column(left_width.min(table.available_width()));
            for (controls, meaning) in keys {
                legend(&mut column.row(ROW_HEIGHT), controls, meaning);
            }
        }
    });
    if ui.interact(ui.max_rect(), ui.id().with("anywhere"), Sense::CLICK).clicked() {
        ui.trigger(HideHelp);
    }
}

/// Fills a row with some keys, and what they do.
pub fn legend(row: &mut Ui, controls: &[Control], meaning: &str) {
    let mut keys = row.rightward().with_gap(2.0);
    for &control in controls {
        keys.add(keycap(control));
    }
    row.add_space(KEYS_WIDTH.max(keys.min_rect().width() + 4.0));
    row.padded(Margin { bottom: 1, ..default() }).rightward().add(text(meaning, Ink::SILVER));
}

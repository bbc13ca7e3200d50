//! The page that F1 lays over a screen. Each screen supplies its own words and lists of keys.

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Sense, Ui};

use super::{Canvas, Containers, Kit, keycap, prose, text};
use crate::window::{
    art::Ink,
    input::{AddActions, Control, InputDevice, ScreenAction},
    state::Overlay,
};

const WIDTH: f32 = 480.0;
const ROW_HEIGHT: f32 = 16.0;
const KEYS_WIDTH: f32 = 60.0;
const GESTURES: &str = "On a board, a first tap on a cell shows what would happen there, and a second tap does it. \
                        Two fingers move the board and zoom. Everything else has a button.";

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

/// Draws a few sentences above two columns of keys. A touch screen gets its gestures in place of the keys.
pub fn help_page(canvas: &mut Canvas, words: &str, left: &[KeyList], right: &[KeyList]) {
    let mut ui = canvas.modal("help", 0.8);
    let mut columns = if canvas.layout.is_upright {
        vec![[left, right].concat().concat()]
    } else {
        vec![left.concat(), right.concat()]
    };
    for keys in &mut columns {
        keys.retain(|(controls, _)| controls.iter().any(|&control| !ui.key_name(control).is_empty()));
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
    ui.dialog(WIDTH, "How to play", |ui| {
        ui.add(prose(words, Ink::BONE));
        ui.add_space(6.0);
        if ui.device() == InputDevice::Touch {
            ui.add(text(GESTURES, Ink::SILVER));
        }
        let mut table = ui.row(ROW_HEIGHT * rows as f32);
        let first_width = (table.available_width() / columns.len() as f32).round() + 8.0;
        for keys in columns {
            let mut column = table.column(first_width.min(table.available_width()));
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
fn legend(row: &mut Ui, controls: &[Control], meaning: &str) {
    let mut keys = row.rightward().with_gap(2.0);
    for &control in controls {
        keys.add(keycap(control));
    }
    row.add_space(KEYS_WIDTH.max(keys.min_rect().width() + 4.0));
    row.padded(Margin { bottom: 1, ..default() }).rightward().add(text(meaning, Ink::SILVER));
}

//! Draws the settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Ui};

use super::{SettingsAction, SettingsList, rows::SettingsRow};
use crate::window::{
    art::Ink,
    input::{AwaitingKeyBinding, Control, KeyLabels, Keyboard, Keymap},
    platform::Stored,
    saves::Settings,
    state::{FrameSet, Screen},
    ui::{
        AddPanels, Button, Canvas, Containers, Layout, Mood, Stage, banner, button, button_row, footer,
        form_label, help_page, highlighted_list, segments,
        shared_keys::{ANYWHERE, CHOOSING},
        text,
    },
};

const PANEL_WIDTH: f32 = 440.0;
const LABEL_WIDTH: f32 = 130.0;
/// An upright window leaves this much for a label, which may then take two lines.
const NARROW_LABEL_WIDTH: f32 = 84.0;
const KEY_BUTTON_WIDTH: f32 = 123.0;
const ROW_HEIGHT: f32 = 19.0;
const HELP: &str = "Changes hold at once, and are kept. To change a key, choose its row and press the new one. \
                    Letters and signs go by their place on the keyboard, whatever its layout.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hide_the_stage.in_set(FrameSet::Layout).run_if(in_state(Screen::Settings)));
    app.add_panels(Screen::Settings, settings_panel);
    app.add_help(Screen::Settings, |mut canvas: Canvas| {
        help_page(&mut canvas, HELP, &[CHOOSING], &[ANYWHERE])
    });
}

fn hide_the_stage(layout: Res<Layout>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(egui::Rect::from_min_size(layout.middle.min, egui::Vec2::splat(1.0)));
}

fn settings_panel(
    mut canvas: Canvas,
    list: Single<&SettingsList>,
    settings: Res<Stored<Settings>>,
    keymap: Res<Keymap>,
    labels: Res<KeyLabels>,
    keyboard: Res<Keyboard>,
    awaiting: Option<Res<AwaitingKeyBinding>>,
) {
    banner(&mut canvas, "Settings");
    let middle = canvas.layout.middle;
    let region = middle.shrink2(egui::vec2(((middle.width() - PANEL_WIDTH) / 2.0).round().max(0.0), 0.0));
    let label_width = if canvas.layout.is_upright { NARROW_LABEL_WIDTH } else { LABEL_WIDTH };
    let mut panel = canvas.region("settings", region).panel("As you like it").padded(3);
    let row_height = canvas.layout.tappable(ROW_HEIGHT) + 2.0;
    highlighted_list(&mut panel, SettingsRow::COUNT, row_height, list.highlight, |ui, place| {
        let mut row = ui.padded(Margin::symmetric(2, 1)).rightward();
        let is_highlighted = place == list.highlight;
        let activate = SettingsAction::ActivateRow(place);
        match SettingsRow::at(place) {
            SettingsRow::Choice(choice) if !(choice.is_offered)(keyboard.conventions) => {
                form_label(&mut row, label_width, choice.label, is_highlighted);
                row.add(text("This browser has none.", Ink::LIT_STONE));
            }
            SettingsRow::SaveEverything => {
                form_label(&mut row, label_width, "Your files", is_highlighted);
                key_row(&mut row, button("Save everything", activate), "as one zip, to move or keep");
            }
            SettingsRow::Choice(choice) => {
                form_label(&mut row, label_width, choice.label, is_highlighted);
                let choose = |answer| SettingsAction::Choose { row: place, answer };
                segments(&mut row, choice.answers, choice.chosen(&settings), choose);
            }
            SettingsRow::ResetKeys => {
                form_label(&mut row, label_width, "Keys", is_highlighted);
                key_row(&mut row, button("Reset them all", activate), "");
            }
            SettingsRow::Key(binding) => {
                form_label(&mut row, label_width, binding.name, is_highlighted);
                let key = if is_highlighted && awaiting.is_some() {
                    button("Press a key, or Esc", activate).mood(Mood::Lit)
                } else {
                    button(labels.of(keymap.keys(binding)[0]), activate)
                };
                key_row(&mut row, key, &binding.scope.to_string());
            }
        }
    });
    footer(&mut canvas, "Changes are kept as you make them.", &[(Control::Confirm, "Set")]);
}

/// Ends a row with a button, and a note on where its key holds.
fn key_row(row: &mut Ui, button: Button<SettingsAction>, note: &str) {
    button_row(&mut row.column(KEY_BUTTON_WIDTH), 0.0, [button]);
    row.padded(Margin { left: 8, top: 2, ..Margin::ZERO }).add_wrapped(text(note, Ink::LIT_STONE));
}

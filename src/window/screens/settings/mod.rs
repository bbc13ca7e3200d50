//! The settings screen: one list of choices, and of every key.

mod panel;
mod rows;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use rows::SettingsRow;

use crate::{
    grid::Heading,
    window::{
        input::{AddActions, AwaitingKeyBinding, Control, KeyCaptured, Keyboard, Keymap, ScreenAction},
        notices::Notices,
        platform::{SaveEverything, Stored},
        playback::Playback,
        saves::Settings,
        sound::Cue,
        state::{Screen, has_focus},
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Settings list"), SettingsList::default()));
    app.add_actions::<SettingsAction, _>(has_focus(Screen::Settings));
    app.add_observer(carry_out).add_observer(bind_key).add_plugins(panel::plugin);
    // The level that was playing behind the menu would keep the window awake.
    app.add_systems(OnEnter(Screen::Settings), |mut commands: Commands| commands.queue(Playback::blank()));
}

/// It outlasts the screen, so that the list is as the player left it.
#[derive(Component, Default)]
struct SettingsList {
    highlight: usize,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum SettingsAction {
    Leave,
    /// Moves the highlight down by this many rows.
    Move(i32),
    /// Changes the highlighted choice by this many answers.
    Change(i32),
    /// Changes the highlighted choice, resets the keys, or waits for a new key, as its row calls for.
    Activate,
    ActivateRow(usize),
    Choose {
        row: usize,
        answer: usize,
    },
}

impl ScreenAction for SettingsAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Back, Self::Leave),
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Arrow(Heading::West), Self::Change(-1)),
        (Control::Arrow(Heading::East), Self::Change(1)),
        (Control::Confirm, Self::Activate),
    ];
}

fn carry_out(
    action: On<SettingsAction>,
    mut list: Single<&mut SettingsList>,
    mut settings: ResMut<Stored<Settings>>,
    keyboard: Res<Keyboard>,
    mut commands: Commands,
) {
    use SettingsAction::*;
    commands.remove_resource::<AwaitingKeyBinding>();
    match *action {
        Leave => return commands.set_state(Screen::Menu),
        Move(rows) => list.highlight = wrap_round(list.highlight, rows, SettingsRow::COUNT),
        ActivateRow(row) | Choose { row, .. } => list.highlight = row,
        Change(_) | Activate => {}
    }
    match (*action, SettingsRow::at(list.highlight)) {
        (_, SettingsRow::Choice(choice)) if !(choice.is_offered)(keyboard.conventions) => {}
        (Change(steps), SettingsRow::Choice(choice)) => choice.change(&mut settings, steps),
        (Activate, SettingsRow::Choice(choice)) => choice.change(&mut settings, 1),
        (Choose { answer, .. }, SettingsRow::Choice(choice)) => (choice.set)(&mut settings, answer),
        (Activate | ActivateRow(_), SettingsRow::SaveEverything) => commands.trigger(SaveEverything),
        (Activate | ActivateRow(_), SettingsRow::ResetKeys) => settings.keys.clear(),
        (Activate | ActivateRow(_), SettingsRow::Key(_)) => commands.insert_resource(AwaitingKeyBinding),
        _ => {}
    }
    commands.trigger(Cue::Tick);
}

fn bind_key(
    captured: On<KeyCaptured>,
    list: Single<&SettingsList>,
    keyboard: Res<Keyboard>,
    mut keymap: ResMut<Keymap>,
    mut settings: ResMut<Stored<Settings>>,
    mut notices: ResMut<Notices>,
) {
    let KeyCaptured(key) = *captured;
    let SettingsRow::Key(binding) = SettingsRow::at(list.highlight) else { return };
    if key == KeyCode::Escape {
        return;
    }
    if !keyboard.can_bind(key) {
        return notices.tell("That key is kept for shortcuts. Choose another.");
    }
    match keymap.rebind(binding, key) {
        Ok(displaced) => {
            for other in displaced {
                notices.tell(format!("\"{other}\" had that key, so it gets this one's old key."));
            }
            settings.keys.clone_from(keymap.choices());
        }
        Err(why) => notices.tell(format!("That key cannot be swapped: {why}")),
    }
}

//! What each key and button means unless the player has chosen otherwise. Keys go by their place on
//! the keyboard, so that any layout works.

use bevy::prelude::*;

use super::{intent::Intent, screen::Screen};
use crate::{
    grid::Heading,
    pieces::Action,
    saucer::{Seat, Steer},
};

pub struct Binding {
    /// Also its name in the settings file, so it must never change.
    pub name: &'static str,
    /// Where it holds. If two bindings on one screen have the same button, the earlier one gets it.
    pub screens: &'static [Screen],
    pub keys: &'static [KeyCode],
    pub button: Option<GamepadButton>,
    pub intent: Intent,
}

const fn bind(
    screens: &'static [Screen],
    name: &'static str,
    keys: &'static [KeyCode],
    intent: Intent,
) -> Binding {
    Binding { name, screens, keys, button: None, intent }
}

impl Binding {
    pub fn shares_a_screen_with(&self, other: &Self) -> bool {
        self.screens.iter().any(|screen| other.screens.contains(screen))
    }

    const fn pad(self, button: GamepadButton) -> Self {
        Self { button: Some(button), ..self }
    }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use {GamepadButton as Pad, KeyCode::*};
    let board: &[_] = &[Screen::Play];
    let editor: &[_] = &[Screen::Editor];
    let lobby: &[_] = &[Screen::Lobby];
    let sky: &[_] = &[Screen::Saucer];
    let maps: &[_] = &[Screen::Play, Screen::Editor];
    let stories: &[_] = &[Screen::Play, Screen::Menu];
    let choices: &[_] = &[Screen::Menu, Screen::Settings, Screen::Lobby, Screen::Play, Screen::Editor];
    let all: &[_] = &[Screen::Menu, Screen::Settings, Screen::Lobby, Screen::Play, Screen::Editor, Screen::Saucer];
    &[
        bind(board, "First hazard", &[Digit1, Numpad1], Intent::Pick(0)),
        bind(board, "Second hazard", &[Digit2, Numpad2], Intent::Pick(1)),
        bind(board, "Third hazard", &[Digit3, Numpad3], Intent::Pick(2)),
        bind(board, "Next hazard", &[KeyE], Intent::Cycle).pad(Pad::West),
        bind(board, "Put it back", &[Digit0, Numpad0], Intent::PutBack),
        bind(board, "Play and pause", &[Space], Intent::PlayPause).pad(Pad::Start),
        bind(board, "Play one turn", &[Period], Intent::Step).pad(Pad::RightTrigger),
        bind(board, "Rewind", &[KeyZ], Intent::Rewind).pad(Pad::LeftTrigger),
        bind(board, "Change speed", &[KeyF], Intent::Speed).pad(Pad::RightTrigger2),
        bind(board, "Restart", &[KeyR], Intent::Restart).pad(Pad::North),
        bind(board, "New dice", &[KeyN], Intent::NewDice),
        bind(board, "Take over", &[Tab], Intent::TakeOver).pad(Pad::LeftTrigger2),
        bind(board, "Step forward", &[KeyW], Intent::Act(Action::Forward)),
        bind(board, "Turn left", &[KeyA], Intent::Act(Action::Left)),
        bind(board, "Turn right", &[KeyD], Intent::Act(Action::Right)),
        bind(board, "Chop", &[KeyC], Intent::Act(Action::Chop)),
        bind(board, "Open", &[KeyO], Intent::Act(Action::Open)),
        bind(board, "Blast", &[KeyB], Intent::Act(Action::Blast)),
        bind(board, "True map", &[KeyM], Intent::Reveal).pad(Pad::RightThumb),
        bind(board, "Borrow hazards", &[KeyG], Intent::Borrow),
        bind(board, "Hint", &[KeyH], Intent::Hint).pad(Pad::LeftThumb),
        bind(board, "Odds map", &[KeyV], Intent::Odds),
        bind(board, "Back to turn 0", &[Backspace], Intent::Seek(0)),
        bind(editor, "Brush", &[Digit1], Intent::Pick(0)),
        bind(editor, "Line", &[Digit2], Intent::Pick(1)),
        bind(editor, "Rectangle", &[Digit3], Intent::Pick(2)),
        bind(editor, "Fill", &[Digit4], Intent::Pick(3)),
        bind(editor, "Picker", &[Digit5], Intent::Pick(4)),
        bind(editor, "Select", &[Digit6], Intent::Pick(5)),
        bind(editor, "Next tool", &[KeyT], Intent::Cycle).pad(Pad::West),
        bind(editor, "Previous paint", &[KeyQ], Intent::Swatch(-1)).pad(Pad::LeftTrigger),
        bind(editor, "Next paint", &[KeyE], Intent::Swatch(1)).pad(Pad::RightTrigger),
        bind(editor, "Map or inspector", &[KeyI], Intent::SwitchPane).pad(Pad::North),
        bind(editor, "Delete", &[Delete], Intent::Delete).pad(Pad::RightThumb),
        bind(editor, "Undo", &[KeyZ], Intent::Undo).pad(Pad::LeftTrigger2),
        bind(editor, "Save", &[F2], Intent::Save).pad(Pad::RightTrigger2),
        bind(lobby, "Start", &[KeyP], Intent::Start).pad(Pad::Start),
        bind(lobby, "Quit the lobby", &[KeyQ], Intent::Quit),
        bind(sky, "Fly up", &[KeyW], Intent::Steer(Seat::First, Steer::Up)).pad(Pad::DPadUp),
        bind(sky, "Fly down", &[KeyS], Intent::Steer(Seat::First, Steer::Down)).pad(Pad::DPadDown),
        bind(sky, "Fire", &[KeyF], Intent::Fire(Seat::First)).pad(Pad::South),
        bind(sky, "Nuke", &[Space], Intent::Nuke(Seat::First)).pad(Pad::West),
        bind(sky, "Second ship up", &[ArrowUp], Intent::Steer(Seat::Second, Steer::Up)),
        bind(sky, "Second ship down", &[ArrowDown], Intent::Steer(Seat::Second, Steer::Down)),
        bind(sky, "Second ship's gun", &[Enter], Intent::Fire(Seat::Second)),
        bind(sky, "Second ship's nuke", &[ShiftRight], Intent::Nuke(Seat::Second)),
        bind(sky, "Pause the raid", &[KeyP], Intent::Start).pad(Pad::Start),
        bind(sky, "Rematch", &[KeyR], Intent::Restart).pad(Pad::North),
        bind(sky, "Quit", &[KeyQ], Intent::Quit),
        bind(all, "Try the level out", &[F5], Intent::TryOut).pad(Pad::Start),
        bind(all, "Back", &[Escape], Intent::Back).pad(Pad::East),
        bind(all, "Help", &[F1], Intent::Help).pad(Pad::Select),
        bind(all, "Full screen", &[F11], Intent::FullScreen),
        bind(choices, "Confirm", &[Enter, NumpadEnter], Intent::Confirm).pad(Pad::South),
        bind(choices, "Left", &[ArrowLeft], Intent::Nudge(Heading::West)).pad(Pad::DPadLeft),
        bind(choices, "Up", &[ArrowUp], Intent::Nudge(Heading::North)).pad(Pad::DPadUp),
        bind(choices, "Down", &[ArrowDown], Intent::Nudge(Heading::South)).pad(Pad::DPadDown),
        bind(choices, "Right", &[ArrowRight], Intent::Nudge(Heading::East)).pad(Pad::DPadRight),
        bind(maps, "Zoom in", &[Equal, NumpadAdd], Intent::Zoom(1)),
        bind(maps, "Zoom out", &[Minus, NumpadSubtract], Intent::Zoom(-1)),
        bind(maps, "Recentre", &[Home], Intent::Recentre),
        // A new binding goes last, so that it never takes a key which a player has already chosen.
        bind(stories, "Read on", &[PageDown], Intent::ReadOn),
    ]
};

/// The bindings that hold on a screen, its own first.
pub fn bindings_on(screen: Screen) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.screens.contains(&screen))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_name_key_or_button_means_two_things() {
        let (mut names, mut keys, mut buttons) = (HashSet::new(), HashSet::new(), HashSet::new());
        for Binding { name, screens, keys: own, button, .. } in BINDINGS {
            assert!(names.insert(name), "{name}");
            assert!(screens.iter().all(|screen| own.iter().all(|key| keys.insert((screen, key)))), "{name}");
            assert!(button.is_none_or(|button| buttons.insert((screens, button))), "{name}");
        }
    }
}

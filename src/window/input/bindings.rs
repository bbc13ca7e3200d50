//! What each key and button means unless the player has chosen otherwise. Keys go by their place on
//! the keyboard, so that any layout works.

use bevy::prelude::*;

use super::Control;
use crate::{
    grid::Heading,
    pieces::Action,
    saucer::{Seat, Steer},
    window::state::{Overlay, Screen},
};

/// One row of the settings: a control, and the keys and the gamepad button that it has at first.
pub struct Binding {
    /// This is also its name in the settings file, so it must never change.
    pub name: &'static str,
    pub scope: Scope,
    pub keys: &'static [KeyCode],
    /// If two bindings on one screen have the same button, the earlier one gets it.
    pub button: Option<GamepadButton>,
    pub control: Control,
}

/// Where a binding holds. Two bindings can have the same key if they never hold on the same screen.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Scope {
    #[strum(to_string = "on a board")]
    Board,
    #[strum(to_string = "in the editor")]
    Editor,
    #[strum(to_string = "in a lobby")]
    Lobby,
    #[strum(to_string = "in Saucer Shoot")]
    Raid,
    #[strum(to_string = "in a game for two")]
    ForTwo,
    #[strum(to_string = "on a board, and in the editor")]
    Maps,
    #[strum(to_string = "in a long story")]
    Stories,
    #[strum(to_string = "anywhere but Saucer Shoot")]
    Choices,
    #[strum(to_string = "anywhere")]
    Anywhere,
}

impl Scope {
    pub(super) fn screens(self) -> &'static [Screen] {
        use Screen::*;
        match self {
            Self::Board => &[Play, Replay, Descent, Duel],
            Self::Editor => &[Editor],
            Self::Lobby => &[Lobby],
            Self::Raid => &[Saucer],
            Self::ForTwo => &[Duel, Saucer],
            Self::Maps => &[Play, Replay, Descent, Duel, Editor],
            Self::Stories => &[Play, Replay, Descent, Duel, Menu],
            Self::Choices => &[Menu, Settings, Lobby, Play, Replay, Descent, Duel, Editor],
            Self::Anywhere => &[Menu, Settings, Lobby, Play, Replay, Descent, Duel, Editor, Saucer],
        }
    }
}

const fn bind(scope: Scope, name: &'static str, keys: &'static [KeyCode], control: Control) -> Binding {
    Binding { name, scope, keys, button: None, control }
}

impl Binding {
    pub fn shares_a_screen_with(&self, other: &Self) -> bool {
        self.scope.screens().iter().any(|screen| other.scope.screens().contains(screen))
    }

    const fn pad(self, button: GamepadButton) -> Self {
        Self { button: Some(button), ..self }
    }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use {GamepadButton as Pad, KeyCode::*};
    use Scope::*;
    &[
        bind(Board, "First hazard", &[Digit1, Numpad1], Control::Card(0)),
        bind(Board, "Second hazard", &[Digit2, Numpad2], Control::Card(1)),
        bind(Board, "Third hazard", &[Digit3, Numpad3], Control::Card(2)),
        bind(Board, "Next hazard", &[KeyE], Control::NextCard).pad(Pad::West),
        bind(Board, "Put it back", &[Digit0, Numpad0], Control::PutBack),
        bind(Board, "Play and pause", &[Space], Control::PlayPause).pad(Pad::Start),
        bind(Board, "Play one turn", &[Period], Control::Step).pad(Pad::RightTrigger),
        bind(Board, "Rewind", &[KeyZ], Control::Rewind).pad(Pad::LeftTrigger),
        bind(Board, "Change speed", &[KeyF], Control::Speed).pad(Pad::RightTrigger2),
        bind(Board, "Restart", &[KeyR], Control::Restart).pad(Pad::North),
        bind(Board, "New dice", &[KeyN], Control::NewDice),
        bind(Board, "Take over", &[Tab], Control::TakeOver).pad(Pad::LeftTrigger2),
        bind(Board, "Step forward", &[KeyW], Control::Explorer(Action::Forward)),
        bind(Board, "Turn left", &[KeyA], Control::Explorer(Action::Left)),
        bind(Board, "Turn right", &[KeyD], Control::Explorer(Action::Right)),
        bind(Board, "Chop", &[KeyC], Control::Explorer(Action::Chop)),
        bind(Board, "Open", &[KeyO], Control::Explorer(Action::Open)),
        bind(Board, "Blast", &[KeyB], Control::Explorer(Action::Blast)),
        bind(Board, "True map", &[KeyM], Control::TrueMap).pad(Pad::RightThumb),
        bind(Board, "Borrow hazards", &[KeyG], Control::Borrow),
        bind(Board, "Hint", &[KeyH], Control::Hint).pad(Pad::LeftThumb),
        bind(Board, "Odds map", &[KeyV], Control::Odds),
        bind(Board, "Back to turn 0", &[Backspace], Control::ToTurnZero),
        bind(Editor, "Brush", &[Digit1], Control::Tool(0)),
        bind(Editor, "Line", &[Digit2], Control::Tool(1)),
        bind(Editor, "Rectangle", &[Digit3], Control::Tool(2)),
        bind(Editor, "Fill", &[Digit4], Control::Tool(3)),
        bind(Editor, "Picker", &[Digit5], Control::Tool(4)),
        bind(Editor, "Select", &[Digit6], Control::Tool(5)),
        bind(Editor, "Next tool", &[KeyT], Control::NextTool).pad(Pad::West),
        bind(Editor, "Previous paint", &[KeyQ], Control::PreviousPaint).pad(Pad::LeftTrigger),
        bind(Editor, "Next paint", &[KeyE], Control::NextPaint).pad(Pad::RightTrigger),
        bind(Editor, "Map or inspector", &[KeyI], Control::SwitchPane).pad(Pad::North),
        bind(Editor, "Delete", &[Delete], Control::Delete).pad(Pad::RightThumb),
        bind(Editor, "Undo", &[KeyZ], Control::Undo).pad(Pad::LeftTrigger2),
        bind(Editor, "Save", &[F2], Control::Save).pad(Pad::RightTrigger2),
        bind(Lobby, "Start", &[KeyP], Control::Start).pad(Pad::Start),
        bind(Lobby, "Quit the lobby", &[KeyQ], Control::QuitLobby),
        bind(Raid, "Fly up", &[KeyW], Control::Steer(Seat::First, Steer::Up)).pad(Pad::DPadUp),
        bind(Raid, "Fly down", &[KeyS], Control::Steer(Seat::First, Steer::Down)).pad(Pad::DPadDown),
        bind(Raid, "Fire", &[KeyF], Control::Fire(Seat::First)).pad(Pad::South),
        bind(Raid, "Nuke", &[Space], Control::Nuke(Seat::First)).pad(Pad::West),
        bind(Raid, "Second ship up", &[ArrowUp], Control::Steer(Seat::Second, Steer::Up)),
        bind(Raid, "Second ship down", &[ArrowDown], Control::Steer(Seat::Second, Steer::Down)),
        bind(Raid, "Second ship's gun", &[Enter], Control::Fire(Seat::Second)),
        bind(Raid, "Second ship's nuke", &[ShiftRight], Control::Nuke(Seat::Second)),
        bind(Raid, "Pause the raid", &[KeyP], Control::PauseRaid).pad(Pad::Start),
        bind(Raid, "Rematch", &[KeyR], Control::Rematch).pad(Pad::North),
        bind(Raid, "Quit", &[KeyQ], Control::QuitRaid),
        bind(Anywhere, "Try the level out", &[F5], Control::TryOut).pad(Pad::Start),
        bind(Anywhere, "Back", &[Escape], Control::Back).pad(Pad::East),
        bind(Anywhere, "Help", &[F1], Control::Help).pad(Pad::Select),
        bind(Anywhere, "Full screen", &[F11], Control::FullScreen),
        bind(Choices, "Confirm", &[Enter, NumpadEnter], Control::Confirm).pad(Pad::South),
        bind(Choices, "Left", &[ArrowLeft], Control::Arrow(Heading::West)).pad(Pad::DPadLeft),
        bind(Choices, "Up", &[ArrowUp], Control::Arrow(Heading::North)).pad(Pad::DPadUp),
        bind(Choices, "Down", &[ArrowDown], Control::Arrow(Heading::South)).pad(Pad::DPadDown),
        bind(Choices, "Right", &[ArrowRight], Control::Arrow(Heading::East)).pad(Pad::DPadRight),
        bind(Maps, "Zoom in", &[Equal, NumpadAdd], Control::ZoomIn),
        bind(Maps, "Zoom out", &[Minus, NumpadSubtract], Control::ZoomOut),
        bind(Maps, "Recentre", &[Home], Control::Recentre),
        // A new binding goes last, so that it never takes a key which a player has already chosen.
        bind(Stories, "Read on", &[PageDown], Control::ReadOn),
        // A browser keeps F1, F5 and F11 for itself.
        bind(Anywhere, "Help, another key", &[Slash], Control::Help),
        bind(Anywhere, "Try out, another key", &[KeyL], Control::TryOut),
        bind(Anywhere, "Full screen, another key", &[KeyX], Control::FullScreen),
        bind(Editor, "File menu", &[KeyM], Control::FileMenu).pad(Pad::LeftThumb),
        bind(Editor, "Open a level", &[KeyO], Control::OpenLevel),
        bind(Editor, "Duplicate", &[KeyD], Control::Duplicate),
        bind(Editor, "Insert a row", &[KeyR], Control::InsertRow),
        bind(Editor, "Remove a row", &[KeyF], Control::RemoveRow),
        bind(Editor, "Insert a column", &[KeyC], Control::InsertColumn),
        bind(Editor, "Remove a column", &[KeyV], Control::RemoveColumn),
        bind(Editor, "Next answer", &[KeyA], Control::NextAnswer),
        bind(Editor, "Set the par", &[KeyP], Control::SetPar),
        bind(Editor, "Earlier in the raid", &[Comma], Control::Earlier),
        bind(Editor, "Later in the raid", &[Period], Control::Later),
        bind(Board, "Change your part", &[KeyT], Control::ChangeRole),
        bind(Raid, "Place a card", &[KeyD], Control::PlaceCard(Seat::First)).pad(Pad::LeftTrigger2),
        bind(Raid, "Second ship's card", &[ArrowRight], Control::PlaceCard(Seat::Second)),
        bind(Raid, "Go on", &[KeyN], Control::FlyOn).pad(Pad::RightTrigger),
        bind(Board, "Show the pile", &[KeyP], Control::ShowPile),
        bind(Board, "Show the log", &[KeyK], Control::ShowLog),
        bind(ForTwo, "Open the seat", &[KeyU], Control::OpenTheSeat),
    ]
};

/// The screen whose bindings hold now. A question is answered with the menu's keys, whatever lies beneath it.
pub fn screen_for_keys(screen: &State<Screen>, overlay: &State<Overlay>) -> Screen {
    if *overlay == Overlay::Confirmation { Screen::Menu } else { **screen }
}

/// The bindings that hold on a screen, its own first.
pub fn bindings_on(screen: Screen) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.scope.screens().contains(&screen))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_name_key_or_button_means_two_things() {
        let mut names = HashSet::new();
        let mut controls = HashSet::new();
        let mut keys = HashSet::new();
        let mut buttons = HashSet::new();
        for Binding { name, scope, keys: own, button, control } in BINDINGS {
            assert!(
                names.insert(name) && controls.insert(control) != name.ends_with("another key"),
                "{name}"
            );
            assert!(
                scope.screens().iter().all(|screen| own.iter().all(|key| keys.insert((screen, key)))),
                "{name}"
            );
            assert!(button.is_none_or(|button| buttons.insert((scope, button))), "{name}");
        }
    }
}

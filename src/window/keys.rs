//! From a key that was pressed to what it means, and from a meaning to the key to show for it.

use std::collections::BTreeMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};

use super::{
    bindings::{BINDINGS, Binding, bindings_on},
    intent::Intent,
    screen::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keymap>();
}

/// The keys that the player has chosen instead, by their bindings' names.
#[derive(Resource, Default)]
pub struct Keymap(pub BTreeMap<String, KeyCode>);

impl Keymap {
    pub fn keys(&self, binding: &Binding) -> &[KeyCode] {
        self.0.get(binding.name).map_or(binding.keys, std::slice::from_ref)
    }

    pub fn meaning(&self, screen: Screen, key: &KeyboardInput, modifiers: Modifiers) -> Option<Intent> {
        let intent = match modifiers.control {
            true => shortcut(key, modifiers.shift)?,
            false => bindings_on(screen).find(|binding| self.keys(binding).contains(&key.key_code))?.intent,
        };
        (intent.repeats() || !key.repeat).then_some(intent)
    }

    /// The changes that give a binding this key. Whichever it would clash with gets its old one.
    pub fn rebound(&self, binding: &Binding, key: KeyCode) -> Vec<(String, KeyCode)> {
        let meets = |other: &Binding| {
            other.screen == binding.screen || other.screen.is_none() || binding.screen.is_none()
        };
        let clashes = BINDINGS.iter().filter(|other| meets(other) && self.keys(other).contains(&key));
        clashes
            .map(|other| (other.name.into(), self.keys(binding)[0]))
            .chain([(binding.name.into(), key)])
            .collect()
    }

    /// What is printed on the key for an intent, on a QWERTY keyboard.
    pub fn cap(&self, screen: Screen, intent: Intent) -> String {
        if let Some((letter, _)) = SHORTCUTS.iter().find(|shortcut| shortcut.1 == intent) {
            return format!("Ctrl+{letter}");
        }
        let binding = bindings_on(screen).chain(BINDINGS).find(|binding| binding.intent == intent);
        binding.map_or(String::new(), |binding| cap(self.keys(binding)[0]))
    }
}

const SHORTCUTS: [(&str, Intent); 6] = [
    ("S", Intent::Save),
    ("Z", Intent::Undo),
    ("Y", Intent::Redo),
    ("C", Intent::Copy),
    ("X", Intent::Cut),
    ("V", Intent::Paste),
];

/// By letter, as in every other program. On a keyboard without Latin letters, by place.
fn shortcut(key: &KeyboardInput, shift: bool) -> Option<Intent> {
    let letter = match &key.logical_key {
        Key::Character(letter) if letter.is_ascii() => letter.to_ascii_uppercase(),
        _ => cap(key.key_code),
    };
    let &(_, intent) = SHORTCUTS.iter().find(|shortcut| shortcut.0 == letter)?;
    Some(if shift && intent == Intent::Undo { Intent::Redo } else { intent })
}

/// As they stood at each event, and not at the end of a frame that may hold a whole shortcut.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    control: bool,
    shift: bool,
}

impl Modifiers {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(KeyboardInput { logical_key: Key::Control, state, .. }) => {
                self.control = state.is_pressed()
            }
            WindowEvent::KeyboardInput(KeyboardInput { logical_key: Key::Shift, state, .. }) => {
                self.shift = state.is_pressed()
            }
            WindowEvent::KeyboardFocusLost(_) => *self = default(),
            _ => {}
        }
    }
}

pub fn cap(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let short = match key {
        KeyCode::Escape => "Esc",
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowDown => "↓",
        KeyCode::ArrowRight => "→",
        KeyCode::Period => ".",
        KeyCode::Comma => ",",
        KeyCode::Equal => "+",
        KeyCode::Minus => "-",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Backspace => "Bksp",
        KeyCode::Delete => "Del",
        KeyCode::ShiftRight => "R Shift",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    short.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(keymap: &Keymap, key_code: KeyCode, letter: &str, control: bool) -> Option<Intent> {
        let (logical_key, state) = (Key::Character(letter.into()), bevy::input::ButtonState::Pressed);
        let key = KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        keymap.meaning(Screen::Play, &key, Modifiers { control, shift: false })
    }

    #[test]
    fn game_keys_go_by_place_and_shortcuts_by_letter() {
        let keymap = Keymap::default();
        // On AZERTY, Z is where W would be.
        assert_eq!(
            meaning(&keymap, KeyCode::KeyW, "z", false),
            Some(Intent::Act(crate::pieces::Action::Forward))
        );
        assert_eq!(meaning(&keymap, KeyCode::KeyW, "z", true), Some(Intent::Undo));
        assert_eq!(meaning(&keymap, KeyCode::KeyS, "ы", true), Some(Intent::Save));
    }

    #[test]
    fn taking_another_bindings_key_swaps_the_two() {
        let restart = BINDINGS.iter().find(|binding| binding.name == "Restart").unwrap();
        let keymap = Keymap(Keymap::default().rebound(restart, KeyCode::KeyZ).into_iter().collect());
        let meanings = [KeyCode::KeyZ, KeyCode::KeyR].map(|key| meaning(&keymap, key, "", false));
        assert_eq!((meanings, keymap.0.len()), ([Some(Intent::Restart), Some(Intent::Rewind)], 2));
    }
}

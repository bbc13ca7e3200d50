//! What is printed on the player's keys, as far as it can be learnt.
//!
//! An X server tells the whole layout when asked. Anywhere else, a key is named as on QWERTY until it
//! has been pressed once.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::keyboard::Keyboard;
use crate::window::{
    platform::{Conventions, KeyboardLayout},
    state::FrameSet,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyLabels>();
    app.add_systems(Update, (learn_from_the_system, learn_from_presses).chain().in_set(FrameSet::Logic));
}

#[derive(Resource, Clone, Default)]
pub struct KeyLabels {
    /// For each key whose sign is known, what it types by itself.
    signs: HashMap<KeyCode, char>,
    pub(super) conventions: Conventions,
}

/// What a key types on QWERTY, if it is one that differs between layouts.
///
/// The digits are left out, since every layout prints them, if sometimes above another sign.
pub fn qwerty_sign(key: KeyCode) -> Option<char> {
    Some(match key {
        KeyCode::Minus => '-',
        KeyCode::Equal => '=',
        KeyCode::BracketLeft => '[',
        KeyCode::BracketRight => ']',
        KeyCode::Semicolon => ';',
        KeyCode::Quote => '\'',
        KeyCode::Backquote => '`',
        KeyCode::Backslash => '\\',
        KeyCode::Comma => ',',
        KeyCode::Period => '.',
        KeyCode::Slash => '/',
        _ => format!("{key:?}").strip_prefix("Key")?.parse::<char>().ok()?.to_ascii_lowercase(),
    })
}

impl KeyLabels {
    pub fn of_shortcut(&self, letter: char) -> String {
        format!("{}+{letter}", if self.conventions.has_command_key { "Cmd" } else { "Ctrl" })
    }

    pub fn of(&self, key: KeyCode) -> String {
        match self.signs.get(&key).copied().or(qwerty_sign(key)) {
            // It zooms in, and has a plus above.
            Some('=') => return "+".into(),
            // The capital of ß is two letters, which are not what its key shows.
            Some(sign) if sign.to_uppercase().len() > 1 => return sign.into(),
            Some(sign) => return sign.to_uppercase().collect(),
            None => {}
        }
        let name = format!("{key:?}");
        let short = match key {
            KeyCode::Escape => "Esc",
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::ArrowRight => "→",
            KeyCode::Backspace => "Bksp",
            KeyCode::Delete => "Del",
            KeyCode::PageDown => "PgDn",
            KeyCode::ShiftRight => "R Shift",
            _ => name.trim_start_matches("Digit"),
        };
        short.into()
    }

    fn learn(&mut self, input: &KeyboardInput) {
        let typed = match &input.logical_key {
            Key::Character(text) => text.chars().next(),
            Key::Dead(accent) => *accent,
            _ => None,
        };
        if let Some(sign) = typed.filter(|_| qwerty_sign(input.key_code).is_some()) {
            self.signs.insert(input.key_code, sign);
        }
    }
}

fn learn_from_presses(
    mut inputs: MessageReader<KeyboardInput>,
    keyboard: Res<Keyboard>,
    mut labels: ResMut<KeyLabels>,
    mut was_modified: Local<bool>,
) {
    let inputs: Vec<_> = inputs.read().collect();
    // With Shift or AltGr, a key types another sign than the one that it is known by.
    let is_modifier = |input: &&KeyboardInput| matches!(input.logical_key, Key::Shift | Key::AltGraph);
    let is_modified = keyboard.has_shift() || keyboard.is_any_down(&[KeyCode::AltRight]);
    let was_modified = std::mem::replace(&mut *was_modified, is_modified);
    if was_modified || is_modified || inputs.iter().any(is_modifier) {
        return;
    }
    for input in inputs.into_iter().filter(|input| input.state.is_pressed()) {
        labels.learn(input);
    }
}

fn learn_from_the_system(mut layouts: MessageReader<KeyboardLayout>, mut labels: ResMut<KeyLabels>) {
    for KeyboardLayout(signs) in layouts.read() {
        labels.signs.extend(signs.iter().copied());
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::Pressed;

    use super::*;
    use crate::window::input::keyboard::tests::input;

    #[test]
    fn a_key_is_named_as_on_qwerty_until_it_shows_itself_to_be_another() {
        let mut labels = KeyLabels::default();
        let keys = [KeyCode::KeyZ, KeyCode::Period, KeyCode::Minus, KeyCode::Equal, KeyCode::Digit1];
        assert_eq!(keys.map(|key| labels.of(key)), ["Z", ".", "-", "+", "1"]);
        for (key, sign) in keys.into_iter().zip(["w", ":", "ß", "=", "&"]) {
            labels.learn(&input(key, Key::Character(sign.into()), Pressed));
        }
        assert_eq!(keys.map(|key| labels.of(key)), ["W", ":", "ß", "+", "1"]);
    }
}

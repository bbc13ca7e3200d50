//! Which keys are down, on whatever layout and with whatever keys the player has swapped about.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::input::ModifierKeysState;

use crate::window::{platform::Conventions, state::FrameSet};

const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const CONTROL_KEYS: [KeyCode; 2] = [KeyCode::ControlLeft, KeyCode::ControlRight];
const COMMAND_KEYS: [KeyCode; 2] = [KeyCode::SuperLeft, KeyCode::SuperRight];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keyboard>().add_systems(Update, correct_egui.after(FrameSet::Input));
}

/// The keys that are down. It follows each event in turn, since one slow frame may hold a whole shortcut.
#[derive(Resource, Default)]
pub struct Keyboard {
    /// For each place that is held down, the key that it stood for when it was pressed. By its release
    /// it may stand for another: on some systems, Shift goes down and Caps Lock comes up.
    down: HashMap<KeyCode, KeyCode>,
    pub conventions: Conventions,
}

impl Keyboard {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(input) if input.state.is_pressed() => {
                self.down.entry(input.key_code).or_insert(key_of(input));
            }
            WindowEvent::KeyboardInput(input) => {
                let released = self.down.remove(&input.key_code);
                // A browser on a Mac never tells of a key that comes up while Cmd is down.
                if released.is_some_and(|key| COMMAND_KEYS.contains(&key)) {
                    self.down.retain(|_, key| SHIFT_KEYS.contains(key) || CONTROL_KEYS.contains(key));
                }
            }
            WindowEvent::KeyboardFocusLost(_) => self.down.clear(),
            _ => {}
        }
    }

    pub fn is_any_down(&self, keys: &[KeyCode]) -> bool {
        self.down.values().any(|key| keys.contains(key))
    }

    pub fn has_shift(&self) -> bool {
        self.is_any_down(&SHIFT_KEYS)
    }

    /// Whether a press of this key alone can give a control. One that makes shortcuts cannot, and neither can one
    /// that the system or the browser keeps.
    pub fn can_bind(&self, key: KeyCode) -> bool {
        !CONTROL_KEYS.contains(&key)
            && !COMMAND_KEYS.contains(&key)
            && !self.conventions.reserved_keys.contains(&key)
    }

    /// Whether Ctrl is down or, on a Mac, Cmd.
    pub fn has_shortcut_key(&self) -> bool {
        self.is_any_down(&CONTROL_KEYS)
            || (self.conventions.has_command_key && self.is_any_down(&COMMAND_KEYS))
    }
}

/// The key that a press stands for. A letter or sign goes by its place, so that W, A and D keep their
/// shape on any layout. A named key goes by its name, so that a Caps Lock which was made an Esc is one.
pub fn key_of(input: &KeyboardInput) -> KeyCode {
    use KeyCode as Code;
    match (&input.logical_key, input.key_code) {
        // With Num Lock off, these are named as arrows and the like.
        (_, place @ (Code::Numpad0 | Code::Numpad1 | Code::Numpad2 | Code::Numpad3 | Code::Numpad4)) => place,
        (_, place @ (Code::Numpad5 | Code::Numpad6 | Code::Numpad7 | Code::Numpad8 | Code::Numpad9)) => place,
        (_, place @ (Code::NumpadEnter | Code::NumpadDecimal)) => place,
        (Key::Shift, Code::ShiftRight) => Code::ShiftRight,
        (Key::Shift, _) => Code::ShiftLeft,
        (Key::Control, Code::ControlRight) => Code::ControlRight,
        (Key::Control, _) => Code::ControlLeft,
        (Key::Escape, _) => Code::Escape,
        (Key::CapsLock, _) => Code::CapsLock,
        (Key::Enter, _) => Code::Enter,
        (Key::Tab, _) => Code::Tab,
        (Key::Backspace, _) => Code::Backspace,
        (Key::Delete, _) => Code::Delete,
        (Key::Home, _) => Code::Home,
        (Key::End, _) => Code::End,
        (Key::PageUp, _) => Code::PageUp,
        (Key::PageDown, _) => Code::PageDown,
        (Key::ArrowLeft, _) => Code::ArrowLeft,
        (Key::ArrowRight, _) => Code::ArrowRight,
        (Key::ArrowUp, _) => Code::ArrowUp,
        (Key::ArrowDown, _) => Code::ArrowDown,
        (_, place) => place,
    }
}

/// bevy_egui goes by the name that a key has on release, so its Shift would stick in a text field.
fn correct_egui(keyboard: Res<Keyboard>, mut modifiers: If<ResMut<ModifierKeysState>>) {
    modifiers.shift = keyboard.has_shift();
    modifiers.ctrl = keyboard.is_any_down(&CONTROL_KEYS);
}

#[cfg(test)]
pub mod tests {
    use bevy::input::ButtonState::{self, *};

    use super::*;

    pub fn input(key_code: KeyCode, logical_key: Key, state: ButtonState) -> KeyboardInput {
        KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: Entity::PLACEHOLDER }
    }

    #[test]
    fn a_named_key_goes_by_its_name_wherever_it_is() {
        for (place, name, key) in [
            (KeyCode::CapsLock, Key::Escape, KeyCode::Escape),
            (KeyCode::Escape, Key::CapsLock, KeyCode::CapsLock),
            (KeyCode::CapsLock, Key::Backspace, KeyCode::Backspace),
            (KeyCode::Numpad2, Key::ArrowDown, KeyCode::Numpad2),
            (KeyCode::KeyW, Key::Character("z".into()), KeyCode::KeyW),
        ] {
            assert_eq!(key_of(&input(place, name, Pressed)), key);
        }
    }

    #[test]
    fn a_modifier_comes_up_under_any_name_and_only_when_both_have() {
        let mut keyboard = Keyboard::default();
        let events = [
            (KeyCode::ShiftLeft, Key::Shift, Pressed),
            (KeyCode::ShiftRight, Key::Shift, Pressed),
            (KeyCode::ShiftRight, Key::Shift, Released),
            (KeyCode::ShiftLeft, Key::CapsLock, Released),
        ];
        let shifts = events.map(|(place, name, state)| {
            keyboard.follow(&WindowEvent::KeyboardInput(input(place, name, state)));
            keyboard.has_shift()
        });
        assert_eq!(shifts, [true, true, true, false]);
    }
}

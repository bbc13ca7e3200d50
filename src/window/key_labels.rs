//! What is printed on the player's keys, as far as it can be learnt.
//!
//! An X server tells the whole layout when asked. Anywhere else, a key is named as on QWERTY until it
//! has been pressed once.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
    window::WindowFocused,
};

use super::{
    Frame,
    errand::{Alarm, Errand},
    keyboard::Keyboard,
};

/// The rows of a QWERTY keyboard: the first key's number under X11, the keys' places, and their signs.
const ROWS: [(u8, &[KeyCode], &str); 4] = {
    use KeyCode::*;
    [
        (20, &[Minus, Equal], "-="),
        (
            24,
            &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight],
            "qwertyuiop[]",
        ),
        (
            38,
            &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backquote],
            "asdfghjkl;'`",
        ),
        (51, &[Backslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "\\zxcvbnm,./"),
    ]
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyLabels>();
    app.add_systems(Update, (ask_the_system, learn_from_presses).chain().after(Frame::Input));
}

/// For each key whose sign is known, what it types by itself.
#[derive(Resource, Default)]
pub struct KeyLabels(HashMap<KeyCode, char>);

/// Each key that differs between layouts, with its number under X11 and its sign on QWERTY.
///
/// The digits are left out, since every layout prints them, if sometimes above another sign.
fn typing_keys() -> impl Iterator<Item = (u8, KeyCode, char)> {
    let keys = |(first, places, signs): (u8, &'static [KeyCode], &'static str)| {
        (first..).zip(places).zip(signs.chars()).map(|((number, &place), sign)| (number, place, sign))
    };
    ROWS.into_iter().flat_map(keys)
}

pub fn qwerty_sign(key: KeyCode) -> Option<char> {
    typing_keys().find(|&(_, place, _)| place == key).map(|(.., sign)| sign)
}

impl KeyLabels {
    pub fn of(&self, key: KeyCode) -> String {
        match self.0.get(&key).copied().or(qwerty_sign(key)) {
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
            self.0.insert(input.key_code, sign);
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
    if !std::mem::replace(&mut *was_modified, is_modified) && !is_modified && !inputs.iter().any(is_modifier)
    {
        inputs.into_iter().filter(|input| input.state.is_pressed()).for_each(|input| labels.learn(input));
    }
}

/// Asks again whenever the window is given the keyboard, since the layout may have changed meanwhile.
fn ask_the_system(
    mut focusings: MessageReader<WindowFocused>,
    alarm: Res<Alarm>,
    mut question: Local<Option<Errand<Vec<(KeyCode, char)>>>>,
    mut labels: ResMut<KeyLabels>,
) {
    if focusings.read().filter(|focus| focus.focused).count() > 0 || question.is_none() {
        *question = Some(alarm.send(|_, found| system_layout().into_iter().for_each(found)));
    }
    if let Some(layout) = question.as_ref().and_then(Errand::take) {
        labels.0.extend(layout);
        debug!("the key in the place of Z is labelled {}", labels.of(KeyCode::KeyZ));
    }
}

/// Most Wayland desktops run an X server too, which has the same layout.
#[cfg(target_os = "linux")]
fn system_layout() -> Option<Vec<(KeyCode, char)>> {
    use x11rb::protocol::xproto::ConnectionExt;

    let (connection, _screen) = x11rb::connect(None).ok()?;
    let sign = |(number, place, _)| {
        let symbols = connection.get_keyboard_mapping(number, 1).ok()?.reply().ok()?.keysyms;
        Some((place, xkeysym::Keysym::new(*symbols.first()?).key_char()?))
    };
    Some(typing_keys().filter_map(sign).collect())
}

#[cfg(not(target_os = "linux"))]
fn system_layout() -> Option<Vec<(KeyCode, char)>> {
    None
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::Pressed;

    use super::*;
    use crate::window::keyboard::tests::input;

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

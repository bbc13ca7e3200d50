//! Asking an X server what each key types. Most Wayland desktops run one too, with the same layout.

use bevy::{prelude::*, window::WindowFocused};
use x11rb::protocol::xproto::ConnectionExt;

use crate::window::platform::{BackgroundTask, KeyboardLayout, Waker};

/// The runs of keys that differ between layouts, each with the number that X11 gives its first key.
const RUNS: [(u8, &[KeyCode]); 4] = {
    use KeyCode::*;
    [
        (20, &[Minus, Equal]),
        (24, &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight]),
        (38, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backquote]),
        (51, &[Backslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
    ]
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_the_layout);
}

/// Asks at the start, and again whenever the window gains the keyboard, since the layout may have changed.
fn ask_for_the_layout(
    mut focus_changes: MessageReader<WindowFocused>,
    waker: Res<Waker>,
    mut query: Local<Option<BackgroundTask<Option<KeyboardLayout>>>>,
    mut layouts: MessageWriter<KeyboardLayout>,
) {
    if focus_changes.read().filter(|change| change.focused).count() > 0 || query.is_none() {
        *query = Some(BackgroundTask::spawn(&waker, |_| read_layout()));
    }
    if let Some(layout) = query.as_ref().and_then(BackgroundTask::take_result).flatten() {
        layouts.write(layout);
    }
}

fn read_layout() -> Option<KeyboardLayout> {
    let (connection, _screen) = x11rb::connect(None).ok()?;
    let sign_of = |(number, &key): (u8, &KeyCode)| {
        let symbols = connection.get_keyboard_mapping(number, 1).ok()?.reply().ok()?.keysyms;
        Some((key, xkeysym::Keysym::new(*symbols.first()?).key_char()?))
    };
    let numbered_keys = RUNS.into_iter().flat_map(|(first, keys)| (first..).zip(keys));
    Some(KeyboardLayout(numbered_keys.filter_map(sign_of).collect()))
}

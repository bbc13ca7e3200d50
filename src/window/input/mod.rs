//! Keys and gamepad buttons, turned into the current screen's actions.
//!
//! A key is looked up in the [`Keymap`] and triggers a [`Control`]. Each screen has an enum of its own
//! actions, whose [`ScreenAction::CONTROLS`] says what each control means there.

mod action;
mod bindings;
mod control;
mod device;
mod dispatch;
mod gamepad;
mod held;
mod key_labels;
mod keyboard;
mod keymap;

pub use action::{AddActions, ScreenAction};
use bevy::prelude::*;
pub use bindings::{BINDINGS, Binding};
pub use control::Control;
pub use device::InputDevice;
pub use dispatch::{AwaitingKeyBinding, AwaitingText, KeyCaptured, MouseEvent, TouchEvent};
pub use held::HeldControls;
pub use key_labels::KeyLabels;
pub use keyboard::Keyboard;
#[cfg(test)]
pub use keyboard::tests::input as key_event;
pub use keymap::Keymap;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        keyboard::plugin,
        key_labels::plugin,
        keymap::plugin,
        device::plugin,
        dispatch::plugin,
        gamepad::plugin,
    ));
}

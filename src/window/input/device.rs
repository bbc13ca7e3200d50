//! Which kind of device the player is using, so that the words and the controls on screen can fit it.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::{BINDINGS, Control, KeyLabels, Keymap};
use crate::window::platform::Conventions;

pub(super) fn plugin(app: &mut App) {
    let is_touch = Conventions::default().is_a_touch_screen;
    app.insert_resource(if is_touch { InputDevice::Touch } else { InputDevice::KeysAndMouse });
}

/// The device that the player used last.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum InputDevice {
    #[default]
    KeysAndMouse,
    Touch,
    Gamepad,
}

impl InputDevice {
    /// Returns the device that this event shows to be in use.
    ///
    /// A finger counts once it has lifted, since the controls must not grow while it is on one.
    pub(super) fn of(event: &WindowEvent) -> Option<Self> {
        match event {
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => Some(Self::KeysAndMouse),
            WindowEvent::MouseButtonInput(button) if !button.state.is_pressed() => Some(Self::KeysAndMouse),
            WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Ended => Some(Self::Touch),
            _ => None,
        }
    }

    /// Returns what is printed on its key or button for a control. That is empty if it has none.
    pub fn key_name(self, control: Control, keymap: &Keymap, labels: &KeyLabels) -> String {
        match self {
            Self::KeysAndMouse => keymap.key_name(control, labels),
            Self::Touch => String::new(),
            Self::Gamepad => {
                let binding = BINDINGS.iter().find(|binding| binding.control == control);
                binding.and_then(|binding| binding.button).map_or("", button_name).into()
            }
        }
    }

    /// The verb for acting on something that is on screen, as it begins a sentence.
    pub fn click(self) -> &'static str {
        match self {
            Self::KeysAndMouse => "Click",
            Self::Touch => "Tap",
            Self::Gamepad => "Choose",
        }
    }

    /// The verb for looking closer at something, as it begins a sentence.
    pub fn point_at(self) -> &'static str {
        if self == Self::Touch { "Tap" } else { "Point at" }
    }

    /// Says how to choose from a list.
    pub fn how_to_choose(self) -> &'static str {
        match self {
            Self::KeysAndMouse => "Click, or use the arrow keys.",
            Self::Touch => "Tap to choose.",
            Self::Gamepad => "Choose with the stick or the pad.",
        }
    }
}

/// The buttons are named as on an Xbox pad.
fn button_name(button: GamepadButton) -> &'static str {
    match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        GamepadButton::LeftThumb => "L3",
        GamepadButton::RightThumb => "R3",
        GamepadButton::Start => "Start",
        GamepadButton::Select => "Select",
        GamepadButton::DPadLeft => "←",
        GamepadButton::DPadUp => "↑",
        GamepadButton::DPadDown => "↓",
        GamepadButton::DPadRight => "→",
        _ => "",
    }
}

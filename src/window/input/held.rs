//! What is being held down, for actions that last as long as their key does.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Keymap, ScreenAction, bindings::bindings_on, gamepad::is_down, keyboard::Keyboard};
use crate::window::state::Screen;

#[derive(SystemParam)]
pub struct HeldControls<'w, 's> {
    screen: Res<'w, State<Screen>>,
    keymap: Res<'w, Keymap>,
    keyboard: Res<'w, Keyboard>,
    pads: Query<'w, 's, &'static Gamepad>,
}

impl HeldControls<'_, '_> {
    /// The actions whose keys are down, on the keyboard or on any gamepad.
    pub fn actions<A: ScreenAction>(&self) -> impl Iterator<Item = A> {
        let held = bindings_on(**self.screen).filter(|binding| {
            self.keyboard.is_any_down(self.keymap.keys(binding))
                || binding.button.is_some_and(|button| self.is_button_down(button))
        });
        held.filter_map(|binding| A::for_control(binding.control))
    }

    pub fn is_button_down(&self, button: GamepadButton) -> bool {
        self.pads.iter().any(|pad| is_down(pad, button))
    }
}

//! What the machine's owner expects of its keys and its screen.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conventions {
    /// Whether shortcuts are made with Cmd, as on a Mac, and not with Ctrl.
    pub has_command_key: bool,
    /// The keys that never reach the game, because the browser has its own use for them.
    pub reserved_keys: &'static [KeyCode],
    /// A page on an iPhone cannot fill the screen, and neither can one in a frame that forbids it.
    pub has_full_screen: bool,
    /// Whether the machine is worked mainly with fingers.
    pub is_a_touch_screen: bool,
}

/// The default is this machine's.
impl Default for Conventions {
    fn default() -> Self {
        std::cfg_select! {
            target_family = "wasm" => { super::browser::conventions() }
            _ => {
                let has_command_key = cfg!(target_os = "macos");
                Self { has_command_key, reserved_keys: &[], has_full_screen: true, is_a_touch_screen: false }
            }
        }
    }
}

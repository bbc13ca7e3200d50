//! The player's preferences.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::input::keyboard::KeyCode;
use serde::{Deserialize, Serialize};

use super::Format;

/// The numbers are places in the settings screen's lists, and one past a list's end counts as its last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub volume: usize,
    pub speed: usize,
    pub scale: usize,
    pub full_screen: bool,
    pub reduced_motion: bool,
    /// The keys chosen instead of the usual ones, by their bindings' names.
    pub keys: BTreeMap<String, KeyCode>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            volume: 3,
            speed: 0,
            scale: 0,
            full_screen: false,
            reduced_motion: false,
            keys: BTreeMap::new(),
        }
    }
}

impl Format for Settings {
    const VERSION: u32 = 1;
    const NAME: &str = "settings";
}

impl Settings {
    pub fn file() -> PathBuf {
        super::folder(directories::ProjectDirs::config_dir).join("settings.ron")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_format_opens_whole() {
        let keys = [("Restart".into(), KeyCode::KeyT)].into();
        let expected = Settings {
            version: 1,
            volume: 3,
            speed: 2,
            scale: 1,
            full_screen: true,
            reduced_motion: true,
            keys,
        };
        assert_eq!(ron::from_str(include_str!("../../tests/fixtures/settings-v1.ron")), Ok(expected));
    }
}

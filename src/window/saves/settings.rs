//! The player's preferences.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::window::platform::{Format, Stored};

/// The numbers are places in the settings screen's lists, and one past a list's end counts as its last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub volume: usize,
    pub music: usize,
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
            music: 3,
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

    fn merge(&mut self, before: &Self, after: &Self) {
        // Naming every field makes a new one a compile error here.
        let Self { version: _, volume, music, speed, scale, full_screen, reduced_motion, keys } = self;
        take_if_changed(volume, before.volume, after.volume);
        take_if_changed(music, before.music, after.music);
        take_if_changed(speed, before.speed, after.speed);
        take_if_changed(scale, before.scale, after.scale);
        take_if_changed(full_screen, before.full_screen, after.full_screen);
        take_if_changed(reduced_motion, before.reduced_motion, after.reduced_motion);
        keys.retain(|name, _| after.keys.contains_key(name) || !before.keys.contains_key(name));
        for (name, key) in after.keys.iter().filter(|&(name, key)| before.keys.get(name) != Some(key)) {
            keys.insert(name.clone(), *key);
        }
    }
}

fn take_if_changed<T: PartialEq>(stored: &mut T, before: T, after: T) {
    if before != after {
        *stored = after;
    }
}

/// A run condition: the player lets things move just for the look of it.
pub fn has_full_motion(settings: Res<Stored<Settings>>) -> bool {
    !settings.reduced_motion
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
            music: 3,
            speed: 2,
            scale: 1,
            full_screen: true,
            reduced_motion: true,
            keys,
        };
        assert_eq!(ron::from_str(include_str!("../../../tests/fixtures/settings-v1.ron")), Ok(expected));
    }
}

//! Things to tell the player that belong to no one screen. `ui/notices.rs` draws them.

use std::fmt::Display;

use bevy::prelude::*;

use crate::board::tale::capitalised;

/// A notice stays until the player has pressed this many keys or buttons, and one more.
const PRESSES_TO_READ: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().init_resource::<LevelErrors>();
}

/// Short messages, such as "Saved", that float over the screen for a while.
#[derive(Resource, Default)]
pub struct Notices {
    pub lines: Vec<String>,
    presses_since: u32,
}

impl Notices {
    /// Adds a line. It replaces those that the player has already had time to see.
    pub fn tell(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.lines.retain(|old| *old != line && self.presses_since == 0);
        self.lines.push(line);
        self.presses_since = 0;
    }

    pub fn count_a_press(&mut self) {
        self.presses_since += 1;
        if self.presses_since > PRESSES_TO_READ {
            self.clear();
        }
    }

    /// Tells of an error. Of a report on a level, it tells only the first mistake and its place.
    pub fn complain(&mut self, error: impl Display) {
        self.tell(capitalised(format!("{error:#}").lines().take(2).collect()));
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

/// Why the level that should be on show cannot be, in the words of `hollow check`.
#[derive(Resource, Default)]
pub struct LevelErrors(pub Option<String>);

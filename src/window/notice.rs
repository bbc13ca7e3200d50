//! Things to tell the player that belong to no one screen. `panels` draws them.

use bevy::prelude::*;

use super::intent::Intent;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().init_resource::<Trouble>().add_observer(dismiss);
}

/// They stay until the player next does something, and a little longer.
#[derive(Resource, Default)]
pub struct Notices {
    pub lines: Vec<String>,
    deeds_since: u32,
}

impl Notices {
    pub fn tell(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.lines.retain(|old| *old != line && self.deeds_since == 0);
        self.lines.push(line);
        self.deeds_since = 0;
    }
}

/// Why the level that should be on show cannot be, in the words of `check`.
#[derive(Resource, Default)]
pub struct Trouble(pub Option<String>);

fn dismiss(intent: On<Intent>, mut notices: ResMut<Notices>) {
    if !matches!(*intent, Intent::Point(_) | Intent::Pan(_) | Intent::Release | Intent::Pick(_)) {
        notices.deeds_since += 1;
    }
    if notices.deeds_since > 2 {
        *notices = default();
    }
}

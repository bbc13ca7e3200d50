//! Saucer Shoot in the window: from its lobby to a mission, the ships' controls, and the panels around the
//! field.

mod actions;
mod game_over;
mod panels;
mod pointers;
mod scores;
mod setup;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub use setup::RaidRequest;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        setup::plugin,
        actions::plugin,
        pointers::plugin,
        panels::plugin,
        game_over::plugin,
        scores::plugin,
    ));
}

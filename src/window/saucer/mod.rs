//! Saucer Shoot in the window: from the lobby to a mission, its controls, and what is on show.

mod controls;
mod outing;
mod showing;

use bevy::prelude::*;
pub use controls::Sights;
pub use outing::Outing;
pub use showing::{Showing, SkyNews};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((outing::plugin, showing::plugin, controls::plugin));
}

//! One folder for each screen, with its state, actions, systems and panels. No screen imports another.

pub mod descent;
pub mod duel;
pub mod editor;
mod lobby;
pub mod menu;
pub mod play;
mod replay;
pub mod saucer;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        menu::plugin,
        settings::plugin,
        play::plugin,
        descent::plugin,
        lobby::plugin,
        duel::plugin,
        replay::plugin,
        saucer::plugin,
        editor::plugin,
    ));
}

//! The statuses that an actor has, and their wearing off.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Arms, CurrentLevel, Progress};
use crate::pieces::Status;

/// They are listed from the oldest. An actor that has none does not have this.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub struct Statuses(pub Vec<Affliction>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Affliction {
    pub status: Status,
    /// The turn on which it was given.
    pub given_on: u32,
    /// The last turn on which it holds.
    pub until: u32,
}

pub(super) fn wear_off(
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    mut actors: Query<(Entity, &mut Statuses, &mut Arms)>,
    mut commands: Commands,
) {
    let turn = progress.turn + 1;
    for (actor, mut statuses, mut arms) in &mut actors {
        for spent in statuses.extract_if(.., |affliction| affliction.until <= turn) {
            arms.add_status(spent.status, -1, &level.pieces);
        }
        if statuses.is_empty() {
            commands.entity(actor).try_remove::<Statuses>();
        }
    }
}

//! What the rules tell. It is one message, so that listeners hear everything in order.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Outcome, Who};
use crate::{
    grid::Cell,
    pieces::{Action, Effect, Hazard, Placement, Tile, Walker},
};

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// A game was begun or restored: nothing heard earlier still holds.
    Began,
    Placed(Placement),
    /// A piece brought this hazard on, and not the player.
    Unleashed(Placement),
    /// An explorer took an action, and `walker` is how it stands afterwards.
    Acted {
        who: Who,
        effect: Effect,
        walker: Walker,
    },
    Hit(Hit),
    Gone {
        who: Who,
        cell: Cell,
        fate: Fate,
    },
    TurnEnded {
        turn: u32,
        outcome: Option<Outcome>,
    },
    /// A hero took this hazard off the floor, and got that much health back by it.
    Found {
        who: Who,
        placement: Placement,
        healed: i32,
    },
    /// An explorer was told what to do on the coming turn.
    Ordered(Action),
}

/// Writes the news, unless the world has no place for it because no one is listening.
///
/// A turn of a crowded level has millions of hits, which a search must not have to keep.
#[derive(SystemParam)]
pub(super) struct NewsWriter<'w>(Option<ResMut<'w, Messages<News>>>);

impl NewsWriter<'_> {
    pub fn write(&mut self, news: News) {
        if let Some(messages) = &mut self.0 {
            messages.write(news);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub target: Who,
    pub by: Cause,
    /// This is the full blow, even if the target had less health left. It is 0 if the hit does something else.
    pub damage: i32,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Blow(Who),
    Hazard(Hazard),
}

/// Why an actor left the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Saved,
    Killed(Cause),
    /// The actor stepped into water, or off the map.
    Perished(Tile),
    /// The actor was a monster that reached the west edge.
    WanderedOff,
}

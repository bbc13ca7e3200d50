//! What the rules tell. It is one message, so that listeners hear everything in order.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Outcome, Who, reactions::UnheardNews};
use crate::{
    grid::Cell,
    pieces::{Action, Catalogue, Effect, Hazard, Kind, PieceName, Placement, Relic, Status, Tile, Walker},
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
    /// An actor took this hazard off the floor.
    Found {
        who: Who,
        placement: Placement,
    },
    /// An explorer was told what to do on the coming turn.
    Ordered(Action),
    /// An effect did this to an actor, who is now on that cell.
    Befell {
        who: Who,
        cell: Cell,
        change: Change,
    },
    /// A relic's reaction has changed something, on or near that cell.
    RelicActed {
        relic: Relic,
        cell: Cell,
    },
}

impl News {
    /// Returns where it happened, if it happened anywhere.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Began | Self::TurnEnded { .. } | Self::Ordered(_) => None,
            Self::Placed(placement) | Self::Unleashed(placement) | Self::Found { placement, .. } => {
                Some(placement.cell)
            }
            Self::Acted { walker, .. } => Some(walker.cell),
            Self::Hit(Hit { cell, .. })
            | Self::Gone { cell, .. }
            | Self::Befell { cell, .. }
            | Self::RelicActed { cell, .. } => Some(cell),
        }
    }
}

/// What can befall an actor, short of a hit or leaving the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Healed(i32),
    /// It was moved here from that cell.
    Moved(Cell),
    Summoned,
    Afflicted(Status),
    /// It was of this kind before.
    Became(Kind),
    /// Heat made it step here. This is told only in a game that has a trigger for news.
    Swerved,
    /// It has begun a fight with its own side.
    Brawled,
}

/// Writes the news, unless the world has no place for it because no one is listening.
///
/// A turn of a crowded level has millions of hits, which a search must not have to keep.
#[derive(SystemParam)]
pub(super) struct NewsWriter<'w> {
    messages: Option<ResMut<'w, Messages<News>>>,
    unheard: Option<ResMut<'w, UnheardNews>>,
}

impl NewsWriter<'_> {
    pub fn write(&mut self, news: News) {
        if let Some(messages) = &mut self.messages {
            messages.write(news);
        }
        if let Some(unheard) = &mut self.unheard {
            unheard.add(news);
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
    /// This actor's reaction, and no blow of its.
    Reaction(Who),
    Relic(Relic),
    Status(Status),
}

impl Cause {
    pub fn name(self, pieces: &Catalogue) -> &PieceName {
        match self {
            Self::Blow(who) | Self::Reaction(who) => &pieces[who.kind].name,
            Self::Hazard(hazard) => &pieces[hazard].name,
            Self::Relic(relic) => &pieces[relic].name,
            Self::Status(status) => &pieces[status].name,
        }
    }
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

//! What an actor is made of.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Meter,
    rules::{Explore, March, Sweep, Wary},
};
use crate::{
    grid::Cell,
    level::Role,
    pieces::{Action, Dice, Gait, Kind, Map, Side, Walker},
};

/// An actor's identity. Ids count from 0 in the order of creation, so a higher one is newer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub id: u32,
    pub kind: Kind,
}

impl Who {
    pub fn side(self) -> Side {
        self.kind.side()
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: i32,
    pub full: i32,
}

impl Health {
    pub(super) fn lose(&mut self, damage: i32) {
        self.now = (self.now - damage).max(0);
    }

    pub fn is_spent(self) -> bool {
        self.now == 0
    }
}

/// How hard an actor strikes, and how much of each blow it is spared.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub strength: i32,
    pub armour: i32,
}

impl Arms {
    pub(super) fn blow_on(self, target: Self) -> i32 {
        (self.strength - target.armour).max(0)
    }
}

/// What an actor's gait has chosen for this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
    Stay,
    To(Cell),
    Act(Action),
    OffTheBoard,
}

/// An actor's components as one plain value, for a snapshot to hold.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actor {
    pub who: Who,
    pub cell: Cell,
    pub health: Health,
    pub arms: Arms,
    pub gait: SavedGait,
}

/// A copy of an actor's gait component, with whatever that gait remembers.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum SavedGait {
    March(March),
    Wary(Wary),
    Sweep(Sweep),
    Explore(Explore),
}

impl Actor {
    /// Makes a new actor. Its cell and strength are rolled on the dice that it then keeps.
    pub fn appear(id: u32, role: &Role, map: &Map, mut dice: Dice, meter: &mut Meter) -> Self {
        let Role { kind, stats, area, heading } = role;
        let cell = loop {
            meter.add(1);
            let cell = dice.cell_in(*area);
            if map[cell].is_open_to(kind.side()) {
                break cell;
            }
        };
        Self {
            who: Who { id, kind: *kind },
            cell,
            health: Health { now: stats.health, full: stats.health },
            arms: Arms { strength: dice.between(stats.strength.clone()), armour: stats.armour },
            gait: match stats.gait {
                Gait::March => SavedGait::March(March(dice)),
                Gait::Wary => SavedGait::Wary(Wary),
                Gait::Explore => SavedGait::Explore(Explore::new(Walker::new(cell, *heading))),
                Gait::Sweep => SavedGait::Sweep(Sweep::default()),
            },
        }
    }

    pub fn spawn(self, commands: &mut Commands) -> Entity {
        let body = (self.who, self.cell, self.health, self.arms, Step::Stay);
        match self.gait {
            SavedGait::March(gait) => commands.spawn((body, gait)).id(),
            SavedGait::Wary(gait) => commands.spawn((body, gait)).id(),
            SavedGait::Explore(gait) => commands.spawn((body, gait)).id(),
            SavedGait::Sweep(gait) => commands.spawn((body, gait)).id(),
        }
    }

    pub fn of(entity: EntityRef) -> Option<Self> {
        let gait = (entity.get().cloned().map(SavedGait::March))
            .or_else(|| entity.get().cloned().map(SavedGait::Wary))
            .or_else(|| entity.get().cloned().map(SavedGait::Sweep))
            .or_else(|| entity.get().cloned().map(SavedGait::Explore))?;
        let (&who, &cell, &health, &arms) = entity.get_components::<(&Who, &Cell, &Health, &Arms)>().ok()?;
        Some(Self { who, cell, health, arms, gait })
    }
}

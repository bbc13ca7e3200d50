//! What the original did not have: saucers' bolts, the pick-ups that they drop, and hazards in the sky.
//!
//! Like a saucer, each is its start and its course.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::things::age;
use crate::{
    grid::{Area, Cell},
    level::raid::Loot,
    pieces::craft,
};

const BOLT_PACE: i32 = 2;
const PICKUP_PACE: i32 = 2;
const HAZARD_PACE: i32 = 6;

fn cell((x, y): (i8, i8)) -> Cell {
    Cell::new(x.into(), y.into())
}

/// Returns a smooth position for something that flies straight west.
fn drifted(from: (i8, i8), since: u32, pace: i32, time: f64) -> Vec2 {
    let age = (time - f64::from(since)).clamp(0.0, 1e6) as f32;
    vec2(f32::from(from.0) + 0.5 - age / pace as f32, from.1.into())
}

/// A saucer's shot. It flies through the cell where a ship was when it was fired.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub id: u32,
    pub(super) since: u32,
    pub(super) from: (i8, i8),
    pub(super) toward: (i8, i8),
}

impl Bolt {
    pub fn cell(self, tick: u32) -> Cell {
        let columns = (age(self.since, tick) / BOLT_PACE).min(1_000);
        let (west, down) = self.slope();
        cell(self.from) + Cell::new(-columns, (2 * columns * down + west).div_euclid(2 * west))
    }

    pub fn hull(self, tick: u32) -> Area {
        self.cell(tick).around(0)
    }

    pub fn point(self, time: f64) -> Vec2 {
        let (west, down) = self.slope();
        let level = drifted(self.from, self.since, BOLT_PACE, time);
        level + Vec2::Y * (f32::from(self.from.0) + 0.5 - level.x) * down as f32 / west as f32
    }

    fn slope(self) -> (i32, i32) {
        let way = cell(self.toward) - cell(self.from);
        ((-way.x).max(1), way.y)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub id: u32,
    pub loot: Loot,
    pub(super) since: u32,
    pub(super) from: (i8, i8),
}

impl Pickup {
    pub fn cell(self, tick: u32) -> Cell {
        cell(self.from) - Cell::new(age(self.since, tick) / PICKUP_PACE, 0)
    }

    pub fn hull(self, tick: u32) -> Area {
        self.cell(tick).around(1)
    }

    pub fn point(self, time: f64) -> Vec2 {
        drifted(self.from, self.since, PICKUP_PACE, time)
    }
}

/// A hazard that a ship can hold, and place in the sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkyCard {
    Fireball,
    ArrowWall,
}

impl SkyCard {
    /// Returns the cells that it covers when its middle is there.
    pub fn reach(self, at: Cell) -> Area {
        match self {
            Self::Fireball => craft::covered(at, 9, 5),
            Self::ArrowWall => {
                Area::between(Cell::new(at.x, craft::FIELD.min.y), Cell::new(at.x + 1, craft::FIELD.max.y))
            }
        }
    }

    /// Returns the columns that it drifts before it is spent. A Fireball drifts off the field.
    pub fn range(self) -> i32 {
        match self {
            Self::Fireball => craft::FIELD.max.x + 6,
            Self::ArrowWall => 30,
        }
    }

    /// It deals a saucer 1 damage each time that this many ticks have passed.
    fn ticks_a_wound(self) -> i32 {
        match self {
            Self::Fireball => 6,
            Self::ArrowWall => 10,
        }
    }
}

/// A card that has been placed. It drifts toward the ships, and spares no one.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkyHazard {
    pub id: u32,
    pub card: SkyCard,
    pub(super) since: u32,
    pub(super) from: (i8, i8),
}

impl SkyHazard {
    /// It is only a mark for this many ticks.
    const WARNING: i32 = 12;

    pub fn cell(self, tick: u32) -> Cell {
        cell(self.from) - Cell::new(age(self.since, tick) / HAZARD_PACE, 0)
    }

    pub fn is_spent(self, tick: u32) -> bool {
        age(self.since, tick) / HAZARD_PACE >= self.card.range()
    }

    /// Returns the cells that it harms, once it does.
    pub fn reach(self, tick: u32) -> Option<Area> {
        (age(self.since, tick) >= Self::WARNING && !self.is_spent(tick))
            .then(|| self.card.reach(self.cell(tick)))
    }

    /// Returns the cells in which it wounds a saucer on this very tick.
    pub(super) fn wounds(self, tick: u32) -> Option<Area> {
        self.reach(tick).filter(|_| (age(self.since, tick) - Self::WARNING) % self.card.ticks_a_wound() == 0)
    }

    pub fn point(self, time: f64) -> Vec2 {
        drifted(self.from, self.since, HAZARD_PACE, time)
    }
}

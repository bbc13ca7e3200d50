//! What flies. A saucer or a bullet is its start and its course, so it crosses the network once.
//!
//! Positions are worked out so that no values from a host, however absurd, can overflow.

use std::num::NonZeroU8;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    grid::{Area, Cell},
    pieces::craft::{self, SAUCER_ROWS},
};

/// A swaying saucer takes this many ticks to a row.
const SWAY_PACE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

/// All that a pilot can say in one tick. The rules decide what comes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub steer: Steer,
    /// The column and row to fire at.
    pub fire: Option<(i16, i16)>,
    pub nuke: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Steer {
    Up = -1,
    #[default]
    Hold = 0,
    Down = 1,
}

impl Controls {
    /// Firing at this cell shoots straight ahead, since it is never east of a ship.
    pub const STRAIGHT_AHEAD: Option<(i16, i16)> = Some((-1, 0));

    pub fn at(cell: Cell) -> Option<(i16, i16)> {
        let narrow = |number: i32| number.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Some((narrow(cell.x), narrow(cell.y)))
    }

    /// Merges two sets of controls into one tick's, so that no shot or nuke is lost.
    pub fn then(self, later: Self) -> Self {
        let steer = if later.steer == Steer::Hold { self.steer } else { later.steer };
        Self { steer, fire: self.fire.or(later.fire), nuke: self.nuke || later.nuke }
    }
}

impl Steer {
    pub fn toward(row: i32, from: i32) -> Self {
        [Self::Up, Self::Hold, Self::Down][(row.cmp(&from) as i8 + 1) as usize]
    }
}

/// How far the game has got. One entity holds it, so that it is replicated with what flies.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub tick: u32,
    pub score: u32,
    /// A saucer has touched a ship.
    pub over: bool,
    pub(super) next_id: u32,
}

impl Tally {
    pub(super) fn new_id(&mut self) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub seat: Seat,
    pub(super) x: i8,
    pub(super) y: i8,
    pub nukes: u8,
    /// The first tick on which the ship may move again.
    pub(super) may_move: u32,
    /// The first tick on which the ship may fire again.
    pub may_fire: u32,
}

impl Ship {
    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    /// Returns the cell where the ship's bullets start.
    pub fn nose(self) -> Cell {
        Cell::new(self.hull().max.x, self.y.into())
    }

    pub fn hull(self) -> Area {
        craft::ship(self.cell())
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saucer {
    pub id: u32,
    pub(super) wave: u16,
    pub(super) since: u32,
    pub(super) from: (i16, i16),
    pub pace: NonZeroU8,
    pub sway: u8,
}

impl Saucer {
    pub fn cell(self, tick: u32) -> Cell {
        let age = age(self.since, tick);
        Cell::new(self.start().x - age / i32::from(self.pace.get()), self.row(age / SWAY_PACE))
    }

    pub fn hull(self, tick: u32) -> Area {
        craft::saucer(self.cell(tick))
    }

    /// Returns a smooth position for drawing, which is within half a cell of [`Self::cell`].
    pub fn point(self, time: f64) -> Vec2 {
        let age = (time - f64::from(self.since)).clamp(0.0, 1e6) as f32;
        let beats = (age / SWAY_PACE as f32 - 0.5).max(0.0);
        let [row, next] = [0, 1].map(|later| self.row(beats as i32 + later) as f32);
        vec2(self.start().x as f32 + 0.5 - age / f32::from(self.pace.get()), row.lerp(next, beats.fract()))
    }

    fn start(self) -> Cell {
        let (x, y) = self.from;
        Cell::new(x.into(), y.into())
    }

    fn row(self, beat: i32) -> i32 {
        let sway = i32::from(self.sway);
        let offset = ((beat + 3 * sway) % (4 * sway).max(1) - 2 * sway).abs() - sway;
        (self.start().y + offset).clamp(*SAUCER_ROWS.start(), *SAUCER_ROWS.end())
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    pub id: u32,
    pub seat: Seat,
    pub since: u32,
    pub(super) from: (i8, i8),
    /// The bullet goes this many columns east for this many rows down.
    pub(super) slope: (i16, i16),
}

impl Bullet {
    pub fn cell(self, tick: u32) -> Cell {
        let columns = age(self.since, tick).min(1_000);
        let (east, down) = self.slope();
        let rows = (2 * columns * down + east).div_euclid(2 * east);
        let (x, y) = self.from;
        Cell::new(i32::from(x) + columns, i32::from(y) + rows)
    }

    /// Returns the cells that the bullet hits. They include the rows that it has just crossed, so that a
    /// steep shot jumps nothing.
    pub(super) fn sweep(self, tick: u32) -> Area {
        let (before, now) = (self.cell(tick.saturating_sub(1)), self.cell(tick));
        craft::bullet(now).including(Cell::new(now.x, before.y + (now.y - before.y).signum()))
    }

    pub fn point(self, time: f64) -> Vec2 {
        let columns = (time - f64::from(self.since)).clamp(0.0, 1e3) as f32;
        let (x, y) = self.from;
        vec2(x.into(), y.into()) + columns * self.course()
    }

    /// Returns the bullet's velocity, in cells a tick.
    pub fn course(self) -> Vec2 {
        let (east, down) = self.slope();
        vec2(1.0, down as f32 / east as f32)
    }

    fn slope(self) -> (i32, i32) {
        let (east, down) = self.slope;
        (east.max(1).into(), down.into())
    }
}

fn age(since: u32, tick: u32) -> i32 {
    tick.saturating_sub(since).min(1_000_000) as i32
}

//! What flies. A saucer or a bullet is its start and its course, so it crosses the network once.
//!
//! Positions are worked out so that no values from a host, however absurd, can overflow.

use std::num::NonZeroU8;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::SkyCard;
use crate::{
    grid::{Area, Cell},
    level::{
        Raid,
        raid::{Shield, Wave},
    },
    pieces::craft::{self, SAUCER_ROWS},
};

/// A swaying saucer takes this many ticks to a row.
const SWAY_PACE: i32 = 5;
const DIVE_PACE: i32 = 2;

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
    /// The column and row at which to place the ship's card.
    pub place: Option<(i16, i16)>,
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
        Self {
            steer,
            fire: self.fire.or(later.fire),
            nuke: self.nuke || later.nuke,
            place: self.place.or(later.place),
        }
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
    /// A ship has lost its last heart.
    pub over: bool,
    pub won: bool,
    pub(super) next_id: u32,
}

impl Tally {
    pub fn has_ended(self) -> bool {
        self.over || self.won
    }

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
    pub hearts: u8,
    pub card: Option<SkyCard>,
    /// The first tick on which the ship can be hurt again.
    pub safe_until: u32,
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
    pub health: u8,
    pub(super) shield: Shield,
    pub is_boss: bool,
    pub(super) holds: Option<u8>,
    pub(super) dive: Option<Dive>,
}

/// A saucer's swoop from one row to another, where it then stays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dive {
    pub since: u32,
    pub from: i8,
    pub to: i8,
}

impl Saucer {
    /// Returns its wave. A host may have sent a saucer of none.
    pub fn wave_in(self, raid: &Raid) -> Option<&Wave> {
        raid.waves.get(usize::from(self.wave))
    }

    pub fn cell(self, tick: u32) -> Cell {
        let flown = age(self.since, tick);
        let x = self.start().x - flown / i32::from(self.pace.get());
        let y = match self.dive {
            Some(Dive { since, from, to }) => {
                let rows = age(since, tick) / DIVE_PACE;
                (i32::from(from) + (i32::from(to) - i32::from(from)).clamp(-rows, rows))
                    .clamp(*SAUCER_ROWS.start(), *SAUCER_ROWS.end())
            }
            None => self.row(flown / SWAY_PACE),
        };
        Cell::new(x.max(self.holds.map_or(x, i32::from)), y)
    }

    pub fn hull(self, tick: u32) -> Area {
        if self.is_boss { craft::boss(self.cell(tick)) } else { craft::saucer(self.cell(tick)) }
    }

    /// Returns the cell where its bolts start.
    pub(super) fn gun(self, tick: u32) -> Cell {
        Cell::new(self.hull(tick).min.x, self.cell(tick).y)
    }

    /// Returns the only ship whose bullets can hurt it just now, if it has a shield.
    pub fn weakness(self) -> Option<Seat> {
        match self.shield {
            Shield::None => None,
            Shield::Blue => Some(Seat::First),
            Shield::Gold => Some(Seat::Second),
            Shield::Turns => Some(Seat::BOTH[usize::from(self.health.is_multiple_of(2))]),
        }
    }

    pub fn is_open_to(self, seat: Seat) -> bool {
        self.weakness().is_none_or(|weakness| weakness == seat)
    }

    /// Returns a smooth position for drawing, which is within half a cell of [`Self::cell`].
    pub fn point(self, time: f64) -> Vec2 {
        let age = |since| (time - f64::from(since)).clamp(0.0, 1e6) as f32;
        let x = self.start().x as f32 + 0.5 - age(self.since) / f32::from(self.pace.get());
        let y = match self.dive {
            Some(Dive { since, from, to }) => {
                let rows = age(since) / DIVE_PACE as f32;
                f32::from(from) + (f32::from(to) - f32::from(from)).clamp(-rows, rows)
            }
            None => {
                let beats = (age(self.since) / SWAY_PACE as f32 - 0.5).max(0.0);
                let [row, next] = [0, 1].map(|later| self.row(beats as i32 + later) as f32);
                row.lerp(next, beats.fract())
            }
        };
        vec2(x.max(self.holds.map_or(x, f32::from)), y)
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

pub(super) fn age(since: u32, tick: u32) -> i32 {
    tick.saturating_sub(since).min(1_000_000) as i32
}

//! Foreseeing the foes that would kill the explorer with one blow. It takes each to keep going as it is, and to
//! turn about where its way is barred.

use super::Belief;
use crate::{
    grid::{Cell, Heading},
    pieces::{Flare, Side, View, Walker},
};

/// Getting out of a foe's way takes a turn and a step, and one more move to spare.
const TURNS_FORESEEN: u32 = 3;
const LANES_REMEMBERED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menaces {
    in_view: Vec<Menace>,
    /// These are the latest lines along which one was seen to go, oldest first.
    lanes: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq)]
struct Menace {
    cell: Cell,
    blow: i32,
    /// These are the ways that it may be going. There are none if it stood still.
    ways: Vec<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lane {
    Row(i32),
    Column(i32),
}

impl Lane {
    fn through(cell: Cell, way: Heading) -> Self {
        if cell.step(way).y == cell.y { Self::Row(cell.y) } else { Self::Column(cell.x) }
    }
}

impl Menaces {
    pub fn observe(&mut self, view: &View, walker: Walker) {
        let before = std::mem::take(&mut self.in_view);
        let was_at = |cell| before.iter().any(|old| old.cell == cell);
        for (cell, sight) in View::cells(walker).into_iter().zip(view.sights) {
            if sight.blows < view.health.max(1) {
                continue;
            }
            let mut ways = Heading::ALL.to_vec();
            ways.retain(|way| was_at(cell.step(way.about())));
            if let [way] = ways[..] {
                self.remember(Lane::through(cell, way));
            } else if ways.is_empty() && !was_at(cell) {
                ways = self.ways_of_a_newcomer(cell);
            }
            self.in_view.push(Menace { cell, blow: sight.blows, ways });
        }
    }

    fn remember(&mut self, lane: Lane) {
        self.lanes.retain(|&old| old != lane);
        self.lanes.push(lane);
        if self.lanes.len() > LANES_REMEMBERED {
            self.lanes.remove(0);
        }
    }

    /// One that comes into view in a known lane is taken to be following it. Any other may be going any way.
    fn ways_of_a_newcomer(&self, cell: Cell) -> Vec<Heading> {
        let mut ways = Heading::ALL.to_vec();
        if self.is_in_a_lane(cell) {
            ways.retain(|&way| self.lanes.contains(&Lane::through(cell, way)));
        }
        ways
    }

    /// A lane is safe to cross, but one that comes along it is seen too late by an explorer who walks it.
    pub fn is_in_a_lane(&self, cell: Cell) -> bool {
        self.lanes.iter().any(|&lane| lane == Lane::Row(cell.y) || lane == Lane::Column(cell.x))
    }

    /// Whether one is here that will have moved on, so that it is to be waited for and not walked round.
    pub fn is_passing(&self, cell: Cell) -> bool {
        self.in_view.iter().any(|menace| menace.cell == cell && !menace.ways.is_empty())
    }

    /// Returns where and when they could strike.
    pub fn flares(&self, belief: &Belief) -> Vec<Flare> {
        let is_open = |cell| belief.tile(cell).is_none_or(|tile| tile.is_open_to(Side::Monsters));
        let mut flares = Vec::new();
        for menace in &self.in_view {
            flares.push(Flare { cell: menace.cell, damage: menace.blow, from: 1, until: 1 });
            for &first_way in &menace.ways {
                let (mut cell, mut way) = (menace.cell, first_way);
                for turn in 1..=TURNS_FORESEEN {
                    let Some(next) = [way, way.about()].into_iter().find(|&way| is_open(cell.step(way)))
                    else {
                        break;
                    };
                    (cell, way) = (cell.step(next), next);
                    // It is there until it moves in the next turn, which may be after the explorer has.
                    flares.push(Flare { cell, damage: menace.blow, from: turn, until: turn + 1 });
                }
            }
        }
        flares
    }
}

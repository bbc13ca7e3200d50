//! Makes a map winnable by winning it. The pioneer walks a tour by the game's own rules, and whenever it lacks
//! something it puts that on the map, where it has not yet trodden, and goes to fetch it. It knows nothing of the
//! explorer's planner, so its maps are a fair test of that.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::builder::MapBuilder;
use crate::{
    grid::{self, Cell, Grid, Heading},
    pieces::{Action, Edition, Item, Map, Tile, Walker},
};

pub struct Pioneer<'a> {
    builder: &'a mut MapBuilder,
    /// This is the builder's map as the walk has changed it.
    now: Map,
    walker: Walker,
    /// A cell that has been entered or cleared must stay as it was drawn, or the walk would not be repeatable.
    trodden: Grid<bool>,
    /// These cells were in free reach before the last leg. Supplies go elsewhere if they can, so that each
    /// leg is paid for by the one before it.
    old_ground: Grid<Option<u32>>,
    actions: Vec<Action>,
}

/// What the pioneer may use on one leg.
#[derive(Clone, Copy)]
struct Means {
    /// A wall is taken to be as bad as this many steps. With `None` it cannot be passed.
    wall: Option<u32>,
    water: Option<Crossing>,
}

#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    Boat,
    Stones,
    Raft,
}

impl<'a> Pioneer<'a> {
    pub fn new(builder: &'a mut MapBuilder, start: Walker) -> Self {
        let mut trodden = Grid::over(builder.map.area(), false);
        trodden[start.cell] = true;
        let old_ground = Grid::over(builder.map.area(), None);
        Self { now: builder.map.clone(), builder, walker: start, trodden, old_ground, actions: Vec::new() }
    }

    /// Visits each stop in turn, takes the gold at the last, and goes home. Returns the actions that did it.
    pub fn tour(mut self, stops: &[Cell]) -> Option<Vec<Action>> {
        let home = self.walker.cell;
        self.place(*stops.last()?, Tile::GOLD)?;
        for &stop in stops.iter().chain([&home]) {
            self.leg(stop)?;
        }
        Some(self.actions)
    }

    fn leg(&mut self, stop: Cell) -> Option<()> {
        let edition = self.builder.edition;
        let crossings: &[_] = match edition {
            Edition::Rogue => &[None],
            Edition::Bounty => &[Some(Crossing::Boat)],
            Edition::Stepping => &[Some(Crossing::Stones)],
            Edition::Raft => &[Some(Crossing::Raft)],
            Edition::Step => &[Some(Crossing::Stones), Some(Crossing::Raft)],
        };
        let wall = edition.has(Tile::Item(Item::Dynamite)).then_some(self.builder.wall_in_steps);
        let means = Means { wall, water: self.builder.dice.pick(crossings) };
        let path = self.path(stop, means)?;
        let count = |tile| path.iter().filter(|&&cell| self.now[cell] == tile).count() as u32;
        let water = count(Tile::Water);
        let needs = [
            (
                Item::Axe,
                u32::from(count(Tile::Tree) > 0 || (water > 0 && means.water == Some(Crossing::Raft))),
            ),
            (Item::Key, count(Tile::Door).min(1)),
            (Item::Dynamite, count(Tile::Wall)),
            (Item::Stone, if means.water == Some(Crossing::Stones) { water } else { 0 }),
        ];
        // A map that is strewn with supplies is no puzzle.
        needs.iter().all(|&(_, count)| count <= 5).then_some(())?;
        let ground = self.free_ground();
        for (item, count) in needs {
            while self.walker.bag.count(item) < count {
                self.supply(Tile::Item(item), &path)?;
            }
        }
        self.old_ground = ground;
        for (nth, &cell) in path.iter().enumerate() {
            let Walker { afloat, bag, .. } = self.walker;
            if self.now[cell] == Tile::Water && !afloat && bag.stones == 0 && !bag.raft {
                match means.water? {
                    Crossing::Boat => self.place(cell, Tile::Boat)?,
                    _ => self.supply(Tile::Tree, &path[nth..])?,
                }
            }
            self.enter(cell)?;
        }
        Some(())
    }

    /// Puts something on the ground that is in free reach, off the path, and goes there and back.
    fn supply(&mut self, tile: Tile, path: &[Cell]) -> Option<()> {
        let ground = self.free_ground();
        let is_fit = |&cell: &Cell| {
            ground[cell].is_some()
                && self.now[cell] == Tile::Floor
                && !self.trodden[cell]
                && !path.contains(&cell)
        };
        let mut cells: Vec<_> = self.now.area().cells().filter(is_fit).collect();
        if cells.iter().any(|&cell| self.old_ground[cell].is_none()) {
            cells.retain(|&cell| self.old_ground[cell].is_none());
        }
        // In a small place the supplies lie along the path itself.
        if cells.is_empty() && tile != Tile::Tree {
            cells.extend(path.iter().copied().filter(|&cell| ground[cell].is_some() && !self.trodden[cell]));
        }
        let spot = (!cells.is_empty()).then(|| self.builder.dice.pick(&cells))?;
        self.place(spot, tile)?;
        let nearer = |&cell: &Cell| {
            let is_nearer = |next: &Cell| ground.at(*next).is_some_and(|steps| Some(steps) < ground[cell]);
            cell.neighbours().into_iter().find(is_nearer)
        };
        let way_back: Vec<_> = std::iter::successors(Some(spot), nearer).collect();
        way_back.iter().rev().skip(1).chain(&way_back[1..]).try_for_each(|&cell| self.enter(cell))
    }

    fn place(&mut self, cell: Cell, tile: Tile) -> Option<()> {
        (!self.trodden[cell] && self.now[cell] != Tile::GOLD).then_some(())?;
        self.builder.map[cell] = tile;
        self.now[cell] = tile;
        Some(())
    }

    fn free_ground(&self) -> Grid<Option<u32>> {
        let is_free = |cell| matches!(self.now[cell], Tile::Floor | Tile::SteppingStone);
        grid::steps_from(self.now.area(), self.walker.cell, is_free)
    }

    /// Turns to face a neighbouring cell, clears it, and steps in.
    fn enter(&mut self, cell: Cell) -> Option<()> {
        self.trodden[cell] = true;
        let way = Heading::ALL.into_iter().find(|&way| self.walker.cell.step(way) == cell)?;
        while self.walker.cell != cell {
            let ahead = self.now.at(self.walker.ahead());
            let must_blast = self.walker.heading == way && ahead == Tile::Wall;
            let action = if must_blast { Action::Blast } else { self.walker.toward(way, ahead) };
            let effect = self.walker.act(action, ahead, |cell, tile| self.now[cell] = tile);
            (effect != crate::pieces::Effect::Nothing).then_some(())?;
            self.actions.push(action);
        }
        Some(())
    }

    /// Finds the easiest cells to go through to a stop, as if nothing were lacking.
    fn path(&self, stop: Cell, means: Means) -> Option<Vec<Cell>> {
        let toil = |from: Cell, to: Cell| match self.now.at(to) {
            Tile::OffMap => None,
            Tile::Wall => means.wall,
            Tile::Tree | Tile::Door => Some(4),
            Tile::Water if means.water? == Crossing::Stones => Some(25),
            Tile::Water if !self.now[from].is_wet() => Some(20),
            _ => Some(1),
        };
        let mut came_from = Grid::over(self.now.area(), None);
        let mut queue = BinaryHeap::from([Reverse((0, self.walker.cell, self.walker.cell))]);
        while came_from[stop].is_none() {
            let Reverse((so_far, cell, from)) = queue.pop()?;
            if came_from[cell].is_none() {
                came_from[cell] = Some(from);
                let onward = |next| Some(Reverse((so_far + toil(cell, next)?, next, cell)));
                queue.extend(cell.neighbours().into_iter().filter_map(onward));
            }
        }
        let way_back = std::iter::successors(Some(stop), |&cell| came_from[cell]);
        let mut path: Vec<_> = way_back.take_while(|&cell| cell != self.walker.cell).collect();
        path.reverse();
        Some(path)
    }
}

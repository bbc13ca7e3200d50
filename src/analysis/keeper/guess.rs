//! A cheap guess at the hero: it makes for the nearest ground that it has not seen until it has seen
//! the gold, then for the gold, then for home.

use std::collections::VecDeque;

use bevy::prelude::World;

use crate::{
    board::{Fuses, Progress, Terrain},
    grid::{Cell, Grid, Heading},
    pieces::{Action, Map, SIGHT, Tile, Walker},
};

/// Further than it can get while a fire lasts.
const CELLS_AHEAD: usize = 12;
const UNREACHABLE: u16 = 200;

/// What the hero might do about a mark.
#[derive(Clone, Copy, PartialEq)]
pub enum Reaction {
    Run,
    GoRound,
    Wait,
}

impl Reaction {
    pub const ALL: [Self; 3] = [Self::Run, Self::GoRound, Self::Wait];
}

pub struct Guess {
    pub path: Vec<Cell>,
    walker: Walker,
    /// To the path's end.
    steps: Grid<u16>,
}

impl Guess {
    pub fn new(map: &Map, seen: &Grid<bool>, walker: Walker, home: Cell) -> Self {
        let (mut seen, mut at, mut path) = (seen.clone(), walker, Vec::new());
        let gold = map.iter().find(|&(_, &tile)| tile == Tile::GOLD).map(|(cell, _)| cell);
        while path.len() < CELLS_AHEAD {
            let goal = if walker.bag.gold { Some(home) } else { gold.filter(|&gold| seen[gold]) };
            let known = goal
                .map(|goal| steps_to(map, walker, [goal], |_| false))
                .filter(|steps| steps[at.cell] < UNREACHABLE);
            let is_final = known.is_some();
            let steps = known.unwrap_or_else(|| {
                steps_to(map, walker, seen.iter().filter(|it| !it.1).map(|it| it.0), |_| false)
            });
            let before = path.len();
            while let Some(way) = downhill(&steps, at)
                .filter(|_| path.len() < CELLS_AHEAD.min(if is_final { usize::MAX } else { before + 3 }))
            {
                (at.cell, at.heading) = (at.cell.step(way), way);
                path.push(at.cell);
                at.cell
                    .around(SIGHT)
                    .cells()
                    .for_each(|cell| seen.get_mut(cell).into_iter().for_each(|it| *it = true));
            }
            if is_final || path.len() == before {
                break;
            }
        }
        Self { path, walker, steps: steps_to(map, walker, [at.cell], |_| false) }
    }

    pub fn moves_left(&self, walker: Walker) -> i32 {
        let turning = downhill(&self.steps, walker).map_or(0, |way| i32::from(way != walker.heading));
        i32::from(self.steps.at(walker.cell)) * 4 / 3 + turning
    }

    pub fn course(&self, world: &World, reaction: Reaction) -> Course {
        let map = world.resource::<Terrain>();
        let reach = world
            .resource::<Fuses>()
            .iter()
            .flat_map(|fuse| fuse.placement.reach(map).map(|(cell, _)| (cell, fuse.until)));
        let mut hot_until = Grid::over(map.area(), 0);
        for (cell, until) in reach.filter(|it| reaction != Reaction::Run && map.area().contains(it.0)) {
            hot_until[cell] = until.max(hot_until[cell]);
        }
        let end = [self.path.last().copied().unwrap_or(self.walker.cell)];
        let steps = match reaction {
            Reaction::GoRound => steps_to(map, self.walker, end, |cell| hot_until[cell] > 0),
            _ => self.steps.clone(),
        };
        Course { steps, hot_until }
    }
}

pub struct Course {
    steps: Grid<u16>,
    /// The last turn on which each cell is to be kept out of.
    hot_until: Grid<u32>,
}

impl Course {
    pub fn next(&self, world: &World, walker: Walker) -> Action {
        let map = world.resource::<Terrain>();
        let is_hot = |cell| self.hot_until.at(cell) > world.resource::<Progress>().turn;
        let is_refuge =
            |way: &Heading| map.at(walker.cell.step(*way)).is_footing() && !is_hot(walker.cell.step(*way));
        let refuge = ways(walker).into_iter().filter(|_| is_hot(walker.cell)).find(is_refuge);
        match refuge
            .or_else(|| downhill(&self.steps, walker))
            .map(|way| walker.toward(way, map.at(walker.ahead())))
        {
            Some(Action::Forward) if is_hot(walker.ahead()) && !is_hot(walker.cell) => Action::Wait,
            action => action.unwrap_or(Action::Wait),
        }
    }
}

/// The fewest turns first.
fn ways(Walker { heading, .. }: Walker) -> [Heading; 4] {
    [heading, heading.left(), heading.right(), heading.about()]
}

fn downhill(steps: &Grid<u16>, walker: Walker) -> Option<Heading> {
    let height = |cell| steps.get(cell).copied().unwrap_or(UNREACHABLE);
    ways(walker)
        .into_iter()
        .min_by_key(|&way| height(walker.cell.step(way)))
        .filter(|&way| height(walker.cell.step(way)) < height(walker.cell))
}

fn steps_to(
    map: &Map,
    walker: Walker,
    goals: impl IntoIterator<Item = Cell>,
    is_barred: impl Fn(Cell) -> bool,
) -> Grid<u16> {
    let mut steps = Grid::over(map.area(), UNREACHABLE);
    let mut queue: VecDeque<_> = goals.into_iter().map(|cell| (cell, 0)).collect();
    while let Some((cell, count)) = queue.pop_front() {
        let is_open = |tile: Tile| tile.is_footing() || walker.bag.clears(tile).is_some();
        if steps.get(cell).is_some_and(|&old| count < old)
            && is_open(map[cell])
            && (count == 0 || !is_barred(cell))
        {
            steps[cell] = count;
            queue.extend(cell.neighbours().map(|near| (near, count + 1)));
        }
    }
    steps
}

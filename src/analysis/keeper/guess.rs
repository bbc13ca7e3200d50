//! A cheap guess at where the hero is going: for the nearest ground that it has not seen until it has
//! seen the gold, then for the gold, then for home.

use std::collections::VecDeque;

use crate::{
    grid::{Cell, Grid, Heading},
    pieces::{Action, Bag, Effect, Map, SIGHT, Tile, Walker},
};

/// More than it can make while a fire lasts.
const MOVES_AHEAD: usize = 12;
const UNREACHABLE: u16 = 500;

/// From each cell and heading.
type Moves = Grid<[u16; 4]>;

pub struct Guess {
    /// Where it will be after each move, if nothing hinders it.
    pub path: Vec<Cell>,
    /// Whether it has seen the gold, so that the guess holds all the way home.
    pub is_sure: bool,
    map: Map,
    /// Without the gold, and with it.
    moves: [Moves; 2],
}

impl Guess {
    pub fn new(map: &Map, seen: &Grid<bool>, walker: Walker, home: Cell) -> Self {
        let homeward = moves_to(map, walker.bag, [(home, 0)]);
        let gold = map.iter().find(|&(cell, &tile)| tile == Tile::GOLD && seen[cell]);
        let outward =
            moves_to(map, walker.bag, gold.map(|(cell, _)| (cell, homeward[cell][0].min(UNREACHABLE / 2))));
        let mut guess =
            Self { path: Vec::new(), is_sure: true, map: map.clone(), moves: [outward, homeward] };
        if guess.moves_left(walker) >= UNREACHABLE.into() {
            let end = guess.scout(seen.clone(), walker);
            (guess.is_sure, guess.moves[0]) = (false, moves_to(map, walker.bag, [(end, 0)]));
        }
        guess.path = guess.walk(walker).take(MOVES_AHEAD).map(|it| it.cell).collect();
        guess
    }

    pub fn moves_left(&self, walker: Walker) -> i32 {
        self.moves[usize::from(walker.bag.gold)][walker.cell][walker.heading as usize].into()
    }

    /// Nothing if that is a step which it cannot take. What it can clear is taken to be gone.
    pub fn after(&self, mut walker: Walker, action: Action) -> Option<Walker> {
        let ahead = Some(self.map.at(walker.ahead())).filter(|&tile| walker.bag.clears(tile).is_none());
        let effect = walker.act(action, ahead.unwrap_or(Tile::Floor), |_, _| {});
        (action != Action::Forward || matches!(effect, Effect::Stepped(_))).then_some(walker)
    }

    fn walk(&self, from: Walker) -> impl Iterator<Item = Walker> {
        let nearer = |&now: &Walker| {
            let options = [Action::Forward, Action::Left, Action::Right];
            let next = options.into_iter().filter_map(|action| self.after(now, action));
            next.min_by_key(|&it| self.moves_left(it))
                .filter(|&it| self.moves_left(it) < self.moves_left(now))
        };
        std::iter::successors(Some(from), nearer).skip(1)
    }

    /// Where it will have got to, looking about it a few moves at a time.
    fn scout(&mut self, mut seen: Grid<bool>, mut walker: Walker) -> Cell {
        for _ in 0..MOVES_AHEAD / 3 {
            let unseen = seen.iter().filter(|it| !it.1).map(|(cell, _)| (cell, 0));
            self.moves[0] = moves_to(&self.map, walker.bag, unseen);
            for step in self.walk(walker).take(3) {
                walker = Walker { bag: walker.bag, ..step };
                look(&mut seen, walker.cell);
            }
        }
        walker.cell
    }
}

pub fn look(seen: &mut Grid<bool>, from: Cell) {
    from.around(SIGHT).cells().for_each(|cell| seen.get_mut(cell).into_iter().for_each(|it| *it = true));
}

/// Each goal comes with the moves that are still to be made from it.
fn moves_to(map: &Map, bag: Bag, goals: impl IntoIterator<Item = (Cell, u16)>) -> Moves {
    let mut moves = Grid::over(map.area(), [UNREACHABLE; 4]);
    let facings = |(cell, count)| Heading::ALL.map(|heading| (cell, heading, count));
    let mut queue: VecDeque<_> = goals.into_iter().flat_map(facings).collect();
    while let Some((cell, heading, count)) = queue.pop_front() {
        let is_open = map.at(cell).is_footing() || bag.clears(map.at(cell)).is_some();
        if is_open && count < moves[cell][heading as usize] {
            moves[cell][heading as usize] = count;
            let before =
                [(cell.step(heading.about()), heading), (cell, heading.left()), (cell, heading.right())];
            queue.extend(before.map(|(cell, heading)| (cell, heading, count + 1)));
        }
    }
    moves
}

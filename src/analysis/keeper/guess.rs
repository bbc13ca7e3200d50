//! A cheap guess at where the hero is going: for the nearest ground that it has not seen until it has
//! seen the gold, then for the gold, then for home.

use crate::{
    grid::{Cell, Grid, Heading, MoveCounts},
    pieces::{Action, Bag, Effect, Map, SIGHT, Tile, Walker},
};

/// More than it can make while a fire lasts.
const MOVES_AHEAD: usize = 12;
const UNREACHABLE: u16 = 500;

pub struct Guess {
    /// Where it will be after each move, if nothing hinders it.
    pub path: Vec<Cell>,
    /// Whether it has seen the gold, so that the guess holds all the way home.
    pub is_sure: bool,
    map: Map,
    /// The moves to where the hero is going while it has no gold.
    outward: MoveCounts,
    /// The moves that will still be needed at the end of the outward trip.
    moves_back: u16,
    /// The moves to the hero's home, which count once it has the gold.
    homeward: MoveCounts,
}

impl Guess {
    pub fn new(map: &Map, seen: &Grid<bool>, walker: Walker, home: Cell) -> Self {
        let gold = map.iter().find(|&(cell, &tile)| tile == Tile::GOLD && seen[cell]).map(|(cell, _)| cell);
        let homeward = moves_to(map, walker.bag, [home]);
        let moves_back = gold.and_then(|gold| homeward.get(gold, Heading::North)).unwrap_or(UNREACHABLE);
        let mut guess = Self {
            path: Vec::new(),
            is_sure: true,
            map: map.clone(),
            outward: moves_to(map, walker.bag, gold),
            moves_back: moves_back.min(UNREACHABLE / 2),
            homeward,
        };
        if guess.moves_left(walker) >= UNREACHABLE.into() {
            guess.is_sure = false;
            guess.moves_back = 0;
            let end = guess.scout(seen.clone(), walker);
            guess.outward = moves_to(map, walker.bag, [end]);
        }
        guess.path = guess.walk(walker).take(MOVES_AHEAD).map(|it| it.cell).collect();
        guess
    }

    pub fn moves_left(&self, walker: Walker) -> i32 {
        let moves = if walker.bag.gold {
            self.homeward.get(walker.cell, walker.heading)
        } else {
            self.outward.get(walker.cell, walker.heading).map(|moves| moves + self.moves_back)
        };
        moves.unwrap_or(UNREACHABLE).min(UNREACHABLE).into()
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
            let unseen = seen.iter().filter(|&(_, &is_seen)| !is_seen).map(|(cell, _)| cell);
            self.outward = moves_to(&self.map, walker.bag, unseen);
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

fn moves_to(map: &Map, bag: Bag, goals: impl IntoIterator<Item = Cell>) -> MoveCounts {
    let is_open = |cell| map.at(cell).is_footing() || bag.clears(map.at(cell)).is_some();
    MoveCounts::to(map.area(), goals.into_iter().filter(|&goal| is_open(goal)), |from, _| is_open(from))
}

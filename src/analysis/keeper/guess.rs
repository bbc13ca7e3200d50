//! A cheap guess at where the hero is going: for the nearest ground that it has not seen until it has
//! seen the gold, then for the gold, then for home.

use crate::{
    grid::{Cell, Grid, Heading, MoveCounts},
    pieces::{Action, Map, SIGHT, Tile, Walker},
};

/// The guess looks this many moves ahead, which is more than the hero can make while a fire lasts.
const MOVES_AHEAD: usize = 12;
const UNREACHABLE: u16 = 500;

pub struct Guess {
    /// The cell where the hero will be after each move, if nothing hinders it.
    pub path: Vec<Cell>,
    /// Whether the hero has seen the gold and can get to it, so that the guess holds all the way home.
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
        let mut homeward = moves_to(map, walker, [home]);
        if gold.is_some_and(|gold| homeward.get(gold, Heading::North).is_none()) && has_boat(map, walker) {
            // The boat that takes the hero to the gold will be waiting on whichever shore it lands on.
            homeward = MoveCounts::to(map.area(), [home], |from, _| walker.bag.can_enter(map.at(from), true));
        }
        let moves_back = gold.and_then(|gold| homeward.get(gold, Heading::North)).unwrap_or(UNREACHABLE);
        let mut guess = Self {
            path: Vec::new(),
            is_sure: true,
            map: map.clone(),
            outward: moves_to(map, walker, gold),
            moves_back: moves_back.min(UNREACHABLE / 2),
            homeward,
        };
        if guess.moves_left(walker) >= UNREACHABLE.into() {
            guess.is_sure = false;
            guess.moves_back = 0;
            let end = guess.scout(seen.clone(), walker);
            guess.outward = moves_to(map, walker, [end]);
        }
        guess.path = guess.walk(walker).take(MOVES_AHEAD).map(|step| step.cell).collect();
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

    /// Returns the hero after an action, or `None` if that is a step which it cannot take. An obstacle that
    /// it can clear is taken to be gone.
    pub fn after(&self, mut walker: Walker, action: Action) -> Option<Walker> {
        let ahead = Some(self.map.at(walker.ahead())).filter(|&tile| walker.bag.clears(tile).is_none());
        let effect = walker.act(action, ahead.unwrap_or(Tile::Floor), |_, _| {});
        (action != Action::Forward || effect.is_a_step()).then_some(walker)
    }

    fn walk(&self, from: Walker) -> impl Iterator<Item = Walker> {
        let nearer = |&now: &Walker| {
            let options = [Action::Forward, Action::Left, Action::Right];
            let next = options.into_iter().filter_map(|action| self.after(now, action));
            next.min_by_key(|&step| self.moves_left(step))
                .filter(|&step| self.moves_left(step) < self.moves_left(now))
        };
        std::iter::successors(Some(from), nearer).skip(1)
    }

    /// Returns where the hero will have got to by exploring, a few moves at a time.
    fn scout(&mut self, mut seen: Grid<bool>, mut walker: Walker) -> Cell {
        for _ in 0..MOVES_AHEAD / 3 {
            let unseen = seen.iter().filter(|&(_, &is_seen)| !is_seen).map(|(cell, _)| cell);
            self.outward = moves_to(&self.map, walker, unseen);
            for step in self.walk(walker).take(3) {
                walker = Walker { bag: walker.bag, ..step };
                look(&mut seen, walker.cell);
            }
        }
        walker.cell
    }
}

/// Marks as seen every cell that is in view from this one.
pub fn look(seen: &mut Grid<bool>, from: Cell) {
    for cell in from.around(SIGHT).cells() {
        if let Some(is_seen) = seen.get_mut(cell) {
            *is_seen = true;
        }
    }
}

fn has_boat(map: &Map, walker: Walker) -> bool {
    walker.afloat || map.iter().any(|(_, &tile)| tile == Tile::Boat)
}

/// Counts the hero's moves to the goals with the tools that it has, and the boats where they now lie.
fn moves_to(map: &Map, walker: Walker, goals: impl IntoIterator<Item = Cell>) -> MoveCounts {
    let may_sail = has_boat(map, walker);
    let can_be_on = |cell| walker.bag.can_enter(map.at(cell), may_sail);
    let can_step = |from, to| can_be_on(from) && walker.bag.can_enter(map.at(to), map.at(from).is_wet());
    MoveCounts::to(map.area(), goals.into_iter().filter(|&goal| can_be_on(goal)), can_step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    const HOME: Cell = Cell::new(0, 0);

    /// Makes the guess for a hero who has seen the whole of a map of one row.
    fn guess(row: &str, hero: Walker) -> Guess {
        let map = &Level::of(&format!("map: [{row:?}]")).map;
        Guess::new(map, &Grid::over(map.area(), true), hero, HOME)
    }

    #[test]
    fn the_hero_is_expected_to_sail_to_the_gold_and_back() {
        let hero = Walker::new(HOME, Heading::East);
        let by_boat = guess(">B~~ g", hero);
        let on_foot = guess(">    g", hero);
        assert!(by_boat.is_sure);
        assert_eq!(by_boat.path[..4], [1, 2, 3, 4].map(|x| Cell::new(x, 0)));
        assert_eq!(by_boat.moves_left(hero), on_foot.moves_left(hero));
    }

    #[test]
    fn a_hero_who_is_afloat_is_expected_to_sail_on() {
        let hero = Walker { afloat: true, ..Walker::new(Cell::new(2, 0), Heading::East) };
        assert_eq!(guess(">~~~ g", hero).path[..2], [3, 4].map(|x| Cell::new(x, 0)));
    }

    #[test]
    fn water_stops_a_hero_who_cannot_get_to_a_boat() {
        for row in ["> ~~ g", "> ~B g"] {
            assert!(!guess(row, Walker::new(HOME, Heading::East)).is_sure, "{row}");
        }
    }
}

//! Puzzles made from a seed. A random board that is lost is given puddles, which change no one's
//! path but forbid a Fireball, until its cheap answers are gone and few are left at par.

use std::sync::Arc;

use super::{
    Effort, Monitor,
    solver::{Answer, wins_with},
};
use crate::{
    board::{Game, Outcome},
    grid::{Area, Cell},
    level::Level,
    level_file::{Source, built_in_pieces},
    pieces::{Dice, Hazard, KindDefinition, Map, Side, Tile},
};

pub const SMALLEST: (i32, i32) = (8, 6);
pub const LARGEST: (i32, i32) = (16, 10);
pub const USUAL_SIZE: (i32, i32) = (10, 7);
pub const MOST_PAR: usize = 3;
const HEROES: [&str; 2] = ["Timmy", "Harold"];
const MONSTERS: [&str; 4] = ["Dorc", "Borc", "Porc", "Dragon"];
const MOST_ANSWERS: usize = 3;
/// A board with more ways to win than this would drown in puddles.
const MOST_TO_SPOIL: usize = 40;

/// The generator gives up after this much effort, which is some minutes of work. Most seeds need a small part
/// of it, even at the highest par.
const EFFORT: u64 = 300_000_000;
/// Writing a draft out and reading it back costs about this many turns.
const EFFORT_A_DRAFT: u64 = 50;

/// Returns a puzzle as RON, or `None` if the search is cancelled or finds none within its bound.
pub fn generate(name: &str, size: (i32, i32), par: usize, seed: u64, monitor: &Monitor) -> Option<String> {
    let mut effort = monitor.allow(EFFORT);
    let mut dice = Dice::new(seed);
    let mut sandbox = None;
    loop {
        effort.spend(EFFORT_A_DRAFT)?;
        let mut draft = PuzzleDraft::roll(&mut dice, size, par, name);
        let Some(level) = draft.level() else { continue };
        let game = sandbox.get_or_insert_with(|| Game::without_news(&level, 0));
        if draft.refine(game, level, &mut effort).is_some() {
            return Some(draft.to_ron());
        }
    }
}

struct PuzzleDraft {
    name: String,
    par: usize,
    map: Map,
    cast: Vec<(&'static KindDefinition, Cell, String)>,
    hand: Vec<Hazard>,
}

impl PuzzleDraft {
    fn roll(dice: &mut Dice, (width, height): (i32, i32), par: usize, name: &str) -> Self {
        let mut map = Map::filled(width, height, Tile::Wall);
        let inside = map.area().grown(-1);
        let rock = f64::from(dice.between(8..=26)) / 100.0;
        for cell in inside.cells().filter(|_| !dice.chance(rock)) {
            map[cell] = Tile::Floor;
        }
        let mouth = dice.pick(&[1, 1, 3]);
        let top = dice.between(1..=height - 1 - mouth);
        for y in top..top + mouth {
            map[Cell::new(width - 1, y)] = Tile::Cave;
        }

        let pieces = built_in_pieces();
        let mut names = vec![dice.pick(&HEROES)];
        if dice.chance(0.45) {
            names = HEROES.into();
        }
        names.extend((0..dice.between(1..=2)).map(|_| dice.pick(&MONSTERS)));
        let mut cast: Vec<(_, Cell, String)> = Vec::new();
        for kind in names.into_iter().filter_map(|name| pieces.kind(name)) {
            let (columns, fields) = match kind.side {
                Side::Heroes => {
                    (1..=1, format!(", health: {}, gait: Wary", dice.pick(&[1, 2, 2, 3, 4, 6, 9, 15])))
                }
                Side::Monsters if !kind.stats.roll_dice() => (width / 2..=width - 2, String::new()),
                Side::Monsters => (
                    width - 4..=width - 2,
                    format!(", strength: {}, gait: Wary", dice.between(kind.stats.strength.clone())),
                ),
            };
            let cell = dice.cell_in(Area::between(
                Cell::new(*columns.start(), 1),
                Cell::new(*columns.end(), height - 2),
            ));
            if cast.iter().all(|&(_, taken, _)| taken != cell) {
                map[cell] = Tile::Floor;
                cast.push((kind, cell, fields));
            }
        }
        // The usual card is the first of the built-in hazards, and the others are the first game's too.
        let cards: Vec<_> =
            pieces.hazards.iter().filter(|hazard| hazard.is_reserved).map(|hazard| hazard.id).collect();
        let mut hand: Vec<_> =
            (0..par).map(|_| if dice.chance(0.6) { cards[0] } else { dice.pick(&cards) }).collect();
        hand.sort();
        // A spare hazard lets a player win below full marks.
        if par < MOST_PAR {
            hand.push(hand[0]);
        }
        hand.sort();
        Self { name: name.into(), par, map, cast, hand }
    }

    fn refine(&mut self, game: &mut Game, mut level: Arc<Level>, effort: &mut Effort) -> Option<()> {
        game.restart(&level, 0);
        if effort.finish(game)? != Outcome::TooFewHeroes || game.turn() <= 2 {
            return None;
        }
        let mut hazards = 1;
        let mut puddles = self.map.width() * self.map.height() / 8;
        loop {
            let found = wins_with(game, &level, 0, hazards, MOST_TO_SPOIL, effort);
            let mut answers = found.answers;
            let allowed = if hazards == self.par { MOST_ANSWERS } else { 0 };
            if !found.complete || answers.len() == MOST_TO_SPOIL || (allowed > 0 && answers.is_empty()) {
                return None;
            } else if answers.is_empty() {
                hazards += 1;
                continue;
            } else if answers.len() <= allowed {
                return Some(());
            }
            while answers.len() > allowed {
                let cell = self.best_puddle(&answers).filter(|_| puddles > 0)?;
                self.map[cell] = Tile::WetFloor;
                puddles -= 1;
                answers.retain(|answer| !fires(answer).any(|fire| fire == cell));
            }
            // A puddle also puts out a RollingFireball, which may open new answers: count them all again.
            level = self.level()?;
            hazards = 1;
        }
    }

    /// Chooses the cell where a puddle would spoil the most answers.
    fn best_puddle(&self, answers: &[Answer]) -> Option<Cell> {
        let cells: Vec<_> =
            answers.iter().flat_map(fires).filter(|&cell| self.map[cell] == Tile::Floor).collect();
        let spoilt = |cell: &Cell| cells.iter().filter(|other| *other == cell).count();
        let spares_one = |cell: &Cell| answers[0].len() < self.par || spoilt(cell) < answers.len();
        cells.iter().copied().filter(spares_one).max_by_key(spoilt)
    }

    fn level(&self) -> Option<Arc<Level>> {
        Source::new("puzzle.ron", self.to_ron()).parse().ok().map(Arc::new)
    }

    fn to_ron(&self) -> String {
        let Self { name, par, map, cast, hand } = self;
        let row = |y| (0..map.width()).map(|x| map[Cell::new(x, y)].symbol()).collect::<String>();
        let rows: String = (0..map.height()).map(|y| format!("        {:?},\n", row(y))).collect();
        let roles: String = cast
            .iter()
            .map(|(kind, at, rest)| format!("        (kind: {}, at: {at}{rest}),\n", kind.name.written()))
            .collect();
        let hand =
            hand.iter().map(|&card| built_in_pieces()[card].name.written()).collect::<Vec<_>>().join(", ");
        let save = cast.iter().filter(|(kind, ..)| kind.side == Side::Heroes).count();
        format!(
            "Board(\n    version: 1,\n    name: {name:?},\n    map: [\n{rows}    ],\n    cast: [\n{roles}    ],\n    \
             hand: [{hand}],\n    placing: Before,\n    seed: 1,\n    save: {save},\n    turns: {},\n    par: {par},\n)\n",
            2 * map.width(),
        )
    }
}

fn fires(answer: &Answer) -> impl Iterator<Item = Cell> {
    answer
        .iter()
        .map(|order| order.placement)
        .filter(|placement| built_in_pieces()[placement.hazard].is_fire)
        .map(|placement| placement.cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::solver::solve;

    #[test]
    fn a_puzzle_has_the_size_and_par_asked_for_and_few_answers() {
        for (size, par, seed) in [(SMALLEST, 1, 0), (LARGEST, 1, 1), (SMALLEST, 2, 2), (USUAL_SIZE, 2, 3)] {
            let make = || generate("A", size, par, seed, &Monitor::default()).unwrap();
            let level = Arc::new(Source::new("a.ron", make()).parse().unwrap());
            let solution = solve(&level, 1, usize::MAX, &mut Effort::of(u64::MAX));
            assert_eq!(((level.map.width(), level.map.height()), solution.par()), (size, Some(par)));
            assert!(solution.answers.len() <= MOST_ANSWERS && (par > 1 || make() == make()));
        }
    }
}

//! A hall as the generator lays it out, and its text as a level.

use std::fmt::Write;

use super::Hero;
use crate::{
    grid::{Area, Cell},
    level::{
        Scenery,
        descent::{Act, HallPlan},
    },
    pieces::{Catalogue, Dice, Hazard, Kind, Map, Tile},
};

const ROWS: i32 = 5;
pub(super) const MIDDLE_ROW: i32 = (ROWS + 1) / 2;
/// Nothing stands in the columns before this one, so that the player has a turn or two to look around.
const FIRST_USED_COLUMN: i32 = 4;

const GAPS_IN_A_WALL: usize = 2;

#[derive(Clone)]
pub(super) struct FloorPlan<'a> {
    pub plan: &'a HallPlan,
    look: Scenery,
    pub map: Map,
    heroes: Vec<(Hero, Cell)>,
    pub monsters: Vec<PlacedMonster>,
    pub hazards: Vec<(Hazard, Cell)>,
    deck: Vec<Hazard>,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedMonster {
    pub kind: Kind,
    pub cell: Cell,
    pub health: i32,
    pub strength: i32,
    /// The turn on which it enters, unless it is there from the start.
    pub enters: Option<u32>,
}

impl<'a> FloorPlan<'a> {
    /// Lays out the walls, the floor and the heroes, and shuffles the deck.
    pub fn new(act: &Act, plan: &'a HallPlan, party: &[Hero], deck: &[Hazard], dice: &mut Dice) -> Self {
        let mut rows: Vec<_> = (1..=ROWS).collect();
        dice.shuffle(&mut rows);
        let heroes = party.iter().zip(rows).map(|(&hero, row)| (hero, Cell::new(1, row))).collect();
        let mut deck = deck.to_vec();
        dice.shuffle(&mut deck);
        let map = draw_map(plan, dice);
        Self { plan, look: act.look, map, heroes, monsters: Vec::new(), hazards: Vec::new(), deck }
    }

    /// Lists the dry cells that have no hazard yet, leaving out the first few columns and the last.
    pub fn free_cells(&self) -> Vec<Cell> {
        let is_free =
            |&cell: &Cell| self.map[cell] == Tile::Floor && self.hazards.iter().all(|&(_, at)| at != cell);
        inner_area(self.plan).cells().filter(is_free).collect()
    }

    pub fn wounds(&self) -> Vec<i32> {
        self.heroes.iter().map(|(hero, _)| hero.wounds()).collect()
    }

    pub fn text(&self, pieces: &Catalogue) -> String {
        let entry = |kind: Kind, cell: Cell, health, strength| {
            format!(
                "kind: \"{}\", at: {cell}, health: {health}, strength: {strength}",
                pieces[kind].name.written()
            )
        };
        let (mut cast, mut entrances) = (String::new(), String::new());
        for &(hero, cell) in &self.heroes {
            let _ = write!(cast, "({}), ", entry(hero.kind, cell, hero.full_health, hero.strength));
        }
        for &PlacedMonster { kind, cell, health, strength, enters } in &self.monsters {
            let entry = entry(kind, cell, health, strength);
            let _ = match enters {
                Some(turn) => write!(entrances, "({entry}, turn: {turn}), "),
                None => write!(cast, "({entry}), "),
            };
        }
        let hazard = |&(hazard, cell): &(Hazard, Cell)| {
            format!("(kind: \"{}\", at: {cell}), ", pieces[hazard].name.written())
        };
        let hazards: String = self.hazards.iter().map(hazard).collect();
        let hand: String =
            self.deck.iter().map(|&card| format!("\"{}\", ", pieces[card].name.written())).collect();
        let row = |y| (0..self.map.width()).map(|x| self.map[Cell::new(x, y)].symbol()).collect::<String>();
        let rows: Vec<_> = (0..self.map.height()).map(row).collect();
        let [name, story] =
            [&self.plan.name, &self.plan.story].map(|words| ron::to_string(words).expect("it is plain text"));
        let defeat = self
            .plan
            .boss
            .map(|boss| format!("defeat: \"{}\",", pieces[boss].name.written()))
            .unwrap_or_default();
        format!(
            "Board(name: {name}, story: {story}, look: {:?}, map: {rows:?}, cast: [{cast}], \
             entrances: [{entrances}], hazards: [{hazards}], hand: [{hand}], turns: {}, {defeat})",
            self.look,
            2 * self.plan.width,
        )
    }
}

fn inner_area(plan: &HallPlan) -> Area {
    Area::between(Cell::new(FIRST_USED_COLUMN, 1), Cell::new(plan.width - 1, ROWS))
}

/// A boss stands in a niche in the east wall, where any other hall has its stairs.
fn draw_map(plan: &HallPlan, dice: &mut Dice) -> Map {
    let east_wall = plan.width + 1;
    let mut map = Map::filled(east_wall + if plan.boss.is_some() { 2 } else { 1 }, ROWS + 2, Tile::Wall);
    map.fill(Area::between(Cell::new(1, 1), Cell::new(plan.width, ROWS)), Tile::Floor);
    if plan.boss.is_some() {
        map[Cell::new(east_wall, MIDDLE_ROW)] = Tile::Floor;
    } else {
        let top = dice.between(1..=ROWS - 2);
        map.fill(Area::between(Cell::new(east_wall, top), Cell::new(east_wall, top + 2)), Tile::Cave);
    }
    for nth in 1..=plan.walls {
        let column = 1 + plan.width * nth / (plan.walls + 1) + dice.between(0..=1);
        let mut rows: Vec<_> = (1..=ROWS).collect();
        dice.shuffle(&mut rows);
        for &row in &rows[GAPS_IN_A_WALL..] {
            map[Cell::new(column, row)] = Tile::Wall;
        }
    }
    // A pillar touches no wall and no other pillar, so none can stop a hero.
    for _ in 0..plan.width / 3 {
        let cell = dice.cell_in(inner_area(plan));
        if cell.around(1).cells().all(|near| !(1..=ROWS).contains(&near.y) || map[near] == Tile::Floor) {
            map[cell] = Tile::Wall;
        }
    }
    for _ in 0..dice.between(0..=2) {
        let puddle = dice.cell_in(inner_area(plan));
        for cell in [puddle, puddle + Cell::new(1, 0)] {
            if map[cell] == Tile::Floor {
                map[cell] = Tile::WetFloor;
            }
        }
    }
    map
}

//! A hall's map: its floor, the walls around that, and its way out.

use super::layout::FIRST_COLUMN;
use crate::{
    grid::{Area, Cell},
    level::descent::{HALL_ROWS, HallRecipe},
    pieces::{Dice, Map, Tile},
};

pub(super) const MIDDLE_ROW: i32 = (HALL_ROWS + 1) / 2;
const GAPS_IN_A_WALL: usize = 2;

/// Nothing lies in the two columns that the heroes begin with, so that the player has a turn to look around.
pub(super) fn furnished_area(recipe: &HallRecipe) -> Area {
    Area::between(Cell::new(FIRST_COLUMN + 2, 1), Cell::new(recipe.width, HALL_ROWS))
}

/// A boss that has no ring stands in a niche in the east wall, where any other hall has its stairs.
pub(super) fn draw(recipe: &HallRecipe, exits: usize, dice: &mut Dice) -> Map {
    let east_wall = recipe.width + 1;
    let has_a_niche = recipe.boss.is_some() && !recipe.is_a_ring;
    let mut map = Map::filled(east_wall + 1 + i32::from(has_a_niche), HALL_ROWS + 2, Tile::Wall);
    let rows = |column, top, bottom| Area::between(Cell::new(column, top), Cell::new(column, bottom));
    match &recipe.floor {
        Some(floor) => copy(floor, &mut map, dice),
        None => invent(recipe, &mut map, dice),
    }
    if recipe.is_a_ring {
        map.fill(rows(0, 1, HALL_ROWS), Tile::Floor);
        map.fill(rows(east_wall, 1, HALL_ROWS), Tile::Floor);
    } else if has_a_niche {
        map[Cell::new(east_wall, MIDDLE_ROW)] = Tile::Floor;
    } else if exits == 2 {
        map.fill(rows(east_wall, 1, MIDDLE_ROW - 1), Tile::Cave);
        map.fill(rows(east_wall, MIDDLE_ROW + 1, HALL_ROWS), Tile::Cave);
    } else {
        map.fill(rows(east_wall, MIDDLE_ROW - 1, MIDDLE_ROW + 1), Tile::Cave);
    }
    map
}

/// The maker's floor is upside down as often as not.
fn copy(floor: &Map, map: &mut Map, dice: &mut Dice) {
    let is_upside_down = dice.chance(0.5);
    for (Cell { x, y }, &tile) in floor.iter() {
        map[Cell::new(x + 1, if is_upside_down { HALL_ROWS - y } else { y + 1 })] = tile;
    }
}

fn invent(recipe: &HallRecipe, map: &mut Map, dice: &mut Dice) {
    map.fill(Area::between(Cell::new(1, 1), Cell::new(recipe.width, HALL_ROWS)), Tile::Floor);
    for nth in 1..=recipe.walls {
        let column =
            1 + recipe.width * nth / (recipe.walls + 1) + dice.between(0..=i32::from(recipe.width > 9));
        let mut rows: Vec<_> = (1..=HALL_ROWS).collect();
        dice.shuffle(&mut rows);
        for &row in &rows[GAPS_IN_A_WALL..] {
            map[Cell::new(column, row)] = Tile::Wall;
        }
    }
    let middle = Area::between(Cell::new(FIRST_COLUMN + 3, 1), Cell::new(recipe.width - 1, HALL_ROWS));
    // A pillar touches no wall and no other pillar, so none can stop a hero.
    for _ in 0..recipe.width / 3 {
        let cell = dice.cell_in(middle);
        if cell.around(1).cells().all(|near| !(1..=HALL_ROWS).contains(&near.y) || map[near] == Tile::Floor) {
            map[cell] = Tile::Wall;
        }
    }
    for _ in 0..dice.between(0..=2) {
        let puddle = dice.cell_in(middle);
        for cell in [puddle, puddle + Cell::new(1, 0)] {
            if map[cell] == Tile::Floor {
                map[cell] = Tile::WetFloor;
            }
        }
    }
}

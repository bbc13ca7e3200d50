//! Anything from an archipelago to a land of lakes. The gold lies behind a lock, whose tool may lie
//! behind another.

use super::builder::{LOCKS, MapBuilder};
use crate::{
    grid::{Area, Cell, Grid},
    pieces::{Item, Map, Tile},
};

pub fn draw(builder: &mut MapBuilder) -> Option<()> {
    let cells = builder.map.width() * builder.map.height();
    let wanted = cells * builder.dice.between(22..=62) / 100;
    while (builder.map.iter().filter(|&(_, &tile)| tile == Tile::Floor).count() as i32) < wanted {
        raise_island(builder)?;
    }
    for _ in 0..builder.dice.between(0..=cells / 40) {
        let tile = builder.dice.pick(&[Tile::Tree, Tile::Tree, Tile::Wall]);
        let first = builder.put(tile, |_| true)?;
        let way = builder.dice.below(4);
        let row = std::iter::successors(Some(first), |cell| Some(cell.neighbours()[way]));
        let length = builder.dice.below(5) + 1;
        for cell in row.take(length).filter(|&cell| builder.map.at(cell) == Tile::Floor).collect::<Vec<_>>() {
            builder.map[cell] = tile;
        }
    }

    let start = builder.choose_start(|_| true)?;
    let mut item = Item::Gold;
    let first_lock = builder.dice.below(3);
    let mut away = builder.map.width().max(builder.map.height()) / 3;
    for lock in 0..builder.dice.between(1..=3) as usize {
        let (obstacle, tool) = LOCKS[(first_lock + lock) % 3];
        lock_up(builder, item, obstacle, |cell| cell.distance(start) >= away)?;
        item = tool;
        away = 3;
    }
    builder.put(Tile::Item(item), |_| true)?;
    moor_boats(builder, start);
    Some(())
}

fn raise_island(builder: &mut MapBuilder) -> Option<()> {
    let mut middle = builder.pick(|_, _| true)?;
    let largest = 2 + builder.map.width().min(builder.map.height()) / 12;
    for _ in 0..builder.dice.between(1..=4) {
        let radius = builder.dice.between(2..=largest);
        let within =
            |cell: &Cell| (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2) <= radius * radius + 1;
        let inland = builder.inland();
        for cell in middle.around(radius).cells().filter(within).filter(|&cell| inland.contains(cell)) {
            builder.map[cell] = Tile::Floor;
        }
        middle = middle
            + Cell::new(builder.dice.between(-radius..=radius), builder.dice.between(-radius..=radius));
    }
    Some(())
}

/// Rings an item with trees, or with walls that may have a door in them.
fn lock_up(builder: &mut MapBuilder, item: Item, obstacle: Tile, test: impl Fn(Cell) -> bool) -> Option<()> {
    let is_clear = |map: &Map, ring: Area| ring.cells().all(|cell| matches!(map.at(cell), Tile::Floor));
    let middle = builder.pick(|map, cell| test(cell) && is_clear(map, cell.around(1)))?;
    builder.fill(middle.around(1), if obstacle == Tile::Tree { Tile::Tree } else { Tile::Wall });
    builder.map[builder.dice.pick(&middle.neighbours())] = obstacle;
    builder.map[middle] = Tile::Item(item);
    Some(())
}

/// Moors one boat at a time, on a shore that can be reached, until no more water can be opened up.
fn moor_boats(builder: &mut MapBuilder, start: Cell) {
    let mut sailed = Grid::over(builder.map.area(), false);
    let mut shore = builder.steps_from(start, Tile::is_footing);
    for _ in 0..3 {
        let is_berth = |map: &Map, cell: Cell| {
            map[cell] == Tile::Water
                && !sailed[cell]
                && cell.neighbours().iter().any(|&near| shore.at(near).is_some())
        };
        let Some(berth) = builder.pick(is_berth) else { return };
        builder.map[berth] = Tile::Boat;
        for (cell, steps) in builder.steps_from(berth, Tile::is_wet).iter() {
            sailed[cell] |= steps.is_some();
        }
        shore = builder.steps_from(start, |tile| tile.is_footing() || tile.is_wet());
    }
}

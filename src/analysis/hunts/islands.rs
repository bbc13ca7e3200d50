//! Anything from an archipelago to a land of lakes. The gold lies behind a lock, whose tool may lie
//! behind another.

use super::site::{LOCKS, Site};
use crate::{
    grid::{Area, Cell, Grid},
    pieces::{Item, Map, Tile},
};

pub fn draw(site: &mut Site) -> Option<()> {
    let cells = site.map.width() * site.map.height();
    let wanted = cells * site.dice.between(22..=62) / 100;
    while (site.map.iter().filter(|&(_, &tile)| tile == Tile::Floor).count() as i32) < wanted {
        raise_island(site)?;
    }
    for _ in 0..site.dice.between(0..=cells / 40) {
        let tile = site.dice.pick(&[Tile::Tree, Tile::Tree, Tile::Wall]);
        let first = site.drop(tile, |_| true)?;
        let way = site.dice.below(4);
        let row = std::iter::successors(Some(first), |cell| Some(cell.neighbours()[way]));
        let length = site.dice.below(5) + 1;
        for cell in row.take(length).filter(|&cell| site.map.at(cell) == Tile::Floor).collect::<Vec<_>>() {
            site.map[cell] = tile;
        }
    }

    let start = site.choose_start(|_| true)?;
    let mut item = Item::Gold;
    let first_lock = site.dice.below(3);
    let mut away = site.map.width().max(site.map.height()) / 3;
    for lock in 0..site.dice.between(1..=3) as usize {
        let (obstacle, tool) = LOCKS[(first_lock + lock) % 3];
        lock_up(site, item, obstacle, |cell| cell.distance(start) >= away)?;
        item = tool;
        away = 3;
    }
    site.drop(Tile::Item(item), |_| true)?;
    moor_boats(site, start);
    Some(())
}

fn raise_island(site: &mut Site) -> Option<()> {
    let mut middle = site.pick(|_, _| true)?;
    let largest = 2 + site.map.width().min(site.map.height()) / 12;
    for _ in 0..site.dice.between(1..=4) {
        let radius = site.dice.between(2..=largest);
        let within =
            |cell: &Cell| (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2) <= radius * radius + 1;
        let inland = site.inland();
        for cell in middle.around(radius).cells().filter(within).filter(|&cell| inland.contains(cell)) {
            site.map[cell] = Tile::Floor;
        }
        middle = middle + Cell::new(site.dice.between(-radius..=radius), site.dice.between(-radius..=radius));
    }
    Some(())
}

/// Rings an item with trees, or with walls that may have a door in them.
fn lock_up(site: &mut Site, item: Item, obstacle: Tile, test: impl Fn(Cell) -> bool) -> Option<()> {
    let is_clear = |map: &Map, ring: Area| ring.cells().all(|cell| matches!(map.at(cell), Tile::Floor));
    let middle = site.pick(|map, cell| test(cell) && is_clear(map, cell.around(1)))?;
    site.fill(middle.around(1), if obstacle == Tile::Tree { Tile::Tree } else { Tile::Wall });
    site.map[site.dice.pick(&middle.neighbours())] = obstacle;
    site.map[middle] = Tile::Item(item);
    Some(())
}

/// One boat at a time, on a shore that can be reached, until no more water can be opened up.
fn moor_boats(site: &mut Site, start: Cell) {
    let mut sailed = Grid::over(site.map.area(), false);
    let mut shore = site.steps_from(start, Tile::is_footing);
    for _ in 0..3 {
        let is_berth = |map: &Map, cell: Cell| {
            map[cell] == Tile::Water
                && !sailed[cell]
                && cell.neighbours().iter().any(|&near| shore.at(near).is_some())
        };
        let Some(berth) = site.pick(is_berth) else { return };
        site.map[berth] = Tile::Boat;
        for (cell, steps) in site.steps_from(berth, Tile::is_wet).iter() {
            sailed[cell] |= steps.is_some();
        }
        shore = site.steps_from(start, |tile| tile.is_footing() || tile.is_wet());
    }
}

//! Anything from an archipelago to a land of lakes. Some of the stops on it are locked up.

use super::builder::MapBuilder;
use crate::{
    grid::{Area, Cell},
    pieces::{Item, Map, Tile},
};

pub fn draw(builder: &mut MapBuilder) -> Option<Vec<Cell>> {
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
    let away = builder.map.width().max(builder.map.height()) / 3;
    let mut stops = Vec::new();
    for _ in 0..builder.dice.between(0..=2) {
        stops.push(builder.pick(|map, cell| map[cell] == Tile::Floor && cell.distance(start) >= 3)?);
    }
    stops.push(lock_up(builder, |cell| {
        cell.distance(start) >= away && stops.iter().all(|stop| stop.distance(cell) > 1)
    })?);
    Some(stops)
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

/// Rings a cell with trees, or with walls that may have a door in them, and returns it.
fn lock_up(builder: &mut MapBuilder, test: impl Fn(Cell) -> bool) -> Option<Cell> {
    let is_clear = |map: &Map, ring: Area| ring.cells().all(|cell| matches!(map.at(cell), Tile::Floor));
    let middle = builder.pick(|map, cell| test(cell) && is_clear(map, cell.around(1)))?;
    let locks = if builder.edition.has(Tile::Item(Item::Dynamite)) { 3 } else { 2 };
    let obstacle = builder.dice.pick(&[Tile::Tree, Tile::Door, Tile::Wall][..locks]);
    builder.fill(middle.around(1), if obstacle == Tile::Tree { Tile::Tree } else { Tile::Wall });
    builder.map[builder.dice.pick(&middle.neighbours())] = obstacle;
    builder.map[middle] = Tile::Floor;
    Some(middle)
}

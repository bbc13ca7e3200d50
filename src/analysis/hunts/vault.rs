//! Rock with pockets of dynamite in it. One chain of them leads to the gold with none to spare, and
//! the others cost more than they hold.

use super::builder::MapBuilder;
use crate::{
    grid::{Cell, Grid, Heading},
    pieces::{Item, Map, Tile},
};

const DYNAMITE: Tile = Tile::Item(Item::Dynamite);

pub fn draw(builder: &mut MapBuilder) -> Option<()> {
    builder.fill(builder.inland(), Tile::Floor);
    let loose = builder.dice.between(1..=2);
    let mut held = loose;
    let chambers = builder.dice.between(2..=(builder.map.width() * builder.map.height() / 60).clamp(2, 6));
    let mut dug = Grid::over(builder.map.area(), false);
    let mut last: Option<(Cell, Heading)> = None;
    for chamber in 1..=chambers {
        let is_last = chamber == chambers;
        let walls = if is_last { held } else { builder.dice.between(1..=held.min(2)) };
        let loot = if is_last {
            vec![Tile::GOLD]
        } else {
            vec![DYNAMITE; builder.dice.between(walls..=walls + i32::from(held < 3)) as usize]
        };
        held += loot.len() as i32 - walls;
        let from = last.filter(|_| builder.dice.chance(0.7));
        last = Some((0..20).find_map(|_| tunnel(builder, &mut dug, from, walls, &loot))?);
    }
    for _ in 0..builder.dice.between(1..=3) {
        let walls = builder.dice.between(1..=2);
        let bait = if walls == 1 {
            builder.dice.pick(&[Tile::Item(Item::Axe), Tile::Item(Item::Key)])
        } else {
            DYNAMITE
        };
        (0..20).find_map(|_| tunnel(builder, &mut dug, None, walls, &[bait]));
    }

    let shore = builder.steps_from(builder.inland().min, Tile::is_footing);
    builder.choose_start(|cell| shore[cell].is_some())?;
    for _ in 0..loose {
        builder.put(DYNAMITE, |cell| shore[cell].is_some())?;
    }
    Some(())
}

/// Lays some walls and then a chamber, on from the last chamber or in from the open, and packs rock
/// around them. Returns where it ends.
fn tunnel(
    builder: &mut MapBuilder,
    dug: &mut Grid<bool>,
    from: Option<(Cell, Heading)>,
    walls: i32,
    loot: &[Tile],
) -> Option<(Cell, Heading)> {
    let (mouth, mut heading) = match from {
        Some(end) => end,
        None => (builder.pick(|map: &Map, cell| map[cell] == Tile::Floor)?, builder.dice.pick(&Heading::ALL)),
    };
    let mut cells = vec![mouth];
    for _ in 0..walls as usize + loot.len() {
        heading = builder.dice.pick(&[heading, heading, heading, heading.left(), heading.right()]);
        cells.push(cells.last()?.step(heading));
    }
    let room = builder.inland().grown(-2);
    let way = &cells[1..];
    let is_fresh = |&cell: &Cell| {
        room.contains(cell) && !dug[cell] && cell.neighbours().iter().all(|&near| near == mouth || !dug[near])
    };
    if !way.iter().all(is_fresh) {
        return None;
    }
    let (passage, chamber) = way.split_at(walls as usize);
    // The rock must be as thick as the way in is long, or there would be a cheaper one.
    let is_near = |cell: &Cell| {
        chamber.iter().any(|inner| (inner.x - cell.x).abs() + (inner.y - cell.y).abs() <= walls.min(2))
    };
    let rock: Vec<_> =
        builder.inland().cells().filter(|&cell| is_near(&cell) && cell != mouth && !dug[cell]).collect();
    for &cell in rock.iter().chain(passage) {
        builder.map[cell] = Tile::Wall;
    }
    for (&cell, &tile) in chamber.iter().zip(loot) {
        builder.map[cell] = tile;
    }
    for &cell in &cells {
        dug[cell] = true;
    }
    Some((*cells.last()?, heading))
}

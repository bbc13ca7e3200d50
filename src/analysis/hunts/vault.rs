//! Small chambers in rock or, where there is no dynamite, islets in lakes. One chain of them leads to the gold
//! with nothing to spare, and the others cost more than they hold.

use super::builder::MapBuilder;
use crate::{
    grid::{Area, Cell},
    pieces::{Edition, Item, Map, Tile},
};

pub fn draw(builder: &mut MapBuilder) -> Option<Vec<Cell>> {
    builder.fill(builder.inland(), Tile::Floor);
    builder.wall_in_steps = 60;
    let most = (builder.map.width() * builder.map.height() / 70).clamp(2, 6);
    let wanted = builder.dice.between(2..=most) as usize;
    let decoys = builder.dice.between(0..=2) as usize;
    let mut chambers = Vec::new();
    let mut last = None;
    for nth in 0..wanted + decoys {
        let near = last.filter(|_| builder.dice.chance(0.6));
        let Some((middle, bait)) = dig(builder, &chambers, near) else { break };
        if nth >= wanted && builder.dice.chance(0.5) {
            builder.map[middle] = bait;
        }
        chambers.push(middle);
        last = Some(middle);
    }
    chambers.truncate(wanted);
    let shore = builder.steps_from(builder.inland().min, Tile::is_footing);
    builder.choose_start(|cell| shore[cell].is_some())?;
    (!chambers.is_empty()).then_some(chambers)
}

/// Makes a chamber, perhaps beside the last. Returns its middle, and the supply that gets into it.
fn dig(builder: &mut MapBuilder, others: &[Cell], near: Option<Cell>) -> Option<(Cell, Tile)> {
    let room = builder.inland().grown(-3);
    let is_fit = |_: &Map, cell: Cell| {
        room.contains(cell)
            && others.iter().all(|other| other.distance(cell) >= 3 && other.steps_to(cell) >= 4)
            && near.is_none_or(|near| near.distance(cell) <= 4)
    };
    let middle = builder.pick(is_fit)?;
    let is_a_lake = match builder.edition {
        Edition::Stepping => true,
        edition => edition == Edition::Step && builder.dice.chance(0.5),
    };
    let (barrier, supply) = if is_a_lake { (Tile::Water, Item::Stone) } else { (Tile::Wall, Item::Dynamite) };
    let chamber = Area::between(
        middle,
        middle + builder.dice.pick(&[Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1)]),
    );
    let thickness = builder.dice.between(1..=2);
    let inland = builder.inland().grown(-1);
    for cell in chamber.grown(thickness).cells().filter(|&cell| inland.contains(cell)) {
        let is_another =
            others.iter().any(|&other| Area::between(other, other + Cell::new(1, 1)).contains(cell));
        if cell.steps_to(chamber.nearest(cell)) <= thickness + 1 && !is_another {
            builder.map[cell] = barrier;
        }
    }
    builder.fill(chamber, Tile::Floor);
    Some((middle, Tile::Item(supply)))
}

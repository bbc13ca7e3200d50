//! A maze with a few loops. Trees, doors, rubble and pools lie in its corridors, and the gold is far in.

use super::builder::MapBuilder;
use crate::{
    grid::Cell,
    pieces::{Map, Tile},
};

pub fn draw(builder: &mut MapBuilder) -> Option<Vec<Cell>> {
    builder.fill(builder.inland(), Tile::Wall);
    let inside = builder.inland().grown(-1);
    let mut trail = vec![inside.min];
    builder.map[inside.min] = Tile::Floor;
    while let Some(&cell) = trail.last() {
        let beyond = |wall: Cell| wall + wall - cell;
        let is_fresh =
            |&wall: &Cell| inside.contains(beyond(wall)) && builder.map[beyond(wall)] == Tile::Wall;
        let walls: Vec<_> = cell.neighbours().into_iter().filter(is_fresh).collect();
        if walls.is_empty() {
            trail.pop();
        } else {
            let wall = builder.dice.pick(&walls);
            builder.map[wall] = Tile::Floor;
            builder.map[beyond(wall)] = Tile::Floor;
            trail.push(beyond(wall));
        }
    }
    let cells = builder.map.width() * builder.map.height();
    let is_partition = |map: &Map, cell: Cell| {
        map[cell] == Tile::Wall && (cell.x + cell.y) % 2 == 1 && inside.contains(cell)
    };
    for _ in 0..builder.dice.between(0..=cells / 45) {
        let gap = builder.pick(is_partition)?;
        builder.map[gap] = builder.dice.pick(&[Tile::Floor, Tile::Floor, Tile::Tree]);
    }

    let start = builder.choose_start(|cell| cell.x % 2 == 0 && cell.y % 2 == 0)?;
    let steps = builder.steps_from(start, Tile::is_footing);
    let furthest = steps.iter().filter_map(|(_, &steps)| steps).max()?;
    let gold = builder.put(Tile::Floor, |cell| steps[cell] > Some(furthest / 2))?;
    let from_gold = builder.steps_from(gold, Tile::is_footing);
    let is_on_the_way =
        |cell| cell != gold && steps[cell].zip(from_gold[cell]).map(|(to, from)| to + from) == steps[gold];
    for obstacle in [Tile::Tree, Tile::Door, builder.dice.pick(&[Tile::Wall, Tile::Water])] {
        if builder.dice.chance(0.5) {
            builder.put(obstacle, is_on_the_way)?;
        }
    }
    builder.wall_in_steps = 300;
    Some(vec![gold])
}

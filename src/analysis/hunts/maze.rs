//! A maze with a few loops. Trees and doors stand in its corridors, and the gold is far in.

use super::site::{LOCKS, Site};
use crate::{
    grid::Cell,
    pieces::{Item, Map, Tile},
};

pub fn draw(site: &mut Site) -> Option<()> {
    site.fill(site.inland(), Tile::Wall);
    let inside = site.inland().grown(-1);
    let mut trail = vec![inside.min];
    site.map[inside.min] = Tile::Floor;
    while let Some(&cell) = trail.last() {
        let beyond = |wall: Cell| wall + wall - cell;
        let is_fresh = |&wall: &Cell| inside.contains(beyond(wall)) && site.map[beyond(wall)] == Tile::Wall;
        let walls: Vec<_> = cell.neighbours().into_iter().filter(is_fresh).collect();
        if walls.is_empty() {
            trail.pop();
        } else {
            let wall = site.dice.pick(&walls);
            site.map[wall] = Tile::Floor;
            site.map[beyond(wall)] = Tile::Floor;
            trail.push(beyond(wall));
        }
    }
    let cells = site.map.width() * site.map.height();
    let is_partition = |map: &Map, cell: Cell| {
        map[cell] == Tile::Wall && (cell.x + cell.y) % 2 == 1 && inside.contains(cell)
    };
    for _ in 0..site.dice.between(0..=cells / 45) {
        let gap = site.pick(is_partition)?;
        site.map[gap] = site.dice.pick(&[Tile::Floor, Tile::Floor, Tile::Tree]);
    }

    let start = site.choose_start(|cell| cell.x % 2 == 0 && cell.y % 2 == 0)?;
    let steps = site.steps_from(start, Tile::is_footing);
    let furthest = steps.iter().filter_map(|(_, &steps)| steps).max()?;
    let gold = site.drop(Tile::GOLD, |cell| steps[cell] > Some(furthest / 2))?;
    let from_gold = site.steps_from(gold, Tile::is_footing);
    for (obstacle, tool) in LOCKS {
        if site.dice.chance(0.5) {
            let on_the_way =
                |cell| steps[cell].zip(from_gold[cell]).map(|(to, from)| to + from) == steps[gold];
            site.drop(obstacle, on_the_way)?;
            let open = site.steps_from(start, |tile| !matches!(tile, Tile::Wall) && tile != obstacle);
            site.drop(Tile::Item(tool), |cell| open[cell].is_some())?;
        }
    }
    if site.dice.chance(0.25) {
        site.drop(Tile::Item(Item::Dynamite), |_| true)?;
    }
    Some(())
}

//! What stands on each cell: the things that matter to the rules, and the dressing that does not.

use bevy::prelude::*;

use super::{noise::hash, scene::Scene, scenery::Style, walls::is_tall};
use crate::{
    grid::{Cell, Heading},
    pieces::{Item, Tile},
    window::{art::item_sprite, board_view::corner},
};

/// A sprite's name, its frame, and the place of its top left.
pub type Stamp = (&'static str, usize, IVec2);

/// What stands on the cell and matters to the rules. It is drawn after the lighting, so that it stands out.
pub fn thing(scene: &Scene, cell: Cell) -> Option<Stamp> {
    let (name, shift) = match scene.map.at(cell) {
        Tile::Wall if scene.is_pillar(cell) => ("pillar", IVec2::new(0, -5)),
        Tile::Tree => ("tree", IVec2::ZERO),
        Tile::Door => ("door", IVec2::ZERO),
        Tile::Boat => ("boat", IVec2::new(0, -2)),
        Tile::SteppingStone => ("stepping_stone", IVec2::ZERO),
        Tile::WetFloor => ("wet_floor", IVec2::ZERO),
        Tile::Item(item) => (item_sprite(item), IVec2::ZERO),
        Tile::Cave if scene.has_stairs => ("stairs", IVec2::ZERO),
        Tile::Cave => match (0..3).find(|&up| is_shrine(scene, cell - Cell::new(0, up))) {
            Some(2) => ("cave", IVec2::new(-8, -39)),
            Some(_) => return None,
            None => ("cave_small", IVec2::new(-1, -4)),
        },
        Tile::Floor if scene.homes.contains(&cell) => ("home", IVec2::ZERO),
        _ => return None,
    };
    Some((name, hash(cell, 3) as usize, corner(cell) + shift))
}

/// Whether this is the top of a cave three cells high, with room for one great arch over them.
fn is_shrine(scene: &Scene, top: Cell) -> bool {
    let row = |down| top + Cell::new(0, down);
    let is_cave = |down| scene.map.at(row(down)) == Tile::Cave;
    (0..3).all(|down| is_cave(down) && scene.is_rock(row(down).step(Heading::East)))
        && !is_cave(-1)
        && !is_cave(3)
}

/// What grows or lies on the cell only for the look of it.
pub fn dressing(scene: &Scene, cell: Cell) -> Option<Stamp> {
    let luck = hash(cell, 4);
    let tile = scene.map.at(cell);
    let jitter = IVec2::new((luck >> 8) as i32 % 9, (luck >> 12) as i32 % 9);
    if !scene.underground {
        let grows =
            tile == Tile::Floor && luck.is_multiple_of(3) && is_amid(scene, cell, |tile| tile != Tile::Water);
        return grows.then(|| ("grass", (luck >> 4) as usize, corner(cell) + jitter + 1));
    }
    let at_edge = scene.is_rock(cell) && cell.around(1).cells().any(|near| !scene.is_rock(near));
    let near_cave = || cell.around(2).cells().any(|near| scene.map.at(near) == Tile::Cave);
    let tall = is_tall(scene, cell);
    let Style { wall_dressing: [upright, low, heap], floor_dressing: [rare, common], .. } = scene.style();
    let (name, shift) = match luck % 30 {
        _ if torch(scene, cell).is_some() || scene.is_inner_wall(cell) => return None,
        0 if tile == Tile::Floor => (rare, IVec2::ZERO),
        1..3 if tile == Tile::Floor => (common, jitter - 4),
        ..24 if is_tall(scene, cell.step(Heading::South)) => {
            ("stalactite", IVec2::new(jitter.x - 4, -jitter.y / 2))
        }
        _ if !at_edge || !(tall || is_thick(scene, cell)) => return None,
        ..20 if near_cave() => ("crystals", IVec2::ZERO),
        _ if tall && cell.x % 5 == 2 && cell.x > scene.map.width() / 3 => ("banner", IVec2::new(0, -6)),
        ..6 => (upright, IVec2::ZERO),
        6..11 => (low, IVec2::new(0, if tall { 0 } else { -3 })),
        11..15 => (heap, IVec2::new(0, 3)),
        _ => return None,
    };
    Some((name, 0, corner(cell) + shift))
}

/// Whether there is more rock behind this, so that it is the cavern's side and no mere pillar.
fn is_thick(scene: &Scene, cell: Cell) -> bool {
    (1..3).all(|down| scene.is_rock(cell + Cell::new(0, down)))
}

fn is_amid(scene: &Scene, cell: Cell, test: impl Fn(Tile) -> bool) -> bool {
    Heading::ALL.into_iter().all(|way| test(scene.map.at(cell.step(way))))
}

/// The top left of the torch on this cell, if it has one.
pub fn torch(scene: &Scene, cell: Cell) -> Option<IVec2> {
    if !scene.underground || !scene.is_rock(cell) || scene.is_inner_wall(cell) {
        None
    } else if is_tall(scene, cell) {
        (cell.x % 5 == 4).then(|| corner(cell) - IVec2::new(0, 6))
    } else {
        let faces_north = !scene.is_rock(cell.step(Heading::North)) && is_thick(scene, cell);
        (faces_north && cell.x % 7 == 2).then(|| corner(cell) - IVec2::new(0, 1))
    }
}

/// What moves on the cell: a sprite's name, its frames a second, and the place of its top left.
pub fn moving(scene: &Scene, cell: Cell) -> Option<(&'static str, f32, IVec2)> {
    let luck = hash(cell, 5);
    let somewhere = corner(cell) + IVec2::new((luck >> 8) as i32 % 9, (luck >> 12) as i32 % 11);
    match scene.map.at(cell) {
        Tile::Water if luck.is_multiple_of(2) => Some(("ripple", 2.5, somewhere.max(corner(cell) + 3))),
        Tile::Cave | Tile::Item(Item::Gold) => Some(("sparkle", 6.0, somewhere)),
        _ => Some(("torch", 7.0, torch(scene, cell)?)),
    }
}

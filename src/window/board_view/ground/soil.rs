//! What lies underfoot: flagstones or grass, water, and the shore between them.

use bevy::prelude::*;

use super::{
    noise::{banded, blend, blotches, hash},
    scene::Scene,
    scenery::Style,
};
use crate::{
    grid::{Cell, Heading},
    pieces::Tile,
    window::{
        art::{Ink, Rgb, sheet},
        board_view::{CELL, cell_of, corner},
    },
};

pub fn colour(scene: &Scene, style: &Style, point: IVec2) -> Option<Rgb> {
    let cell = cell_of(point);
    if scene.map.at(cell) == Tile::OffMap && !scene.underground {
        return brink(scene, point);
    }
    let (beach, surf) =
        if scene.underground { (Ink::LIT_STONE, Ink::SKY) } else { (Ink::BRASS, Ink::SILVER) };
    let colour = match dryness(scene, point) {
        ..0.03 if blotches(point * IVec2::new(1, 3), 24) < 0.78 => Ink::DEEP.rgb(),
        ..0.03 => Ink::NAVY.rgb(),
        ..0.12 => Ink::NAVY.rgb(),
        ..0.36 => Ink::SHALLOWS.rgb(),
        ..0.46 => surf.rgb(),
        ..0.68 => beach.rgb(),
        _ if scene.underground => flagstone(scene, style, point)?,
        _ => grass(point),
    };
    let in_shadow =
        [IVec2::new(0, 3), IVec2::new(2, 1)].iter().any(|back| scene.is_rock(cell_of(point - back)));
    Some(if in_shadow { colour.map(|channel| channel / 3 * 2) } else { colour })
}

/// Returns a value from 0 in open water to 1 inland. Blending between cells rounds every bay and headland.
fn dryness(scene: &Scene, point: IVec2) -> f32 {
    let own = scene.map.at(cell_of(point));
    let is_dry = |cell| {
        let tile = Some(scene.map.at(cell)).filter(|&tile| tile != Tile::OffMap).unwrap_or(own);
        f32::from(!tile.is_wet() && tile != Tile::SteppingStone)
    };
    let first = cell_of(point - CELL / 2);
    let along = ((point - CELL / 2 - corner(first)).as_vec2() + 0.5) / CELL as f32;
    let dryness = blend(first, ((along - 0.5) * 1.35 + 0.5).clamp(Vec2::ZERO, Vec2::ONE), is_dry);
    dryness + (blotches(point, 5) - 0.5) * 0.9 * dryness * (1.0 - dryness)
}

fn flagstone(scene: &Scene, style: &Style, point: IVec2) -> Option<Rgb> {
    let cell = cell_of(point);
    let first = cell_of(point - CELL / 2);
    let along = (point - CELL / 2 - corner(first)).as_vec2() / CELL as f32;
    let near_rock = blend(first, along, |cell| f32::from(scene.is_rock(cell)));
    // Moss creeps out from the walls, most where the daylight falls in from the west.
    let [fringe, moss, fleck] = style.growth;
    let damp = style.damp + near_rock + blotches(point, 29) * 0.7 + blotches(point, 4) * 0.2
        - point.x as f32 / 320.0;
    match damp {
        0.86.. if hash(Cell::new(point.x, point.y), 1).is_multiple_of(19) => Some(fleck),
        0.86.. => Some(moss),
        0.82.. => Some(fringe),
        _ => sheet::picture("floor", hash(cell, 2) as usize).tiled_at(point).map(|drawn| style.floor(drawn)),
    }
}

fn grass(point: IVec2) -> Rgb {
    let Cell { x, y } = cell_of(point);
    let colour = if banded(blotches(point, 21), 1.0, point) > 0.0 && blotches(point, 6) > 0.55 {
        Ink::GRASS.rgb().map(|channel| channel - channel / 10)
    } else {
        Ink::GRASS.rgb()
    };
    // A faint chequer, so that cells can be counted.
    if (x + y) % 2 == 0 { colour } else { colour.map(|channel| channel - channel / 16) }
}

/// The world ends at the map's edge, in a cliff or a waterfall.
fn brink(scene: &Scene, point: IVec2) -> Option<Rgb> {
    let shades = match scene.map.at(cell_of(point).step(Heading::North)) {
        Tile::OffMap => return None,
        Tile::Water | Tile::Boat | Tile::SteppingStone => [Ink::SHALLOWS, Ink::NAVY, Ink::DEEP, Ink::PANEL],
        _ => [Ink::WOOD, Ink::BARK, Ink::BARK, Ink::PANEL],
    };
    let depth = point.y.rem_euclid(CELL) + (blotches(IVec2::new(point.x, 0), 2) * 5.0) as i32;
    shades.get(depth as usize / 4).map(|shade| shade.rgb())
}

//! Walls, seen from above and a little from the south, joined up with their neighbours.

use bevy::prelude::*;

use super::scene::Scene;
use crate::{
    grid::{Cell, Heading},
    window::{
        art::{Ink, Rgb, sheet},
        board_view::{CELL, cell_of, corner},
    },
};

const TALL_FACE: i32 = 32;
const LOW_FACE: i32 = 6;

/// Whether this is the foot of a wall that is thick enough to be drawn tall without hiding floor.
pub fn is_tall(scene: &Scene, foot: Cell) -> bool {
    !scene.is_inner_wall(foot)
        && !scene.is_rock(foot.step(Heading::South))
        && (0..3).all(|up| scene.is_rock(foot - Cell::new(0, up)))
}

/// The colour of the wall at a point, if there is a wall there.
pub fn colour(scene: &Scene, point: IVec2) -> Option<Rgb> {
    if !scene.is_rock(cell_of(point)) {
        return None;
    }
    let open = |x, y| !scene.is_rock(cell_of(point + IVec2::new(x, y)));
    let borders = |reach: i32| open(-reach, 0) || open(reach, 0) || open(0, -reach);
    if !scene.underground {
        return match open(0, 7) {
            _ if borders(1) => Some(Ink::PANEL.rgb()),
            true => sheet::picture("masonry_face", 0).tiled_at(point.with_y(point.y.rem_euclid(CELL) - 9)),
            false => sheet::picture("masonry_top", 0).tiled_at(point),
        };
    }
    let at_corner = |reach: i32| (open(-reach, 0) || open(reach, 0)) && (open(0, -reach) || open(0, reach));
    if at_corner(1) {
        return None;
    }
    if borders(1) || open(0, 1) || at_corner(2) {
        return Some(Ink::NIGHT.rgb());
    }
    let scaled = |colour: Rgb, by: f32| colour.map(|channel| (f32::from(channel) * by) as u8);
    match height_on_face(scene, point) {
        Some((height, TALL_FACE)) => {
            let fade = if height < 3 { 0.75 } else { (1.9 - height as f32 / 22.0).min(1.15) };
            Some(scaled(sheet::picture("wall_face", 0).tiled_at(point)?, (fade * 8.0).round() / 8.0))
        }
        Some((height, _)) if height == LOW_FACE - 1 => Some(Ink::STEEL.rgb()),
        Some(_) => Some(scaled(sheet::picture("wall_face", 0).tiled_at(point)?, 0.6)),
        None if scene.is_inner_wall(cell_of(point)) && borders(2) => Some(Ink::SILVER.rgb()),
        None if scene.is_inner_wall(cell_of(point)) => {
            Some(scaled(sheet::picture("inner_wall_top", 0).tiled_at(point)?, 1.15))
        }
        None if borders(2) => Some(Ink::LIT_STONE.rgb()),
        None => {
            let brightness = if borders(9) || open(0, CELL) { 1.25 } else { 0.95 };
            Some(scaled(sheet::picture("wall_top", 0).tiled_at(point)?, brightness))
        }
    }
}

/// How far up a wall's south face the point is, and how high that face is.
fn height_on_face(scene: &Scene, point: IVec2) -> Option<(i32, i32)> {
    let mut column = (0..2).map(|down| cell_of(point) + Cell::new(0, down));
    let foot = column.find(|cell| !scene.is_rock(cell.step(Heading::South)))?;
    let height = corner(foot).y + CELL - 1 - point.y;
    let face = if is_tall(scene, foot) { TALL_FACE } else { LOW_FACE };
    (height < face).then_some((height, face))
}

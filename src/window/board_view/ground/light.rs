//! Torchlight, the emerald's glow, daylight from the way in, and the dark beyond the walls.

use bevy::prelude::*;

use super::{
    noise::{banded, blend},
    ornaments::torch,
    scene::Scene,
    scenery::Style,
};
use crate::{
    grid::{Area, Grid},
    pieces::Tile,
    window::{
        art::{Ink, Rgb},
        board_view::{CELL, cell_of, centre, corner},
    },
};

const EMERALD_GLOW: Vec3 = Vec3::new(-0.1, 1.15, 0.4);
const DAYLIGHT: Vec3 = Vec3::new(0.05, 0.35, 0.6);
/// How far a light reaches, in pixels.
const REACH: f32 = 62.0;

pub struct Lighting {
    style: Style,
    torches: Vec<Vec2>,
    caves: Vec<Vec2>,
    /// How much of each cell can be made out.
    seen: Grid<f32>,
}

impl Lighting {
    pub fn over(scene: &Scene, area: Area) -> Self {
        let lit_from = area.grown(REACH as i32 / CELL + 2).cells();
        let flame = |corner: IVec2| (corner + IVec2::new(CELL / 2, 12)).as_vec2();
        let mut seen = Grid::over(area.grown(1), 0.0);
        for cell in seen.area().cells() {
            let open = cell.around(3).cells().filter(|&near| !scene.is_rock(near));
            seen[cell] = open
                .map(|near| near.distance(cell))
                .min()
                .map_or(0.0, |far| [1.0, 1.0, 0.7, 0.3][far as usize]);
        }
        Self {
            style: scene.style(),
            torches: lit_from.clone().filter_map(|cell| torch(scene, cell)).map(flame).collect(),
            caves: lit_from.filter(|&cell| scene.map.at(cell) == Tile::Cave).map(centre).collect(),
            seen,
        }
    }

    pub fn apply(&self, colour: Rgb, point: IVec2) -> Rgb {
        let glow = |sources: &[Vec2], stretch: Vec2| {
            let distances =
                sources.iter().map(|&source| ((point.as_vec2() - source) * stretch).length_squared());
            let nearness = 1.0 - distances.fold(REACH * REACH, f32::min).sqrt() / REACH;
            banded(nearness.powf(1.4), 7.0, point)
        };
        let daylight =
            banded((1.0 - point.x as f32 / 110.0 + point.y as f32 / 900.0).clamp(0.0, 1.0), 5.0, point);
        let light = self.style.ambient
            + self.style.torchlight * glow(&self.torches, Vec2::new(1.2, 1.2))
            + EMERALD_GLOW * glow(&self.caves, Vec2::new(0.85, 1.1))
            + DAYLIGHT * daylight;

        let first = cell_of(point - CELL / 2);
        let along = (point - CELL / 2 - corner(first)).as_vec2() / CELL as f32;
        let seen = banded(blend(first, along, |cell| self.seen.at(cell)), 5.0, point);
        let channels = |colour: Rgb| Vec3::from(colour.map(f32::from));
        channels(Ink::NIGHT.rgb())
            .lerp(channels(colour) * light, seen)
            .to_array()
            .map(|channel| channel as u8)
    }
}

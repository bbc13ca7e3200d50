//! Cloud over whatever no explorer has seen. The player may thin it, to see the true map.

use bevy::prelude::*;

use super::{
    CELL, Layer, cell_of, centre,
    chunks::{ChunkPainter, Chunks},
    corner,
};
use crate::{
    grid::{Area, Cell, Grid},
    window::{
        art::{
            Ink, Picture,
            noise::{banded, hash},
        },
        session::{Fog, FogCover},
        state::FrameSet,
    },
};

/// How many cells the cloud billows out beyond the map.
const SURROUND: i32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Fog"), Cloud::default(), Chunks::on(Layer::Fog)));
    let systems = (notice_changes.run_if(resource_changed::<Fog>), paint, set_thickness);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw));
}

/// The fog as it was last painted.
#[derive(Component, Default)]
struct Cloud {
    seen: Grid<bool>,
}

#[derive(Component)]
struct CloudChunk;

fn notice_changes(fog: Res<Fog>, painted: Single<(&mut Cloud, &mut Chunks)>, mut commands: Commands) {
    let (mut cloud, mut chunks) = painted.into_inner();
    let old = std::mem::replace(&mut cloud.seen, fog.seen.clone());
    if old.area() != fog.seen.area() {
        return chunks.clear(&mut commands);
    }
    for (cell, _) in fog.seen.iter().filter(|&(cell, &seen)| old[cell] != seen) {
        let on_the_edge = !old.area().grown(-1).contains(cell);
        chunks.mark_stale(cell.around(if on_the_edge { SURROUND + 2 } else { 3 }));
    }
}

fn paint(painted: Single<(&Cloud, &mut Chunks)>, mut painter: ChunkPainter) {
    let (Cloud { seen }, mut chunks) = painted.into_inner();
    if seen.width() == 0 {
        return;
    }
    for (chunk, _) in
        chunks.paint(&mut painter, seen.area().grown(SURROUND), |area| cloud_picture(seen, area))
    {
        painter.commands.entity(chunk).insert(CloudChunk);
    }
}

fn set_thickness(fog: Res<Fog>, mut chunks: Query<&mut Sprite, With<CloudChunk>>) {
    let alpha = match fog.cover {
        FogCover::Thick => 1.0,
        FogCover::Thin => 0.4,
        FogCover::Clear => 0.0,
    };
    for mut sprite in &mut chunks {
        sprite.color.set_alpha(alpha);
    }
}

/// Each hidden cell has a puff, those lower down in front, and larger ones pile up deep inside.
fn cloud_picture(seen: &Grid<bool>, area: Area) -> Picture {
    let is_hidden = |cell: Cell| {
        let nearest = seen.area().nearest(cell);
        !seen[nearest] && nearest.distance(cell) < SURROUND
    };
    let is_heap = |cell: &Cell| {
        cell.y % 2 == 0 && (cell.x + cell.y / 2) % 2 == 0 && cell.around(1).cells().all(is_hidden)
    };
    let puffs =
        area.grown(1).cells().filter(|&cell| is_hidden(cell)).map(|cell| Puff::on(cell, 12.0, 1.5, 0.1));
    let heaps = area.grown(2).cells().filter(is_heap).map(|cell| Puff::on(cell, 23.0, 5.0, 0.0));
    let all: Vec<_> = puffs.chain(heaps).collect();
    // Each cell gets a list of the puffs that may reach into it, from front to back.
    let mut near = Grid::over(area, Vec::new());
    for cell in area.cells() {
        let reaches =
            |puff: &&Puff| (puff.middle - centre(cell)).abs().max_element() < puff.radius + CELL as f32 / 2.0;
        near[cell] = all.iter().rev().filter(reaches).collect();
    }
    let [shade, lit] = [Ink::MORTAR, Ink::STEEL].map(|ink| Vec3::from(ink.rgb().map(f32::from)));
    Picture::paint(corner(area.max - area.min) + CELL, |point| {
        let point = corner(area.min) + point;
        let light = near[cell_of(point)].iter().find_map(|puff| puff.light(point))?;
        Some(shade.lerp(lit, light * 0.62).to_array().map(|channel| channel as u8))
    })
}

struct Puff {
    middle: Vec2,
    radius: f32,
    lift: f32,
}

impl Puff {
    fn on(cell: Cell, radius: f32, stray: f32, lift: f32) -> Self {
        let luck = |salt| (hash(cell, salt) % 64) as f32 / 32.0 - 1.0;
        Self {
            middle: centre(cell) + vec2(luck(6), luck(7)) * stray,
            radius: radius + luck(8) * stray / 2.0,
            lift,
        }
    }

    /// How brightly it is lit at a point, if the point is within it.
    fn light(&self, point: IVec2) -> Option<f32> {
        let place = Some((point.as_vec2() - self.middle) / self.radius)
            .filter(|place| place.length_squared() < 1.0)?;
        Some(banded(
            self.lift + 0.5 - 0.45 * place.y - 0.12 * place.x + 0.12 * place.length_squared(),
            5.0,
            point,
        ))
    }
}

//! The map, painted pixel by pixel, so that any map gets joined walls, shores and torchlight.

mod light;
mod ornaments;
mod scene;
mod scenery;
mod soil;
mod walls;

use bevy::{prelude::*, sprite::Anchor};
use scene::Scene;

use super::{
    Layer, cell_of,
    chunks::{ChunkPainter, Chunks},
    corner,
    motion::flipbook,
};
use crate::{
    board::{CurrentLevel, Terrain},
    window::{
        art::{Art, noise},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Ground"), Scene::default(), Chunks::on(Layer::Ground)));
    let systems = (notice_changes.run_if(resource_changed::<Terrain>), paint);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw));
}

fn notice_changes(
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    ground: Single<(&mut Scene, &mut Chunks)>,
    mut commands: Commands,
) {
    let (mut scene, mut chunks) = ground.into_inner();
    let old = std::mem::replace(&mut *scene, Scene::new(&level, &terrain));
    if !old.is_same_place(&scene) {
        return chunks.clear(&mut commands);
    }
    for (cell, _) in terrain.iter().filter(|&(cell, &tile)| old.map[cell] != tile) {
        chunks.mark_stale(cell.around(scene.influence()));
    }
}

/// Paints the chunks that are due, and gives each the torches and ripples that move on it.
fn paint(art: Res<Art>, ground: Single<(&Scene, &mut Chunks)>, mut painter: ChunkPainter) {
    let (scene, mut chunks) = ground.into_inner();
    for (chunk, area) in chunks.paint(&mut painter, scene.extent(), |area| scene.paint(area)) {
        let origin = Layer::Ground.at(corner(area.min).as_vec2()).translation;
        for (name, frames_a_second, point) in area.cells().filter_map(|cell| ornaments::moving(scene, cell)) {
            let inside =
                Transform::from_translation(Layer::Ornaments.at(point.as_vec2()).translation - origin);
            let sprite = flipbook(&art, name, frames_a_second, noise::hash(cell_of(point), 0));
            painter.commands.spawn((sprite, Anchor::TOP_LEFT, inside, ChildOf(chunk)));
        }
    }
}

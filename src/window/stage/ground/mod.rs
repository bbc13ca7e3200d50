//! The map, painted pixel by pixel.

mod light;
mod ornaments;
mod scene;
mod soil;
mod walls;

use bevy::{prelude::*, sprite::Anchor};
use scene::Scene;

use super::{
    Layer, cell_of,
    chunks::{Chunks, Painter},
    corner,
    motion::flipbook,
    noise,
};
use crate::{
    board::{CurrentLevel, Terrain},
    window::{Frame, art::Art},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ground>();
    app.add_systems(
        Update,
        (notice_changes.run_if(resource_changed::<Terrain>), paint).chain().in_set(Frame::Show),
    );
}

#[derive(Resource, Default)]
struct Ground {
    scene: Scene,
    chunks: Chunks,
}

fn notice_changes(
    setting: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    mut ground: ResMut<Ground>,
    mut commands: Commands,
) {
    let Ground { scene, chunks } = &mut *ground;
    let old = std::mem::replace(scene, Scene::new(&setting, &terrain));
    if !old.is_same_place(scene) {
        return chunks.clear(&mut commands);
    }
    for (cell, _) in terrain.iter().filter(|&(cell, &tile)| old.map[cell] != tile) {
        chunks.spoil(cell.around(scene.influence()));
    }
}

fn paint(art: Res<Art>, mut ground: ResMut<Ground>, mut painter: Painter) {
    let Ground { scene, chunks } = &mut *ground;
    for (chunk, area) in chunks.paint(&mut painter, (Layer::Ground, scene.extent()), |area| scene.paint(area))
    {
        let origin = Layer::Ground.at(corner(area.min).as_vec2()).translation;
        for (name, frames_a_second, point) in area.cells().filter_map(|cell| ornaments::moving(scene, cell)) {
            let inside =
                Transform::from_translation(Layer::Ornaments.at(point.as_vec2()).translation - origin);
            let sprite = flipbook(&art, name, frames_a_second, noise::hash(cell_of(point), 0));
            painter.commands.spawn((sprite, Anchor::TOP_LEFT, inside, ChildOf(chunk)));
        }
    }
}

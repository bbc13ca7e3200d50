//! The map, painted pixel by pixel into chunks. A chunk is painted when it comes into view, and
//! again when a tile near it changes.

mod light;
mod noise;
mod ornaments;
mod scene;
mod soil;
mod walls;

use std::collections::HashMap;

use bevy::{prelude::*, sprite::Anchor};
use scene::Scene;

use super::{Layer, Lens, cell_of, corner, motion::flipbook};
use crate::{
    board::{Setting, Terrain},
    grid::{Area, Cell},
    window::{Frame, art::Art, layout::Layout},
};

/// A chunk's side, in cells.
const CHUNK: i32 = 8;
/// Each takes a few milliseconds.
const CHUNKS_A_FRAME: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ground>().init_resource::<Unpainted>();
    app.add_systems(
        Update,
        (notice_changes.run_if(resource_changed::<Terrain>), paint).chain().in_set(Frame::Show),
    );
}

/// Whether part of the view is still to be painted.
#[derive(Resource, Default)]
pub struct Unpainted(pub bool);

#[derive(Resource, Default)]
struct Ground {
    scene: Scene,
    /// By their place among chunks.
    chunks: HashMap<Cell, Chunk>,
}

struct Chunk {
    entity: Entity,
    stale: bool,
}

fn chunks_over(area: Area) -> impl Iterator<Item = Cell> {
    let chunk = |cell: Cell| Cell::new(cell.x.div_euclid(CHUNK), cell.y.div_euclid(CHUNK));
    Area { min: chunk(area.min), max: chunk(area.max) }.cells()
}

fn notice_changes(
    setting: Res<Setting>,
    terrain: Res<Terrain>,
    mut ground: ResMut<Ground>,
    mut commands: Commands,
) {
    let Ground { scene, chunks } = &mut *ground;
    let old = std::mem::replace(scene, Scene::new(&setting, &terrain));
    if !old.is_same_place(scene) {
        return chunks.drain().for_each(|(_, chunk)| commands.entity(chunk.entity).despawn());
    }
    for (cell, _) in terrain.iter().filter(|&(cell, &tile)| old.map[cell] != tile) {
        for place in chunks_over(cell.around(scene.influence())) {
            chunks.entry(place).and_modify(|chunk| chunk.stale = true);
        }
    }
}

fn paint(
    art: Res<Art>,
    lens: Res<Lens>,
    layout: Res<Layout>,
    mut ground: ResMut<Ground>,
    mut unpainted: ResMut<Unpainted>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let Ground { scene, chunks } = &mut *ground;
    let (stage, extent) = (layout.stage_pixels(), scene.extent());
    let [min, max] = [stage.min, stage.max].map(|pixel| lens.art_at(pixel).as_ivec2());
    let [min, max] = [min, max].map(|point| cell_of(point.clamp(corner(extent.min), corner(extent.max))));
    let wanted = |place: &Cell| chunks.get(place).is_none_or(|chunk| chunk.stale);
    let due: Vec<_> = chunks_over(Area { min, max }).filter(wanted).collect();
    unpainted.0 = due.len() > CHUNKS_A_FRAME;

    for &place in due.iter().take(CHUNKS_A_FRAME) {
        let min = Cell::new(place.x * CHUNK, place.y * CHUNK);
        let area = Area { min, max: min + Cell::new(CHUNK - 1, CHUNK - 1) };
        let image = Sprite::from_image(images.add(scene.paint(area)));
        let at = Layer::Ground.at(corner(min).as_vec2());
        let entity = commands.spawn((image, Anchor::TOP_LEFT, at)).id();
        for (name, frames_a_second, point) in area.cells().filter_map(|cell| ornaments::moving(scene, cell)) {
            let inside = Layer::Ornaments.at(point.as_vec2()).translation - at.translation;
            let sprite = flipbook(&art, name, frames_a_second, noise::hash(cell_of(point), 0));
            commands.spawn((sprite, Anchor::TOP_LEFT, Transform::from_translation(inside), ChildOf(entity)));
        }
        if let Some(old) = chunks.insert(place, Chunk { entity, stale: false }) {
            commands.entity(old.entity).despawn();
        }
    }
}

//! A picture too large to paint at once. A chunk is painted when it comes into view, and again
//! when it has been spoilt.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor};
use rayon::prelude::*;

use super::{Layer, Lens, cell_of, corner};
use crate::{
    grid::{Area, Cell},
    window::{art::Picture, layout::Layout},
};

/// A chunk's side, in cells.
const SIDE: i32 = 8;
/// Each takes a few milliseconds.
const MOST_A_FRAME: usize = 24;

/// Whether part of the view is still to be painted.
#[derive(Resource, Default)]
pub struct Unpainted(pub bool);

/// By their place among chunks.
#[derive(Default)]
pub(super) struct Chunks(HashMap<Cell, Chunk>);

struct Chunk {
    entity: Entity,
    spoilt: bool,
}

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    lens: Res<'w, Lens>,
    layout: Res<'w, Layout>,
    unpainted: ResMut<'w, Unpainted>,
    images: ResMut<'w, Assets<Image>>,
    pub commands: Commands<'w, 's>,
}

fn chunks_over(area: Area) -> impl Iterator<Item = Cell> {
    let chunk = |cell: Cell| Cell::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE));
    Area { min: chunk(area.min), max: chunk(area.max) }.cells()
}

impl Chunks {
    pub fn clear(&mut self, commands: &mut Commands) {
        self.0.drain().for_each(|(_, chunk)| commands.entity(chunk.entity).despawn());
    }

    pub fn spoil(&mut self, area: Area) {
        for place in chunks_over(area) {
            self.0.entry(place).and_modify(|chunk| chunk.spoilt = true);
        }
    }

    /// Paints what is due of `extent`, and returns the new chunks.
    pub fn paint(
        &mut self,
        painter: &mut Painter,
        (layer, extent): (Layer, Area),
        picture: impl Fn(Area) -> Picture + Sync,
    ) -> Vec<(Entity, Area)> {
        let stage = painter.layout.stage_pixels();
        let [min, max] = [stage.min, stage.max].map(|pixel| painter.lens.art_at(pixel).as_ivec2());
        let [min, max] = [min, max].map(|point| cell_of(point.clamp(corner(extent.min), corner(extent.max))));
        let wanted = |place: &Cell| self.0.get(place).is_none_or(|chunk| chunk.spoilt);
        let due: Vec<_> = chunks_over(Area { min, max }).filter(wanted).collect();
        painter.unpainted.0 |= due.len() > MOST_A_FRAME;

        let paint = |place: Cell| {
            let min = Cell::new(place.x * SIDE, place.y * SIDE);
            let area = Area { min, max: min + Cell::new(SIDE - 1, SIDE - 1) };
            (place, area, Image::from(picture(area)))
        };
        let painted: Vec<_> = due.into_par_iter().take(MOST_A_FRAME).map(paint).collect();
        let hang = |(place, area, image): (Cell, Area, Image)| {
            let (sprite, at) =
                (Sprite::from_image(painter.images.add(image)), layer.at(corner(area.min).as_vec2()));
            let entity = painter.commands.spawn((sprite, Anchor::TOP_LEFT, at)).id();
            if let Some(old) = self.0.insert(place, Chunk { entity, spoilt: false }) {
                painter.commands.entity(old.entity).despawn();
            }
            (entity, area)
        };
        painted.into_iter().map(hang).collect()
    }
}

//! A picture that is too large to paint at once, such as the ground.
//!
//! It is cut into square chunks. Each is painted when it comes into view, and again when it is stale.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor, tasks::ComputeTaskPool};

use super::{Layer, cell_of, corner};
use crate::{
    grid::{Area, Cell},
    window::{
        art::Picture,
        camera::Lens,
        platform::Waker,
        ui::{Layout, Stage},
    },
};

/// The length of a chunk's side, in cells.
const SIDE: i32 = 8;
/// A chunk takes a few milliseconds to paint, so one frame paints no more than this many.
const MOST_A_FRAME: usize = 24;

/// The chunks of one picture that have been painted, by their column and row among the chunks.
#[derive(Component)]
pub(super) struct Chunks {
    layer: Layer,
    painted: HashMap<Cell, Chunk>,
}

struct Chunk {
    sprite: Entity,
    is_stale: bool,
}

/// All that it takes to paint chunks and put them on the board.
#[derive(SystemParam)]
pub(super) struct ChunkPainter<'w, 's> {
    lens: Single<'w, 's, &'static Lens>,
    layout: Res<'w, Layout>,
    stage: Res<'w, Stage>,
    waker: Res<'w, Waker>,
    images: ResMut<'w, Assets<Image>>,
    pub commands: Commands<'w, 's>,
}

impl ChunkPainter<'_, '_> {
    /// The cells of `extent` that are on the stage.
    fn in_view(&self, extent: Area) -> Area {
        let stage = self.layout.in_pixels(self.stage.rect);
        let cell_at =
            |pixel| cell_of(self.lens.art_at(pixel).as_ivec2().clamp(corner(extent.min), corner(extent.max)));
        Area { min: cell_at(stage.min), max: cell_at(stage.max) }
    }
}

impl Chunks {
    pub fn on(layer: Layer) -> Self {
        Self { layer, painted: HashMap::new() }
    }

    pub fn clear(&mut self, commands: &mut Commands) {
        for (_, chunk) in self.painted.drain() {
            commands.entity(chunk.sprite).despawn();
        }
    }

    /// Has every chunk that touches the area painted again.
    pub fn mark_stale(&mut self, area: Area) {
        for place in chunks_over(area) {
            self.painted.entry(place).and_modify(|chunk| chunk.is_stale = true);
        }
    }

    /// Paints the chunks of `extent` that are due. Returns each new sprite, with the cells that it covers.
    pub fn paint(
        &mut self,
        painter: &mut ChunkPainter,
        extent: Area,
        picture_of: impl Fn(Area) -> Picture + Sync,
    ) -> Vec<(Entity, Area)> {
        let is_due = |place: &Cell| self.painted.get(place).is_none_or(|chunk| chunk.is_stale);
        let due: Vec<_> = chunks_over(painter.in_view(extent)).filter(is_due).take(MOST_A_FRAME).collect();
        if due.is_empty() {
            return Vec::new();
        }
        painter.waker.keep_awake();
        let picture_of = &picture_of;
        let images = ComputeTaskPool::get().scope(|scope| {
            for place in due {
                scope.spawn(async move { (place, Image::from(picture_of(cells_of(place)))) });
            }
        });
        let spawn = |(place, image): (Cell, Image)| {
            let area = cells_of(place);
            let picture = Sprite::from_image(painter.images.add(image));
            let transform = self.layer.at(corner(area.min).as_vec2());
            let sprite =
                painter.commands.spawn((Name::new("Chunk"), picture, Anchor::TOP_LEFT, transform)).id();
            if let Some(old) = self.painted.insert(place, Chunk { sprite, is_stale: false }) {
                painter.commands.entity(old.sprite).despawn();
            }
            (sprite, area)
        };
        images.into_iter().map(spawn).collect()
    }
}

fn chunks_over(area: Area) -> impl Iterator<Item = Cell> {
    let chunk = |cell: Cell| Cell::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE));
    Area { min: chunk(area.min), max: chunk(area.max) }.cells()
}

fn cells_of(chunk: Cell) -> Area {
    let min = Cell::new(chunk.x * SIDE, chunk.y * SIDE);
    Area { min, max: min + Cell::new(SIDE - 1, SIDE - 1) }
}

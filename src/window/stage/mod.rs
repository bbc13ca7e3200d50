//! The board as sprites. A unit is one pixel of the art; "art" points count down from the map's
//! top left as cells do, and only [`Layer::at`] turns them into Bevy's upward ones.

mod chunks;
mod effects;
mod figures;
mod fog;
mod ground;
mod hazards;
mod lens;
mod marks;
mod motion;
mod noise;
mod omens;
mod preview;
mod sky;
mod trail;

use bevy::prelude::*;
pub use chunks::Unpainted;
pub use fog::Revealed;
pub use lens::{Lens, Subject};
use sky::FIELD_CELL;
pub use sky::FIELD_SIZE;

use crate::grid::Cell;

/// A cell's side.
pub const CELL: i32 = 16;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unpainted>().add_plugins((
        lens::plugin,
        ground::plugin,
        fog::plugin,
        trail::plugin,
        motion::plugin,
        figures::plugin,
        hazards::plugin,
        effects::plugin,
        preview::plugin,
        sky::plugin,
        omens::plugin,
        marks::plugin,
    ));
}

/// From back to front.
#[derive(Clone, Copy)]
enum Layer {
    Ground,
    Ornaments,
    Fog,
    Trail,
    Hazards,
    Figures,
    Preview,
    Effects,
}

impl Layer {
    /// Within a layer, what is lower on the screen is in front.
    fn at(self, point: Vec2) -> Transform {
        Transform::from_xyz(point.x, -point.y, self as u8 as f32 * 100.0 + point.y / 100.0)
    }
}

/// A child's place, from its parent's. `depth` orders the children.
fn offset(x: f32, down: f32, depth: f32) -> Transform {
    Transform::from_xyz(x, -down, depth / 1000.0)
}

fn corner(cell: Cell) -> IVec2 {
    IVec2::new(cell.x, cell.y) * CELL
}

fn centre(cell: Cell) -> Vec2 {
    (corner(cell) + CELL / 2).as_vec2()
}

fn cell_of(point: IVec2) -> Cell {
    Cell::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

//! Saucer Shoot's field, on a layer of its own that the camera turns to while a sky is on show.

mod backdrop;
mod blasts;
mod craft;

use bevy::{camera::visibility::RenderLayers, prelude::*};

use crate::{
    grid::Cell,
    window::{Frame, saucer::Showing},
};

/// The original's cells were a terminal's, and taller than wide.
pub const FIELD_CELL: Vec2 = vec2(8.0, 12.0);
pub const FIELD_SIZE: Vec2 = vec2(640.0, 288.0);
pub const SKY: RenderLayers = RenderLayers::layer(1);

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, Paint.in_set(Frame::Animate).run_if(resource_exists::<Showing>));
    app.add_systems(Update, turn_camera.in_set(Frame::Animate));
    app.add_plugins((backdrop::plugin, craft::plugin, blasts::plugin));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Paint;

/// From back to front.
#[derive(Clone, Copy)]
enum Depth {
    Night,
    Stars,
    Moon,
    Hills,
    Saucers,
    Bullets,
    Ships,
    Blasts,
    Sights,
}

impl Depth {
    fn at(self, point: Vec2) -> Transform {
        Transform::from_xyz(point.x, -point.y, self as u8 as f32 * 10.0)
    }
}

/// The art point in the middle of a cell, or between cells.
pub fn field_point(cell: Vec2) -> Vec2 {
    (cell + 0.5) * FIELD_CELL
}

pub fn as_vec2(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

fn turn_camera(showing: Option<Res<Showing>>, mut layers: Single<&mut RenderLayers, With<Camera>>) {
    layers.set_if_neq(if showing.is_some() { SKY } else { RenderLayers::default() });
}

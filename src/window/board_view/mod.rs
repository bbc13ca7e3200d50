//! Draws any board with sprites, from its components and its news.
//!
//! A unit is one pixel of the art. "Art" points count down from the map's top left, as cells do, and only
//! [`Layer::at`] turns them into Bevy's upward ones.

mod aim;
mod chunks;
mod effects;
mod entrances;
mod figures;
mod fog;
mod forecast;
mod framing;
mod fuses;
mod ground;
mod hazards;
mod health;
mod labels;
mod motion;
mod numerals;
mod paths;
mod reach;
mod reasons;
mod ring;
mod sounds;
mod trail;

pub use aim::CoversDamage;
use bevy::prelude::*;

use crate::{
    board::CurrentLevel,
    grid::Cell,
    window::{art::Art, session::BoardChanged},
};

/// The length of a cell's side.
const CELL: i32 = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        framing::plugin,
        ground::plugin,
        fog::plugin,
        trail::plugin,
        motion::plugin,
        figures::plugin,
        hazards::plugin,
        effects::plugin,
        aim::plugin,
        forecast::plugin,
        fuses::plugin,
        reach::plugin,
        sounds::plugin,
    ));
    app.add_plugins((entrances::plugin, health::plugin, labels::plugin, reasons::plugin, ring::plugin))
        .add_observer(load_the_levels_pieces);
}

fn load_the_levels_pieces(_: On<BoardChanged>, level: Res<CurrentLevel>, mut commands: Commands) {
    let pieces = level.pieces.clone();
    commands.queue(move |world: &mut World| Art::load_pieces(world, &pieces));
}

/// What is drawn on a board, from back to front.
#[derive(Clone, Copy)]
enum Layer {
    Ground,
    Ornaments,
    Fog,
    Glow,
    Trail,
    Hazards,
    Figures,
    Numbers,
    Preview,
    Effects,
}

impl Layer {
    /// Puts a sprite at an art point. Within a layer, what is lower on the screen is in front.
    fn at(self, point: Vec2) -> Transform {
        Transform::from_xyz(point.x, -point.y, self as u8 as f32 * 80.0 + point.y / 100.0)
    }
}

/// A child's place, measured from its parent's. `depth` orders the children.
fn offset(x: f32, down: f32, depth: f32) -> Transform {
    Transform::from_xyz(x, -down, depth / 1000.0)
}

/// The art point at a cell's top left.
fn corner(cell: Cell) -> IVec2 {
    IVec2::new(cell.x, cell.y) * CELL
}

fn centre(cell: Cell) -> Vec2 {
    (corner(cell) + CELL / 2).as_vec2()
}

fn cell_of(point: IVec2) -> Cell {
    Cell::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

/// A system that clears away one kind of sprite, before it is drawn anew.
fn despawn_all<Marker: Component>(old: Query<Entity, With<Marker>>, mut commands: Commands) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
}

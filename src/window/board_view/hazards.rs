//! Each lit hazard's own sprite: on its cell, or flying along the line that it spans.

use bevy::prelude::*;

use super::{
    CELL, Layer, centre,
    motion::{Glide, flipbook},
    offset,
};
use crate::{
    board::{CurrentLevel, Terrain},
    grid::{Cell, Heading},
    pieces::{HazardDefinition, Map, Placement, Span, Tile},
    window::{
        art::{Art, cover_sprite, hazard_sprite},
        saves::has_full_motion,
        state::FrameSet,
    },
};

/// The pixels that a missile flies in a second.
const MISSILE_SPEED: f32 = 70.0;
const FRAMES_A_SECOND: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    let despawn_stale_looks = despawn_stale_looks.run_if(resource_changed::<Terrain>);
    app.add_systems(Update, (despawn_stale_looks, spawn_looks, follow_moves).chain().in_set(FrameSet::Draw));
    app.add_systems(Update, fly_missiles.in_set(FrameSet::Animate).run_if(has_full_motion));
}

/// A hazard's look is the parent of its sprites. This ties it to the rules' entity, so that it goes when the
/// hazard does.
#[derive(Component)]
#[relationship(relationship_target = Look)]
struct LookOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = LookOf, linked_spawn)]
struct Look(Entity);

/// The cells of its line that were open when a look was made. An explorer may open more.
#[derive(Component, PartialEq)]
struct DrawnOn(Vec<Cell>);

impl DrawnOn {
    fn new(hazard: &HazardDefinition, cell: Cell, map: &Map) -> Self {
        let is_open = |&cell: &Cell| map.at(cell) != Tile::OffMap && !map[cell].is_obstacle();
        Self(hazard.body(cell, map).cells().filter(is_open).collect())
    }
}

/// A missile flies through this stretch of its line, again and again.
#[derive(Component)]
struct Missile {
    start: Vec2,
    direction: Vec2,
    length: f32,
    head_start: f32,
}

fn despawn_stale_looks(
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    looks: Query<(Entity, &LookOf, &DrawnOn)>,
    hazards: Query<&Placement>,
    mut commands: Commands,
) {
    for (look, &LookOf(hazard), drawn_on) in &looks {
        let is_stale = |placed: &Placement| {
            DrawnOn::new(&level.pieces[placed.hazard], placed.cell, &terrain) != *drawn_on
        };
        if hazards.get(hazard).is_ok_and(is_stale) {
            commands.entity(look).despawn();
        }
    }
}

fn spawn_looks(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    new: Query<(Entity, &Placement), Without<Look>>,
    mut commands: Commands,
) {
    for (entity, &Placement { hazard, cell }) in &new {
        let hazard = &level.pieces[hazard];
        let mut look = commands.spawn((LookOf(entity), Glide::at(Layer::Hazards, centre(cell))));
        if hazard.span == Span::Cell {
            let phase = (cell.x + cell.y) as u32;
            look.with_child((
                flipbook(&art, &hazard_sprite(hazard), FRAMES_A_SECOND, phase),
                offset(0.0, 0.0, 20.0),
            ));
        } else {
            let drawn_on = DrawnOn::new(hazard, cell, &terrain);
            look.with_children(|look| spawn_missiles(&art, hazard, cell, &drawn_on.0, look)).insert(drawn_on);
        }
    }
}

/// Missiles fly down a column, from under the hazard's cover, and west along a row.
fn spawn_missiles(
    art: &Art,
    hazard: &HazardDefinition,
    origin: Cell,
    open: &[Cell],
    look: &mut ChildSpawnerCommands,
) {
    let is_a_column = hazard.span == Span::Column;
    let (order, direction) =
        if is_a_column { (Heading::South, Vec2::Y) } else { (Heading::East, Vec2::NEG_X) };
    let side = CELL as f32;
    for lane in open.chunk_by(|first, &second| first.step(order) == second) {
        let entrance = centre(if is_a_column { lane[0] } else { lane[lane.len() - 1] }) - centre(origin);
        if let Some(cover) = cover_sprite(hazard).filter(|_| is_a_column) {
            look.spawn((art.sprite(&cover, 0), offset(entrance.x, entrance.y - side, 30.0)));
        }
        for nth in 0..lane.len() {
            let start = entrance - direction * side * 0.5 + direction.perp() * [-3.5, 3.5, -0.5][nth % 3];
            let missile = Missile {
                start,
                direction,
                length: lane.len() as f32 * side,
                head_start: (nth as f32 + 0.5) * side,
            };
            let point = start + direction * missile.head_start;
            let frames = flipbook(art, &hazard_sprite(hazard), FRAMES_A_SECOND, nth as u32);
            look.spawn((frames, offset(point.x, point.y, 20.0), missile));
        }
    }
}

fn follow_moves(moved: Query<(&Placement, &Look), Changed<Placement>>, mut glides: Query<&mut Glide>) {
    for (placement, &Look(look)) in &moved {
        if let Ok(mut glide) = glides.get_mut(look) {
            glide.head_for(centre(placement.cell));
        }
    }
}

fn fly_missiles(time: Res<Time>, mut missiles: Query<(&Missile, &mut Transform)>) {
    for (missile, mut transform) in &mut missiles {
        let flown = (time.elapsed_secs_wrapped() * MISSILE_SPEED + missile.head_start) % missile.length;
        let point = missile.start + missile.direction * flown;
        transform.translation = vec3(point.x, -point.y, transform.translation.z);
    }
}

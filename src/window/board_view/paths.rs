//! The line along which an actor will walk. Its dark edge keeps it in sight on any floor.

use bevy::prelude::*;

use super::{Layer, centre, ring::shift_across_the_ends};
use crate::{
    analysis::forecast::Journey,
    grid::Cell,
    level::{Entrance, Level},
    window::art::{Art, Ink},
};

/// Each path keeps to a lane beside the middle of its cells, so that paths through one cell can be told apart.
const LANES: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 2.0), vec2(2.0, 4.0), vec2(-2.0, -4.0)];
/// Each pattern is the number of dashes in a step, and the share of the way that they cover. The first is solid.
const PATTERNS: [(u32, f32); 4] = [(1, 1.0), (2, 0.7), (4, 0.4), (3, 0.6)];
/// The dark edge makes a line this much wider.
const EDGES: f32 = 1.2;

/// Lists where an actor will be, turn by turn. The path of a monster who is yet to enter begins at its hatch.
pub(super) fn stops_of(journey: &Journey, level: &Level) -> Vec<(u32, Cell)> {
    let hatch = journey.stops.first().and_then(|&(turn, first)| {
        let is_its = |entrance: &&Entrance| {
            let is_new = journey.who.id as usize >= level.cast.len();
            is_new
                && entrance.turn == turn
                && entrance.role.kind == journey.who.kind
                && entrance.role.area.grown(1).contains(first)
        };
        level.entrances.iter().find(is_its).map(|entrance| (turn - 1, entrance.role.area.min))
    });
    // Within a turn, the cells that it is moved from come before the one where it ends.
    let mut stops: Vec<_> =
        hatch.into_iter().chain(journey.moved_from.iter().chain(&journey.stops).copied()).collect();
    stops.sort_by_key(|&(turn, _)| turn);
    stops
}

pub(super) struct PathStyle {
    /// Its place among the forecast's paths, which gives it a lane and a pattern of its own.
    pub nth: usize,
    pub ink: Ink,
    pub width: f32,
}

impl PathStyle {
    /// Returns the sprites of a path through these cells, with a dot at the end of each step.
    pub fn sprites(&self, art: &Art, cells: &[Cell], level: &Level) -> Vec<(Sprite, Transform)> {
        let (lane, (dashes, cover)) = (LANES[self.nth % LANES.len()], PATTERNS[self.nth % PATTERNS.len()]);
        let mut sprites = Vec::new();
        let mut stroke = |middle: Vec2, size: Vec2, angle: f32| {
            let place = Layer::Trail.at(middle).with_rotation(Quat::from_rotation_z(-angle));
            let behind = place.with_translation(place.translation - Vec3::Z);
            sprites
                .extend([(art.block(size + EDGES, Ink::NIGHT), behind), (art.block(size, self.ink), place)]);
        };
        for step in cells.windows(2).filter(|step| step[0] != step[1]) {
            let (from, to) = (centre(step[0]) + lane, centre(step[1]) + lane);
            let shift = shift_across_the_ends(from, to, level);
            let halfway = (from + shift).midpoint(to);
            let parts = if shift == Vec2::ZERO {
                vec![(from, to)]
            } else {
                vec![(from, halfway - shift), (halfway, to)]
            };
            for (from, to) in parts {
                let size = vec2(cover * from.distance(to) / dashes as f32, self.width);
                for dash in 0..dashes {
                    stroke(from.lerp(to, (dash as f32 + 0.5) / dashes as f32), size, (to - from).to_angle());
                }
            }
            stroke(to, Vec2::splat(2.0 * self.width + 0.4), 0.0);
        }
        sprites
    }
}

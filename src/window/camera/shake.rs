//! Shaking the view, to give weight to a kill. It moves only what is drawn, so a click still lands on its cell.

use bevy::prelude::*;

use crate::window::{saves::has_full_motion, state::FrameSet};

/// A shake dies down by this many of the art's pixels in a second.
const DAMPING: f32 = 5.0;
/// The radians a second at which the view swings, across and down.
const SWING: Vec2 = vec2(53.0, 41.0);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin.run_if(has_full_motion)).add_systems(Update, die_down.in_set(FrameSet::Animate));
}

/// Shakes the view by this many of the art's pixels.
#[derive(Event)]
pub struct Jolt(pub f32);

#[derive(Component, Default)]
pub(super) struct Shake {
    strength: f32,
    pub offset: Vec2,
}

fn begin(jolt: On<Jolt>, mut shake: Single<&mut Shake>) {
    shake.strength = shake.strength.max(jolt.0);
}

fn die_down(time: Res<Time>, mut shake: Single<&mut Shake>) {
    shake.strength = (shake.strength - DAMPING * time.delta_secs()).max(0.0);
    shake.offset = (SWING * time.elapsed_secs_wrapped()).map(f32::sin) * shake.strength;
}

//! The ways in which a sprite moves by itself.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Layer, ring::shift_across_the_ends};
use crate::{
    level::Level,
    window::{
        art::Art,
        platform::Stored,
        saves::{Settings, has_full_motion},
        session::Clock,
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_next_frames.run_if(has_full_motion), glide, age_the_fleeting).in_set(FrameSet::Animate),
    );
}

/// Shows a sprite's frames in turn.
#[derive(Component)]
pub struct Flipbook {
    frames: Arc<[Rect]>,
    frames_a_second: f32,
    phase: f32,
}

/// An animated sprite. `phase` keeps neighbours out of step.
pub fn flipbook(art: &Art, name: &str, frames_a_second: f32, phase: u32) -> impl Bundle + use<> {
    (
        art.sprite(name, 0),
        Flipbook { frames: art.frames(name), frames_a_second, phase: (phase % 97) as f32 * 0.37 },
    )
}

fn show_next_frames(time: Res<Time>, mut books: Query<(&Flipbook, &mut Sprite)>) {
    for (book, mut sprite) in &mut books {
        let frame = time.elapsed_secs_wrapped() * book.frames_a_second + book.phase;
        sprite.rect = Some(book.frames[frame as usize % book.frames.len()]);
    }
}

/// Eases a sprite from one place to the next, in the time that a figure takes over a step.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Glide {
    layer: Layer,
    from: Vec2,
    to: Vec2,
    done: f32,
}

impl Glide {
    pub(super) fn at(layer: Layer, point: Vec2) -> Self {
        Self { layer, from: point, to: point, done: 1.0 }
    }

    pub fn head_for(&mut self, point: Vec2) {
        if point != self.to {
            *self = Self { from: self.position(), to: point, done: 0.0, ..*self };
        }
    }

    /// Heads for a point as a walker in this level does, which may be out at one end and in at the other.
    pub fn walk_to(&mut self, point: Vec2, level: &Level) {
        let shift = shift_across_the_ends(self.to, point, level);
        (self.from, self.to) = (self.from + shift, self.to + shift);
        self.head_for(point);
    }

    pub fn position(&self) -> Vec2 {
        self.from.lerp(self.to, EaseFunction::QuadraticOut.sample_clamped(self.done))
    }
}

fn glide(
    time: Res<Time>,
    clock: Res<Clock>,
    settings: Res<Stored<Settings>>,
    mut gliders: Query<(&mut Glide, &mut Transform)>,
) {
    for (mut glide, mut transform) in &mut gliders {
        let share = if settings.reduced_motion { 1.0 } else { time.delta_secs() / clock.stride() };
        glide.done = (glide.done + share).min(1.0);
        transform.set_if_neq(glide.layer.at(glide.position()));
    }
}

/// A sprite that appears after a wait, drifts upward by `rise`, and is gone. Times are in seconds.
#[derive(Component)]
#[require(Visibility::Hidden)]
pub struct Fleeting {
    pub wait: f32,
    pub life: f32,
    pub rise: f32,
}

fn age_the_fleeting(
    time: Res<Time>,
    mut fleeting: Query<(Entity, &mut Fleeting, &mut Transform, &mut Visibility)>,
    mut commands: Commands,
) {
    for (entity, mut fleeting, mut transform, mut visibility) in &mut fleeting {
        fleeting.wait -= time.delta_secs();
        if fleeting.wait < -fleeting.life {
            commands.entity(entity).despawn();
        } else if fleeting.wait <= 0.0 {
            *visibility = Visibility::Inherited;
            transform.translation.y += fleeting.rise * time.delta_secs() / fleeting.life;
        }
    }
}

//! When the next turn is played.

use bevy::prelude::*;

use super::session;
use crate::{
    board::Progress,
    window::{
        Frame,
        saucer::Showing,
        screen::{Help, Screen},
    },
};

const TURNS_A_SECOND: f32 = 2.5;
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 32];
/// A machine that cannot keep up plays slower, rather than ever more turns between two frames.
const LONGEST_FRAME: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clock>();
    app.add_systems(Update, tick.in_set(Frame::Play).run_if(in_state(Help::Hidden)));
}

#[derive(Resource, Default)]
pub struct Clock {
    playing: bool,
    gear: usize,
    /// The part of a turn that has passed.
    elapsed: f32,
}

impl Clock {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    /// How long a figure takes to reach its new cell, in seconds.
    pub fn stride(&self) -> f32 {
        let speed = if self.playing { self.speed() } else { 1 };
        0.6 / (TURNS_A_SECOND * speed as f32)
    }

    pub fn set_playing(&mut self, playing: bool) {
        // The first turn comes soon after the key, so that the key is felt.
        *self = Self { playing, elapsed: 0.8, ..*self };
    }

    pub fn set_gear(&mut self, gear: usize) {
        self.gear = gear.min(SPEEDS.len() - 1);
    }

    pub(super) fn shift_gear(&mut self) {
        self.gear = (self.gear + 1) % SPEEDS.len();
    }
}

fn tick(world: &mut World) {
    let seconds = world.resource::<Time<Real>>().delta_secs().min(LONGEST_FRAME);
    let is_unseen =
        world.contains_resource::<Showing>() || *world.resource::<State<Screen>>() == Screen::Settings;
    let mut clock = world.resource_mut::<Clock>();
    clock.playing &= !is_unseen;
    if !clock.playing {
        return;
    }
    clock.elapsed += seconds * TURNS_A_SECOND * clock.speed() as f32;
    let due = clock.elapsed as u32;
    clock.elapsed = clock.elapsed.fract();
    for _ in 0..due {
        session::advance(world);
    }
    if world.resource::<Progress>().outcome.is_some() {
        world.resource_mut::<Clock>().set_playing(false);
    }
}

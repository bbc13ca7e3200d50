//! When the next turn is played.

use bevy::prelude::*;

use super::SkyOnShow;
use crate::{
    board::Progress,
    window::{
        platform::{Stored, keep_awake},
        saves::Settings,
        state::{FrameSet, Overlay},
    },
};

const TURNS_A_SECOND: f32 = 2.5;
/// The multiples of the usual speed that the player can choose.
const SPEEDS: [u32; 5] = [1, 2, 4, 8, 32];
/// A machine that cannot keep up plays slower, rather than ever more turns between two frames.
const LONGEST_FRAME: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    let is_playing = |clock: Res<Clock>| clock.playing;
    let systems = (
        follow_settings.run_if(resource_changed::<Stored<Settings>>),
        pause.run_if(resource_exists::<SkyOnShow>),
        tick.run_if(is_playing.and_then(in_state(Overlay::None))),
        keep_awake.run_if(is_playing),
    );
    app.init_resource::<Clock>().add_systems(Update, systems.chain().in_set(FrameSet::Logic));
}

/// Asks the game's owner to play its next turn.
#[derive(Event)]
pub struct TurnDue;

#[derive(Resource, Default)]
pub struct Clock {
    playing: bool,
    /// A place in [`SPEEDS`].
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
        0.6 / (TURNS_A_SECOND * self.speed() as f32)
    }

    /// The seconds between a turn's blows and its fire. They are fewer when another turn is on its way.
    pub fn beat(&self) -> f32 {
        self.stride() * if self.playing { 0.25 } else { 1.6 }
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
        // The first turn comes soon after the key, so that the key is felt.
        self.elapsed = 0.8;
    }

    /// Changes to the next speed, or from the fastest to the slowest.
    pub fn change_speed(&mut self) {
        self.gear = (self.gear + 1) % SPEEDS.len();
    }
}

/// A speed that was chosen in play holds until the setting for speed is itself changed.
fn follow_settings(
    settings: Res<Stored<Settings>>,
    mut clock: ResMut<Clock>,
    mut last_speed: Local<Option<usize>>,
) {
    if last_speed.replace(settings.speed) != Some(settings.speed) {
        clock.gear = settings.speed.min(SPEEDS.len() - 1);
    }
}

fn pause(mut clock: ResMut<Clock>) {
    clock.playing = false;
}

fn tick(world: &mut World) {
    let seconds = world.resource::<Time<Real>>().delta_secs().min(LONGEST_FRAME);
    let mut clock = world.resource_mut::<Clock>();
    clock.elapsed += seconds * TURNS_A_SECOND * clock.speed() as f32;
    let due = clock.elapsed as u32;
    clock.elapsed = clock.elapsed.fract();
    for _ in 0..due {
        world.trigger(TurnDue);
        world.flush();
    }
    if world.resource::<Progress>().outcome.is_some() {
        world.resource_mut::<Clock>().set_playing(false);
    }
}

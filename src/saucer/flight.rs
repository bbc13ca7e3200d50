//! Beginning a game and playing a tick, and a world of its own to do that in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Controls, Seat, Ship, Sky, Tally,
    rules::{CurrentRaid, HostState, Tick, TickControls},
};
use crate::{level::Raid, pieces::Dice};

/// Begins a game with a ship for each of `seats`, and the first saucers on their way.
pub fn begin(world: &mut World, raid: &Arc<Raid>, seed: u64, seats: &[Seat]) {
    let ship = |&seat: &Seat| {
        let at = raid.ships[seat as usize];
        Ship {
            seat,
            x: at.x as i8,
            y: at.y as i8,
            nukes: raid.nukes,
            hearts: raid.hearts,
            card: None,
            safe_until: 0,
            may_move: 0,
            may_fire: 0,
        }
    };
    // The ships' ids are their seats.
    let tally = Tally { next_id: Seat::Second as u32, ..default() };
    Sky { tally, ships: seats.iter().map(ship).collect(), ..default() }.restore(world);
    take_over(world, raid, seed);
    world.run_system_cached(super::rules::launch).expect("the game has just begun");
}

/// Makes this world the one that decides what becomes of the sky that it holds.
pub fn take_over(world: &mut World, raid: &Arc<Raid>, seed: u64) {
    world.insert_resource(CurrentRaid(raid.clone()));
    world.insert_resource(HostState { dice: Dice::new(seed), owed: Vec::new() });
}

pub fn play_tick(world: &mut World, controls: [Controls; 2]) {
    *world.resource_mut() = TickControls(controls);
    world.run_schedule(Tick);
}

/// A world that holds Saucer Shoot's rules, with no window or network.
#[derive(Deref, DerefMut)]
pub struct Flight(World);

impl Default for Flight {
    fn default() -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        Self(std::mem::take(app.world_mut()))
    }
}

impl Flight {
    pub fn new(raid: &Arc<Raid>, seed: u64, seats: &[Seat]) -> Self {
        let mut flight = Self::default();
        begin(&mut flight, raid, seed, seats);
        flight
    }

    pub fn step(&mut self, controls: [Controls; 2]) {
        // No frame runs here to forget what was despawned.
        self.clear_trackers();
        play_tick(self, controls);
    }

    pub fn sky(&mut self) -> Sky {
        Sky::of(self).unwrap_or_default()
    }

    /// Returns what a sky becomes after those ticks, as far as can be told without the host's dice and
    /// verdicts: no saucer enters, and no ship is lost.
    pub fn predict(&mut self, raid: &Arc<Raid>, sky: Sky, ticks: impl Iterator<Item = [Controls; 2]>) -> Sky {
        self.remove_resource::<HostState>();
        self.insert_resource(CurrentRaid(raid.clone()));
        sky.restore(self);
        for controls in ticks {
            self.step(controls);
        }
        self.sky()
    }
}

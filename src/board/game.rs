//! The three things that anyone does to a board, and a world of its own to do them in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{News, Order, Outcome, Progress, Refusal, Snapshot, order, rules::Turn};
use crate::level::Level;

pub fn begin(world: &mut World, level: &Arc<Level>, seed: u64) {
    Snapshot::opening(level, seed).restore(world);
}

pub fn give(world: &mut World, order: Order) -> Result<(), Refusal> {
    world.run_system_cached_with(order::obey, order).expect("a game has begun")
}

/// Does nothing once the game is over.
pub fn play_turn(world: &mut World) {
    if world.resource::<Progress>().outcome.is_none() {
        world.run_schedule(Turn);
    }
}

/// The rules without a window. Setting one up costs many games' worth, so begin it again and again.
#[derive(Deref, DerefMut)]
pub struct Game(World);

impl Game {
    pub fn new(level: &Arc<Level>, seed: u64) -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        let mut game = Self(std::mem::take(app.world_mut()));
        begin(&mut game, level, seed);
        game
    }

    pub fn step(&mut self) {
        // No frame runs here to drop old news, so each turn does.
        self.resource_mut::<Messages<News>>().update();
        play_turn(self);
    }

    pub fn turn(&self) -> u32 {
        self.resource::<Progress>().turn
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<Progress>().outcome
    }
}

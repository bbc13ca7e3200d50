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

/// The rules without a window. Setting one up costs many games' worth, so restart it again and again.
#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    world: World,
    /// Held apart, since looking it up in the world would take a tenth of each turn.
    turn: Schedule,
}

impl Game {
    pub fn new(level: &Arc<Level>, seed: u64) -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        let mut world = std::mem::take(app.world_mut());
        let turn = world.resource_mut::<Schedules>().remove(Turn).expect("the plugin has added it");
        let mut game = Self { world, turn };
        begin(&mut game, level, seed);
        game
    }

    /// Another game in the same world.
    pub fn restart(&mut self, level: &Arc<Level>, seed: u64) {
        self.resume(Snapshot::opening(level, seed));
    }

    pub fn resume(&mut self, snapshot: Snapshot) {
        // No frame runs here to forget the components that were removed.
        self.clear_trackers();
        snapshot.restore(self);
    }

    /// What has happened since the last turn began.
    pub fn news(&self) -> impl Iterator<Item = News> {
        self.resource::<Messages<News>>().iter_current_update_messages().copied()
    }

    pub fn step(&mut self) {
        // No frame runs here to drop old news, so each turn does.
        self.resource_mut::<Messages<News>>().update();
        if self.outcome().is_none() {
            self.turn.run(&mut self.world);
        }
    }

    /// Plays to the end with no more orders. No one hears its news, which is dropped now and then.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match *self.resource() {
                Progress { outcome: Some(outcome), .. } => return outcome,
                Progress { turn, .. } if turn % 16 == 0 => self.resource_mut::<Messages<News>>().clear(),
                _ => {}
            }
            self.turn.run(&mut self.world);
        }
    }

    pub fn turn(&self) -> u32 {
        self.resource::<Progress>().turn
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<Progress>().outcome
    }
}

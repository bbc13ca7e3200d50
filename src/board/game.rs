//! Beginning a game, giving an order and playing a turn, and a world of its own to do them in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{News, Order, Outcome, Progress, Refusal, Roster, Snapshot, order, rules::Rules};
use crate::level::Level;

pub fn begin(world: &mut World, level: &Arc<Level>, seed: u64) {
    Snapshot::opening(level, seed, &world.resource::<Roster>().meter).restore(world);
}

pub fn give(world: &mut World, order: Order) -> Result<(), Refusal> {
    world.run_system_cached_with(order::obey, order).expect("a game has begun")
}

/// Plays one turn, unless the game is over.
pub fn play_turn(world: &mut World) {
    if world.resource::<Progress>().outcome.is_none() {
        world.resource_scope(|world, mut rules: Mut<Rules>| {
            rules.prepare(world);
            rules.play_turn(world);
        });
    }
}

/// A world that holds the rules and no window. Making one costs as much as playing many games, so use
/// [`Self::restart`] to play another.
#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    world: World,
    /// They are held outside the world, since looking them up there would take a tenth of each turn.
    rules: Rules,
}

impl Game {
    pub fn new(level: &Arc<Level>, seed: u64) -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        let mut game = Self { world: std::mem::take(app.world_mut()), rules: default() };
        begin(&mut game, level, seed);
        game
    }

    /// Makes a game that keeps no news, for work that asks only how it stands or how it ends.
    pub fn without_news(level: &Arc<Level>, seed: u64) -> Self {
        let mut game = Self::new(level, seed);
        game.forget_news();
        game
    }

    /// Keeps no news from now on.
    pub fn forget_news(&mut self) {
        self.remove_resource::<Messages<News>>();
    }

    /// Begins another game in the same world.
    pub fn restart(&mut self, level: &Arc<Level>, seed: u64) {
        let opening = Snapshot::opening(level, seed, &self.resource::<Roster>().meter);
        self.resume(opening);
    }

    pub fn resume(&mut self, snapshot: Snapshot) {
        // No frame runs here to forget the components that were removed.
        self.clear_trackers();
        snapshot.restore(self);
    }

    /// Lists what has happened since the last turn began.
    pub fn news(&self) -> impl Iterator<Item = News> {
        self.resource::<Messages<News>>().iter_current_update_messages().copied()
    }

    pub fn step(&mut self) {
        // No frame runs here to drop old news, so each turn does.
        if let Some(mut news) = self.get_resource_mut::<Messages<News>>() {
            news.update();
        }
        if self.outcome().is_none() {
            self.rules.prepare(&self.world);
            self.rules.play_turn(&mut self.world);
        }
    }

    /// Plays to the end with no more orders.
    pub fn finish(&mut self) -> Outcome {
        let keeps_news = self.contains_resource::<Messages<News>>();
        self.rules.prepare(&self.world);
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None if keeps_news => self.step(),
                None => self.rules.play_turn(&mut self.world),
            }
        }
    }

    /// Returns the work that has been done in this world since this was last called. See [`Meter`](super::Meter).
    pub fn take_work(&mut self) -> u64 {
        self.resource::<Roster>().meter.take()
    }

    pub fn turn(&self) -> u32 {
        self.resource::<Progress>().turn
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<Progress>().outcome
    }
}

//! A world of its own for a game, and giving an order in it.

use std::sync::Arc;

use bevy::{ecs::system::BoxedSystem, prelude::*};

use super::{
    News, Order, Outcome, Progress, Refusal, Roster, Snapshot, order, restore::PieceQueries, rules::Rules,
};
use crate::level::Level;

pub fn give(game: &mut Game, order: Order) -> Result<(), Refusal> {
    game.obey.run(order, &mut game.world).expect("a game has begun")
}

/// Gives an order on a board that is only on show, before the game's owner has heard of it.
pub fn give_in_advance(world: &mut World, order: Order) -> Result<(), Refusal> {
    world.run_system_cached_with(order::obey, order).expect("a game has begun")
}

/// A world that holds the rules and no window. Making one costs as much as playing many games, so use
/// [`Self::restart`] to play another.
#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    world: World,
    rules: Rules,
    obey: BoxedSystem<In<Order>, Result<(), Refusal>>,
    queries: PieceQueries,
}

impl Game {
    pub fn new(level: &Arc<Level>, seed: u64) -> Self {
        let mut game = Self::empty();
        game.restart(level, seed);
        game
    }

    /// Makes a game that stands where this snapshot does.
    pub fn at(snapshot: &Snapshot) -> Self {
        let mut game = Self::empty();
        game.resume(snapshot);
        game
    }

    fn empty() -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        let mut world = std::mem::take(app.world_mut());
        let mut obey: BoxedSystem<_, _> = Box::new(IntoSystem::into_system(order::obey));
        obey.initialize(&mut world);
        Self { queries: PieceQueries::new(&mut world), obey, world, rules: default() }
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
        self.resume(&opening);
    }

    /// Goes to this state, and announces it as a new game.
    pub fn resume(&mut self, snapshot: &Snapshot) {
        // No frame runs here to forget the components that were removed.
        self.clear_trackers();
        snapshot.set_out_with(&mut self.queries, &mut self.world);
        if let Some(mut news) = self.get_resource_mut::<Messages<News>>() {
            news.write(News::Began);
        }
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
            self.rules.prepare(&mut self.world);
            self.rules.play_turn(&mut self.world);
        }
    }

    /// Plays to the end with no more orders.
    pub fn finish(&mut self) -> Outcome {
        let keeps_news = self.contains_resource::<Messages<News>>();
        self.rules.prepare(&mut self.world);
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

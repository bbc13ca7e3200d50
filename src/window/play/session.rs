//! The game in the window as its level, its seed and its orders, so that going back is a re-run.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Clock, Helm, chronicle, helm, record};
use crate::{
    board::{self, News, Order, Progress, Refusal},
    level::Level,
    pieces::{Action, Hazard},
    window::saucer::Showing,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Reset>();
}

/// The board has jumped to another moment, or another game: show it as it is, with no animation.
#[derive(Message)]
pub struct Reset;

#[derive(Resource, Clone)]
pub struct Session {
    pub level: Arc<Level>,
    pub seed: u64,
    /// Plays by itself behind the menu, and is not recorded.
    pub preview: bool,
    pub helm: Helm,
    /// Each with the number of turns that had been played when it was given.
    orders: Vec<(u32, Order)>,
    turn: u32,
}

impl Session {
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        Self { level, seed, preview: false, helm: Helm::Mind, orders: Vec::new(), turn: 0 }
    }

    pub fn preview(level: Arc<Level>) -> Self {
        Self { preview: true, ..Self::new(level.clone(), level.seed_or(None)) }
    }

    pub fn is_untouched(&self) -> bool {
        self.turn == 0 && self.orders.is_empty()
    }

    /// Without the last hazard if it was placed since the last turn, and otherwise a turn earlier.
    pub(super) fn rewound(mut self) -> Self {
        if self.orders.pop_if(|(turn, _)| *turn == self.turn).is_none() {
            self.turn = self.turn.saturating_sub(1);
            self.orders.pop_if(|&mut (turn, order)| turn == self.turn && matches!(order, Order::Act { .. }));
        }
        self
    }

    pub(super) fn restarted(self, seed: u64) -> Self {
        Self::new(self.level, seed).steered_by(self.helm)
    }

    pub fn steered_by(self, helm: Helm) -> Self {
        Self { helm, ..self }
    }

    /// A Bounty map deals no hazards, but the explorer is at its best when it meets some.
    pub fn may_borrow(&self) -> bool {
        self.level.hand.is_empty() && self.level.has_explorer() && !matches!(self.helm, Helm::Agent(_))
    }

    pub(super) fn with_borrowed_hand(self) -> Self {
        let hand = [[Hazard::Fireball; 3], [Hazard::ArrowWall; 3]].concat();
        Self { level: Arc::new(Level { hand, ..Level::clone(&self.level) }), ..self }
    }

    /// Makes this the game in the window, played up to where it was left.
    pub fn start(self, world: &mut World) {
        let Self { level, seed, orders, turn, preview, helm } = self.clone();
        world.insert_resource(self);
        world.remove_resource::<Showing>();
        board::begin(world, &level, seed);
        listen(world);
        let mut orders = orders.into_iter().peekable();
        for played in 0..=turn {
            while let Some((_, order)) = orders.next_if(|&(given, _)| given == played) {
                board::give(world, order).expect("the same game obeyed it before");
            }
            if played < turn {
                board::play_turn(world);
            }
            listen(world);
            world.resource_mut::<Messages<News>>().clear();
        }
        world.resource_mut::<Clock>().set_playing(preview || (turn == 0 && matches!(helm, Helm::Agent(_))));
        world.write_message(Reset);
    }
}

pub(super) fn order(world: &mut World, order: Order) -> Result<(), Refusal> {
    board::give(world, order)?;
    let mut session = world.resource_mut::<Session>();
    let turn = session.turn;
    session.orders.push((turn, order));
    listen(world);
    Ok(())
}

/// Plays the next turn, if whoever is at the helm is ready for it.
pub(super) fn advance(world: &mut World) {
    let Session { helm, turn, .. } = world.resource::<Session>();
    match helm {
        Helm::Mind => play_turn(world),
        Helm::Player => helm::act(world, Action::Wait),
        Helm::Agent(feed) => match (feed.is_closed(), feed.after(*turn)) {
            (_, Some(action)) => helm::act(world, action),
            (true, None) => world.resource_mut::<Clock>().set_playing(false),
            (false, None) => {}
        },
    }
}

pub(super) fn play_turn(world: &mut World) {
    board::play_turn(world);
    world.resource_mut::<Session>().turn = world.resource::<Progress>().turn;
    listen(world);
}

/// These must see the board after each turn, and one frame may play many.
fn listen(world: &mut World) {
    chronicle::catch_up(world);
    record::catch_up(world);
}

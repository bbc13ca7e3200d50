//! Putting a session on the board, giving it orders, and playing its turns.
//!
//! This is the only file in the window that plays turns on its board.

use bevy::prelude::*;

use super::{Clock, Driver, Purpose, Session, SkyOnShow, aim, explorers, game::GivenOrder};
use crate::{
    board::{self, News, Order, Progress, Refusal},
    pieces::Action,
    window::{platform::Stored, saves::Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BoardReset>();
}

/// The board has jumped to another moment or another game, and is to be shown with no animation.
#[derive(Message)]
pub struct BoardReset;

/// The board has just begun, been given an order, or played a turn.
///
/// One frame may play many turns, so whatever must see the board after each of them observes this.
#[derive(Event)]
pub struct BoardChanged;

impl Session {
    /// Makes this the game in the window, played up to where it was left.
    pub fn start(self, world: &mut World) {
        let Self { level, seed, turn, purpose, driver, .. } = self.clone();
        world.insert_resource(self.at_turn(0));
        world.remove_resource::<SkyOnShow>();
        board::begin(world, &level, seed);
        announce_change(world);
        give_due_orders(world);
        for _ in 0..turn {
            play_turn(world);
            world.resource_mut::<Messages<News>>().clear();
        }
        world.resource_mut::<Messages<News>>().clear();
        let plays_by_itself = match purpose {
            Purpose::Preview => !world.resource::<Stored<Settings>>().reduced_motion,
            Purpose::Replay { .. } => turn == 0,
            Purpose::Play => turn == 0 && matches!(driver, Driver::Agent(_)),
            Purpose::Still => false,
        };
        world.resource_mut::<Clock>().set_playing(plays_by_itself);
        world.run_system_cached(aim::reset).expect("a game has begun");
        world.run_system_cached(explorers::reset).expect("a game has begun");
        world.write_message(BoardReset);
    }
}

/// Queueing a session starts it.
impl Command for Session {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.start(world);
    }
}

/// Gives the rules an order. If they obey it, the session remembers it.
pub fn give_order(world: &mut World, order: Order) -> Result<(), Refusal> {
    board::give(world, order)?;
    let Session { orders, turn, .. } = world.resource_mut::<Session>().into_inner();
    let place = orders.partition_point(|given| given.after_turns <= *turn);
    orders.insert(place, GivenOrder { after_turns: *turn, order });
    announce_change(world);
    Ok(())
}

/// Gives again the orders that belong to this turn. One whose card has been played earlier is forgotten.
fn give_due_orders(world: &mut World) {
    let Session { orders, turn, .. } = world.resource_mut::<Session>().into_inner();
    let due: Vec<_> = orders.extract_if(.., |given| given.after_turns == *turn).collect();
    for given in due {
        let _ = give_order(world, given.order);
    }
}

/// Plays the next turn, if whoever drives the explorer is ready for it.
pub fn advance(world: &mut World) {
    let Session { purpose, driver, turn, .. } = world.resource::<Session>();
    if matches!(purpose, Purpose::Replay { turns } if turn >= turns) {
        return world.resource_mut::<Clock>().set_playing(false);
    }
    match driver {
        Driver::OwnMind => play_turn(world),
        Driver::Player => act(world, Action::Wait),
        Driver::Agent(feed) if feed.has_turns_to_skip() => {
            if let Some(actions) = feed.take_skipped() {
                actions.into_iter().for_each(|action| act(world, action));
                world.resource::<Session>().clone().start(world);
                world.resource_mut::<Clock>().set_playing(true);
            }
        }
        Driver::Agent(feed) => match (feed.is_closed(), feed.action_after(*turn)) {
            (_, Some(action)) => act(world, action),
            (true, None) => world.resource_mut::<Clock>().set_playing(false),
            (false, None) => {}
        },
    }
}

/// Plays a turn in which the first explorer does this.
pub fn act(world: &mut World, action: Action) {
    if let Some(id) = world.resource::<Session>().level.first_explorer() {
        // The order is refused once the explorer has left the board, but the other heroes go on.
        let _ = give_order(world, Order::Act { id, action });
    }
    play_turn(world);
}

fn announce_change(world: &mut World) {
    world.trigger(BoardChanged);
    world.flush();
}

fn play_turn(world: &mut World) {
    if world.resource::<Progress>().outcome.is_none() {
        board::play_turn(world);
        world.resource_mut::<Session>().turn += 1;
        announce_change(world);
        give_due_orders(world);
    }
}

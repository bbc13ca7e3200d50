//! Starting a playback, giving it orders, playing its turns, and showing each result.

use bevy::{ecs::message::MessageCursor, prelude::*};

use super::{Playback, forecast};
use crate::{
    board::{self, Chronicle, Game, News, Order, Refusal, Snapshot, TimedOrder},
    window::{
        platform::Stored,
        saves::Settings,
        session::{self, Clock, Liftable, Purpose, TurnDue},
    },
};

pub(super) fn plugin(app: &mut App) {
    // The player's own game may wait for whoever leads its explorer, so its screen plays its turns.
    let plays_by_itself =
        |playback: Option<Res<Playback>>| playback.is_some_and(|own| own.purpose != Purpose::Play);
    app.add_observer(
        (|_: On<TurnDue>, mut commands: Commands| commands.queue(play_turn)).run_if(plays_by_itself),
    );
}

/// The game that the [`Playback`] describes.
#[derive(Resource)]
pub struct PlayedGame {
    pub game: Game,
    unread: MessageCursor<News>,
}

/// The [`PlayedGame`] has just begun, been given orders, or played a turn. Seeking brings this for each turn that
/// it passes over.
#[derive(Event)]
pub struct GameMoved;

/// A playback has been started, and is on show.
#[derive(Event)]
pub struct PlaybackStarted;

impl Playback {
    /// Makes this the game in the window, played up to where it was left.
    pub fn start(self, world: &mut World) {
        let Self { purpose, turns_played, .. } = self;
        let (level, mut chronicle) = (self.level.clone(), Chronicle::default());
        let mut write_down =
            |news: Vec<News>| news.into_iter().for_each(|news| chronicle.write_down(news, &level));
        world.insert_resource(PlayedGame { game: self.opening(), unread: default() });
        world.insert_resource(self.at_turn(0));
        write_down(take_news(world));
        write_down(give_due_orders(world));
        for news in (0..turns_played).map_while(|_| step(world)) {
            write_down(news);
        }
        let board = Snapshot::take(&world.resource::<PlayedGame>().game);
        session::show_game(world, purpose, &board, chronicle);
        world.insert_resource(Liftable(world.resource::<Self>().liftable()));
        let plays_by_itself = match purpose {
            Purpose::Preview => !world.resource::<Stored<Settings>>().reduced_motion,
            Purpose::Replay => turns_played == 0,
            Purpose::Play | Purpose::Still => false,
        };
        world.resource_mut::<Clock>().set_playing(plays_by_itself);
        world.trigger(PlaybackStarted);
        world.flush();
    }
}

/// Queueing a playback starts it.
impl Command for Playback {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.start(world);
    }
}

/// Ends the playback, for a screen that owns its game itself.
pub fn stop(world: &mut World) {
    world.remove_resource::<Playback>();
    world.remove_resource::<PlayedGame>();
    forecast::forget(world);
}

/// Gives the rules an order. If they obey it, it goes into the record.
pub fn give_order(world: &mut World, order: Order) -> Result<(), Refusal> {
    board::give(&mut world.resource_mut::<PlayedGame>().game, order)?;
    let mut playback = world.resource_mut::<Playback>();
    let turn = playback.next_turn();
    playback.record.script.add(TimedOrder { turn, order });
    let news = take_news(world);
    show(world, news);
    Ok(())
}

/// Plays the next turn, or stops the clock if there is none.
pub fn play_turn(world: &mut World) {
    match step(world) {
        Some(news) => show(world, news),
        None => world.resource_mut::<Clock>().set_playing(false),
    }
}

fn show(world: &mut World, news: Vec<News>) {
    world.insert_resource(Liftable(world.resource::<Playback>().liftable()));
    let board = Snapshot::take(&world.resource::<PlayedGame>().game);
    session::show_change(world, &board, news);
}

/// Plays a turn and gives the next one's orders, unless the game is over. Returns the news of both.
fn step(world: &mut World) -> Option<Vec<News>> {
    let last_turn = world.resource::<Playback>().last_turn;
    let game = &mut world.resource_mut::<PlayedGame>().into_inner().game;
    if game.outcome().is_some() || game.turn() >= last_turn {
        return None;
    }
    game.step();
    world.resource_mut::<Playback>().turns_played += 1;
    Some([take_news(world), give_due_orders(world)].concat())
}

/// An order whose card has been played earlier is forgotten.
fn give_due_orders(world: &mut World) -> Vec<News> {
    world.resource_scope(|world, mut playback: Mut<Playback>| {
        for (refused, _) in playback.script.give_due(&mut world.resource_mut::<PlayedGame>().game) {
            playback.record.script.remove_last(|&order| order == refused);
        }
    });
    take_news(world)
}

fn take_news(world: &mut World) -> Vec<News> {
    world.trigger(GameMoved);
    world.flush();
    let PlayedGame { game, unread } = world.resource_mut::<PlayedGame>().into_inner();
    unread.read(game.resource::<Messages<News>>()).copied().collect()
}

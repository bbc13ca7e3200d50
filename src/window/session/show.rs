//! Showing a game that is played somewhere else.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Clock, SkyOnShow, aim, explorers};
use crate::{
    analysis::forecast::Forecast,
    board::{Chronicle, News, Snapshot},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BoardReset>().init_resource::<Chronicle>().init_resource::<ShownForecast>();
    app.init_resource::<QuietJourneys>();
}

/// What the board is on show for.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Play,
    /// It plays by itself behind a menu.
    Preview,
    /// It is a picture of a level, or of a duel as one seat knows it.
    Still,
    Replay,
}

/// It is empty unless a puzzle or a hall of a descent is on show.
#[derive(Resource, Default, Deref)]
pub struct ShownForecast(pub Forecast);

/// The ids of the actors whose journeys in the [`ShownForecast`] matter least. Pointing at one shows it in full.
#[derive(Resource, Default, Deref)]
pub struct QuietJourneys(pub BTreeSet<u32>);

/// The board has jumped to another moment or another game, and is to be shown with no animation.
#[derive(Message)]
pub struct BoardReset;

/// The board has just been reset, been given an order, or played a turn. One frame may bring many of these.
#[derive(Event)]
pub struct BoardChanged;

/// Shows a game as it stands, paused, and with no card in the player's hand.
pub fn show_game(world: &mut World, purpose: Purpose, board: &Snapshot, chronicle: Chronicle) {
    aim::reset(world, purpose, board.level());
    explorers::reset(world, purpose);
    world.remove_resource::<SkyOnShow>();
    world.insert_resource(purpose);
    world.insert_resource(chronicle);
    world.resource_mut::<Clock>().set_playing(false);
    world.resource_mut::<Messages<News>>().clear();
    board.set_out_afresh(world);
    world.write_message(BoardReset);
    world.trigger(BoardChanged);
    world.flush();
}

/// Shows a later moment of the game that is on show, and tells the window what has happened since.
pub fn show_change(world: &mut World, board: &Snapshot, news: Vec<News>) {
    board.set_out(world);
    let chronicle = world.resource_mut::<Chronicle>().into_inner();
    for &news in &news {
        chronicle.write_down(news, board.level());
    }
    world.write_message_batch(news);
    world.trigger(BoardChanged);
    world.flush();
}

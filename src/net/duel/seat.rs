//! The systems of the seat at this machine, which are the same on a host and on a guest.

use bevy::prelude::*;

use super::{
    DuelClock, DuelResult, DuelSetup, DuelSystems, MatchRecord, Player,
    messages::{HostMessage, SeatMessage},
    routing::{FromSeat, ToSeat},
};
use crate::{
    board::{KnownBoard, News, sighting::DuelBriefing},
    level::printable,
    level_file::read_pieces,
    net::matches::{self, Match, is_playing},
};

/// A host's reason for refusing an order is cut to this many characters.
const LONGEST_REASON: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DuelNews>();
    app.add_systems(PreUpdate, answer.in_set(DuelSystems::Answer).run_if(is_playing));
    app.add_systems(PreUpdate, listen.in_set(DuelSystems::Listen));
}

/// What has happened to the seat at this machine.
#[derive(Message, Clone, Debug)]
pub enum DuelNews {
    Began,
    /// The [`Player`] has a new sight of the board, and this is what it saw happen.
    Sighted(Vec<News>),
    /// An order was refused, or the host sent what cannot be played. This says why.
    Trouble(String),
    Ended(DuelResult),
}

fn answer(
    (setup, current): (Res<DuelSetup>, Res<Match>),
    clock: Res<DuelClock>,
    mut player: If<ResMut<Player>>,
    mut messages: MessageWriter<FromSeat>,
) {
    if let Some(order) = player.answer(setup.controller, current.rival, clock.now) {
        messages.write(FromSeat(setup.seat, SeatMessage(player.turn(), order)));
    }
}

/// Takes in what a host has sent over the link, or what this machine's own referee has for this seat.
fn listen(
    mut over_the_link: MessageReader<HostMessage>,
    mut from_this_machine: MessageReader<ToSeat>,
    setup: Res<DuelSetup>,
    mut commands: Commands,
) {
    let own = from_this_machine
        .read()
        .filter(|ToSeat(seat, _)| *seat == setup.seat)
        .map(|ToSeat(_, message)| message);
    for message in over_the_link.read().chain(own).cloned() {
        commands.queue(|world: &mut World| {
            let news = take_in(world, message);
            world.write_message_batch(news);
        });
    }
}

fn take_in(world: &mut World, message: HostMessage) -> Option<DuelNews> {
    let now = world.resource::<DuelClock>().now;
    match message {
        HostMessage::Briefing(briefing) => begin(world, briefing),
        HostMessage::Turn { sighting, heros_action, orders, is_past } => {
            if let Some(mut record) = world.get_resource_mut::<MatchRecord>() {
                orders.into_iter().for_each(|order| record.script.add(order));
                record.turns = sighting.turn;
            }
            let mut player = world.get_resource_mut::<Player>()?;
            player.see(*sighting, heros_action, now);
            player.has_answered |= is_past;
            (!is_past).then(|| DuelNews::Sighted(player.board.last.news.clone()))
        }
        HostMessage::Record(record) => {
            world.insert_resource(record);
            None
        }
        HostMessage::Refused(why) => {
            Some(DuelNews::Trouble(printable(&why).chars().take(LONGEST_REASON).collect()))
        }
        HostMessage::Ended(result) => {
            world.resource_mut::<DuelSetup>().result = Some(result);
            matches::end(world);
            Some(DuelNews::Ended(result))
        }
    }
}

/// The host's definitions are checked as a file's are. Any other briefing that no game could be played from is ignored.
fn begin(world: &mut World, briefing: DuelBriefing) -> Option<DuelNews> {
    let pieces = match read_pieces(&briefing.definitions) {
        Ok(pieces) => pieces,
        Err(error) => {
            let error = printable(error.to_string().lines().next().unwrap_or_default());
            return Some(DuelNews::Trouble(format!("the host's pieces cannot be used: {error}")));
        }
    };
    let board = KnownBoard::new(briefing, pieces)?;
    let mut setup = world.resource_mut::<DuelSetup>();
    (setup.seat, setup.result) = (board.seat, None);
    let player = Player::new(board, setup.controller, setup.strength);
    world.insert_resource(player);
    world.resource_mut::<Match>().begin(false);
    world.remove_resource::<MatchRecord>();
    Some(DuelNews::Began)
}

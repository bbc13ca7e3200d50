//! The host's systems, which begin a match, take the seats' orders, play each turn when it is due, and end
//! it.

use bevy::prelude::*;

use super::{
    DuelClock, DuelOutcome, DuelResult, DuelSetup, DuelSystems, MatchRecord, Player,
    messages::{HostMessage, SeatMessage},
    referee::Referee,
    routing::{FromSeat, ToSeat},
};
use crate::{
    board::sighting::DuelSeat,
    level::fresh_seed,
    level_file::Source,
    net::matches::{self, BeginMatch, Match, Rival, RivalLeft, Seating},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (take_orders, play_or_end.run_if(resource_exists::<Referee>));
    app.add_systems(PreUpdate, systems.chain().in_set(DuelSystems::Referee));
    app.add_observer(begin_match.run_if(resource_exists::<DuelSetup>));
    app.add_observer(end_as_deserted.run_if(resource_exists::<DuelSetup>));
}

/// A seat hears of only its last refusal in a frame, so that a flood of bad orders brings no flood in return.
fn take_orders(
    mut messages: MessageReader<FromSeat>,
    mut referee: Option<ResMut<Referee>>,
    mut replies: MessageWriter<ToSeat>,
) {
    let mut refusals = [None, None];
    for &FromSeat(seat, SeatMessage(turn, order)) in messages.read() {
        if let Some(referee) = &mut referee
            && let Err(why) = referee.take_order(seat, turn, order)
        {
            refusals[seat as usize] = Some(ToSeat(seat, HostMessage::Refused(why)));
        }
    }
    replies.write_batch(refusals.into_iter().flatten());
}

/// This runs on a guest too, which has no host left to tell it that the match is over.
fn end_as_deserted(_: On<RivalLeft>, player: Option<Res<Player>>, mut commands: Commands) {
    let turns = player.map_or(0, |player| player.turn());
    commands.run_system_cached_with(end_match, DuelResult { outcome: DuelOutcome::PeerLeft, turns });
}

fn play_or_end(
    setup: Res<DuelSetup>,
    clock: Res<DuelClock>,
    current: Res<Match>,
    mut referee: ResMut<Referee>,
    mut messages: MessageWriter<ToSeat>,
    mut commands: Commands,
) {
    if let Some(result) = referee.result(setup.most_turns) {
        commands.run_system_cached_with(end_match, result);
    } else if current.is_moving() && referee.is_turn_due(clock.now, setup.controller) {
        messages.write_batch(referee.play_turn(clock.now));
    }
}

/// Sends both seats the whole record, which is no longer a secret, and then the result.
fn end_match(In(result): In<DuelResult>, world: &mut World) {
    let record = world.remove_resource::<Referee>().map(|referee| HostMessage::Record(referee.record));
    for message in record.into_iter().chain([HostMessage::Ended(result)]) {
        world.write_message(ToSeat(DuelSeat::Hero, message.clone()));
        world.write_message(ToSeat(DuelSeat::Keeper, message));
    }
}

fn begin_match(
    begun: On<BeginMatch>,
    mut setup: ResMut<DuelSetup>,
    current: Res<Match>,
    clock: Res<DuelClock>,
    mut messages: MessageWriter<ToSeat>,
    mut commands: Commands,
) {
    if begun.0 == Seating::Swapped {
        setup.seat = setup.seat.other();
    }
    let seed = setup.seed.unwrap_or_else(fresh_seed);
    setup.seed = setup.seed.map(|seed| seed.wrapping_add(1));
    let record = MatchRecord { arena: setup.arena.clone(), seed, script: default(), turns: 0 };
    let (mut referee, briefings) =
        Referee::new(record.clone(), clock.now).expect("the arena was checked on opening");
    messages.write_batch(briefings);
    if current.rival == Rival::Here {
        referee.seat_a_bot(setup.seat.other(), setup.strength);
    } else if setup.seat == DuelSeat::Hero {
        messages.write(ToSeat(DuelSeat::Keeper, HostMessage::Record(record)));
    }
    messages.write_batch(referee.show_the_board());
    commands.insert_resource(referee);
}

/// Takes over a match that the other player has left or is missing from, with a bot in their seat.
///
/// It does nothing without a [`MatchRecord`], which a hero lacks if its host vanished without a word.
pub fn finish_against_a_bot(world: &mut World) -> anyhow::Result<()> {
    let has_an_empty_seat =
        world.resource::<Match>().is_held_up() || world.resource::<DuelSetup>().was_deserted();
    let record = world.get_resource::<Referee>().map(|referee| &referee.record).or(world.get_resource());
    let Some(record) = record.filter(|_| has_an_empty_seat).cloned() else {
        return Ok(());
    };
    let arena = record.arena.clone();
    let (mut referee, _briefings) = Referee::new(record, world.resource::<DuelClock>().now)?;
    matches::play_on_alone(world);
    let mut setup = world.resource_mut::<DuelSetup>();
    (setup.arena, setup.result) = (arena, None);
    referee.seat_a_bot(setup.seat.other(), setup.strength);
    world.write_message_batch(referee.show_the_board());
    world.insert_resource(referee);
    world.remove_resource::<MatchRecord>();
    Ok(())
}

/// Against a bot, the match starts again on the same dice. A friend gets the new arena in the next match.
pub fn change_arena(world: &mut World, source: &Source) {
    let Some(rival) = world.get_resource::<Match>().map(|current| current.rival) else { return };
    if rival != Rival::Host {
        world.resource_mut::<DuelSetup>().arena = source.for_others();
    }
    if rival == Rival::Here {
        let in_play = world.remove_resource::<Referee>().map(|referee| referee.record);
        if let Some(record) = in_play.or(world.remove_resource()) {
            world.resource_mut::<DuelSetup>().seed = Some(record.seed);
        }
        world.resource_mut::<DuelSetup>().result = None;
        world.resource_mut::<Match>().restart();
    }
}

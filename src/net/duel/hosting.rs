//! The host's systems, which begin a match, take the seats' orders, play each turn when it is due, and end
//! it.

use bevy::prelude::*;

use super::{
    DuelClock, DuelOutcome, DuelResult, DuelSetup, DuelStage, DuelSystems, MatchRecord, Player, RematchVotes,
    Rival, Seating,
    messages::{HostMessage, SeatMessage},
    referee::Referee,
    routing::{FromSeat, ToSeat},
};
use crate::{
    board::sighting::DuelSeat,
    level::fresh_seed,
    level_file::Source,
    net::link::{Absence, Link, hang_up},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        take_orders,
        hear_after_the_end,
        end_if_deserted,
        play_or_end.run_if(resource_exists::<Referee>),
        begin_match.run_if(is_ready_to_begin),
    );
    app.add_systems(PreUpdate, systems.chain().in_set(DuelSystems::Referee));
}

/// A seat hears of only its last refusal in a frame, so that a flood of bad orders brings no flood in return.
fn take_orders(
    mut messages: MessageReader<FromSeat>,
    mut referee: Option<ResMut<Referee>>,
    mut replies: MessageWriter<ToSeat>,
) {
    let mut refusals = [None, None];
    for &FromSeat(seat, message) in messages.read() {
        if let SeatMessage::Order(turn, order) = message
            && let Some(referee) = &mut referee
            && let Err(why) = referee.take_order(seat, turn, order)
        {
            refusals[seat as usize] = Some(ToSeat(seat, HostMessage::Refused(why)));
        }
    }
    replies.write_batch(refusals.into_iter().flatten());
}

fn hear_after_the_end(
    mut messages: MessageReader<FromSeat>,
    setup: Res<DuelSetup>,
    mut stage: ResMut<DuelStage>,
    mut votes: ResMut<RematchVotes>,
) {
    for &FromSeat(_, message) in messages.read().filter(|FromSeat(seat, _)| *seat != setup.seat) {
        match (message, &mut *stage) {
            (SeatMessage::HeardTheEnd, DuelStage::Ended { is_confirmed, .. }) => *is_confirmed = true,
            (SeatMessage::WantsRematch(seating), DuelStage::Ended { .. }) => votes.theirs = Some(seating),
            _ => {}
        }
    }
}

/// This runs on a guest too, which has no host left to tell it that the match is over.
fn end_if_deserted(
    link: Res<Link>,
    setup: Res<DuelSetup>,
    stage: Res<DuelStage>,
    player: Option<Res<Player>>,
    mut commands: Commands,
) {
    if *link == Link::PeerLeft && setup.rival != Rival::Bot && stage.result().is_none() {
        let turns = player.map_or(0, |player| player.turn());
        commands.run_system_cached_with(end_match, DuelResult { outcome: DuelOutcome::PeerLeft, turns });
    }
}

fn play_or_end(
    setup: Res<DuelSetup>,
    clock: Res<DuelClock>,
    absence: Option<Res<Absence>>,
    mut referee: ResMut<Referee>,
    mut messages: MessageWriter<ToSeat>,
    mut commands: Commands,
) {
    if let Some(result) = referee.result(setup.most_turns) {
        commands.run_system_cached_with(end_match, result);
    } else if absence.is_none() && referee.is_turn_due(clock.now, setup.controller) {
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

fn is_ready_to_begin(
    If(setup): If<Res<DuelSetup>>,
    If(stage): If<Res<DuelStage>>,
    If(votes): If<Res<RematchVotes>>,
    link: Res<Link>,
) -> bool {
    let is_wanted = match *stage {
        DuelStage::Waiting => true,
        DuelStage::Playing => false,
        DuelStage::Ended { .. } => {
            votes.ours.is_some() && (votes.theirs == votes.ours || setup.rival == Rival::Bot)
        }
    };
    is_wanted && setup.rival != Rival::Host && setup.rival.is_present(&link)
}

fn begin_match(
    mut setup: ResMut<DuelSetup>,
    stage: Res<DuelStage>,
    votes: Res<RematchVotes>,
    clock: Res<DuelClock>,
    mut messages: MessageWriter<ToSeat>,
    mut commands: Commands,
) {
    if stage.result().is_some() && votes.ours == Some(Seating::Swapped) {
        setup.seat = setup.seat.other();
    }
    let seed = setup.seed.unwrap_or_else(fresh_seed);
    setup.seed = setup.seed.map(|seed| seed.wrapping_add(1));
    let record = MatchRecord { arena: setup.arena.clone(), seed, script: default(), turns: 0 };
    let (mut referee, briefings) =
        Referee::new(record.clone(), clock.now).expect("the arena was checked on opening");
    messages.write_batch(briefings);
    if setup.rival == Rival::Bot {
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
    let stage = *world.resource::<DuelStage>();
    let is_held_up = stage == DuelStage::Playing && world.contains_resource::<Absence>();
    let record = world.get_resource::<Referee>().map(|referee| &referee.record).or(world.get_resource());
    let Some(record) = record.filter(|_| is_held_up || stage.was_deserted()).cloned() else {
        return Ok(());
    };
    hang_up(world);
    let arena = record.arena.clone();
    let (mut referee, _briefings) = Referee::new(record, world.resource::<DuelClock>().now)?;
    let mut setup = world.resource_mut::<DuelSetup>();
    setup.arena = arena;
    setup.rival = Rival::Bot;
    referee.seat_a_bot(setup.seat.other(), setup.strength);
    world.write_message_batch(referee.show_the_board());
    world.insert_resource(referee);
    world.insert_resource(DuelStage::Playing);
    world.remove_resource::<MatchRecord>();
    Ok(())
}

/// Against a bot, the match starts again on the same dice. A friend gets the new arena in the next match.
pub fn change_arena(world: &mut World, source: &Source) {
    let Some(rival) = world.get_resource::<DuelSetup>().map(|setup| setup.rival) else { return };
    if rival != Rival::Host {
        world.resource_mut::<DuelSetup>().arena = source.for_others();
    }
    if rival == Rival::Bot {
        let in_play = world.remove_resource::<Referee>().map(|referee| referee.record);
        if let Some(record) = in_play.or(world.remove_resource()) {
            world.resource_mut::<DuelSetup>().seed = Some(record.seed);
        }
        world.insert_resource(DuelStage::Waiting);
    }
}

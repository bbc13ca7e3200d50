//! Carrying messages between the referee and the two seats, across the link where one lies between.
//!
//! The referee and the seats only read and write [`ToSeat`] and [`FromSeat`], so neither knows of a network.

use bevy::prelude::*;

use super::{
    DuelSetup, DuelSystems,
    messages::{HostMessage, SeatMessage},
};
use crate::{
    board::sighting::DuelSeat,
    net::{
        link::{FromGuest, GuestReturned, ToGuest},
        matches::{Match, Rival},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ToSeat>().add_message::<FromSeat>();
    app.add_systems(PreUpdate, receive_from_guest.in_set(DuelSystems::Receive));
    app.add_systems(PreUpdate, (send_to_guest, send_to_host).in_set(DuelSystems::Send));
}

/// All that the guest has been told of this match. A guest who comes back is told it again, and so learns nothing
/// that its seat may not see.
#[derive(Default)]
struct GuestLog(Vec<HostMessage>);

impl GuestLog {
    fn add(&mut self, message: &HostMessage) {
        match message {
            HostMessage::Briefing(_) => self.0.clear(),
            HostMessage::Refused(_) => return,
            HostMessage::Turn { .. } => {
                if let Some(HostMessage::Turn { sighting, is_past, .. }) = self.0.last_mut() {
                    sighting.fade();
                    *is_past = true;
                }
            }
            HostMessage::Record(_) | HostMessage::Ended(_) => {}
        }
        self.0.push(message.clone());
    }
}

#[derive(Message)]
pub(super) struct ToSeat(pub DuelSeat, pub HostMessage);

#[derive(Message)]
pub(super) struct FromSeat(pub DuelSeat, pub SeatMessage);

fn receive_from_guest(
    mut received: FromGuest<SeatMessage>,
    setup: Res<DuelSetup>,
    mut messages: MessageWriter<FromSeat>,
) {
    messages.write_batch(received.read().map(|&message| FromSeat(setup.seat.other(), message)));
}

fn send_to_guest(
    mut messages: MessageReader<ToSeat>,
    mut returns: MessageReader<GuestReturned>,
    (setup, current): (Res<DuelSetup>, Res<Match>),
    mut log: Local<GuestLog>,
    mut commands: Commands,
) {
    let mut to_send = if returns.read().count() > 0 { log.0.clone() } else { Vec::new() };
    for ToSeat(_, message) in
        messages.read().filter(|ToSeat(seat, _)| current.rival == Rival::Guest && *seat != setup.seat)
    {
        log.add(message);
        to_send.push(message.clone());
    }
    for message in to_send {
        commands.queue(|world: &mut World| world.tell_guest(message));
    }
}

fn send_to_host(
    mut messages: MessageReader<FromSeat>,
    current: Res<Match>,
    mut sent: MessageWriter<SeatMessage>,
) {
    for &FromSeat(_, message) in messages.read() {
        if current.rival == Rival::Host {
            sent.write(message);
        }
    }
}

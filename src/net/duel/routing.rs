//! Carrying messages between the referee and the two seats, across the link where one lies between.
//!
//! The referee and the seats only read and write [`ToSeat`] and [`FromSeat`], so neither knows of a network.

use bevy::prelude::*;

use super::{
    DuelSetup, DuelSystems, Rival,
    messages::{HostMessage, SeatMessage},
};
use crate::{
    board::sighting::DuelSeat,
    net::link::{FromGuest, ToGuest},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ToSeat>().add_message::<FromSeat>();
    app.add_systems(PreUpdate, receive_from_guest.in_set(DuelSystems::Receive));
    app.add_systems(PreUpdate, (send_to_guest, send_to_host).in_set(DuelSystems::Send));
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

fn send_to_guest(mut messages: MessageReader<ToSeat>, setup: Res<DuelSetup>, mut commands: Commands) {
    for ToSeat(seat, message) in messages.read() {
        if setup.rival == Rival::Guest && *seat != setup.seat {
            let message = message.clone();
            commands.queue(|world: &mut World| world.tell_guest(message));
        }
    }
}

fn send_to_host(
    mut messages: MessageReader<FromSeat>,
    setup: Res<DuelSetup>,
    mut sent: MessageWriter<SeatMessage>,
) {
    for &FromSeat(_, message) in messages.read() {
        if setup.rival == Rival::Host {
            sent.write(message);
        }
    }
}

//! Takes the place of `listener.rs` in a browser, which has no socket to listen on.

use std::{io, net::UdpSocket, time::Duration};

use bevy::prelude::*;
use bevy_replicon::prelude::ProtocolHash;
use bevy_replicon_renet::RenetServer;

use super::{Terms, seat_keys::SeatKey};

pub(super) fn plugin(_: &mut App) {}

#[derive(Resource)]
pub(super) struct Listener;

impl Listener {
    pub fn new(_: UdpSocket, _: Terms, _: ProtocolHash) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn seat_key_of(&self, _: u64) -> Option<SeatKey> {
        None
    }

    pub fn silence(&self, _: u64) -> Option<Duration> {
        None
    }

    pub fn has_the_guest_hung_up(&self) -> bool {
        false
    }

    pub fn disconnect_all(&mut self, _: &mut RenetServer) {}
}

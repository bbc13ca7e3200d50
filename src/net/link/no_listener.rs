//! Takes the place of `listener.rs` in a browser, which has no socket to listen on.

use std::{io, net::UdpSocket, time::Duration};

use bevy::prelude::*;
use bevy_replicon_renet::RenetServer;
use renetcode::ServerConfig;

pub(super) fn plugin(_: &mut App) {}

#[derive(Resource)]
pub(super) struct Listener;

impl Listener {
    pub fn new(_: ServerConfig, _: UdpSocket) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn silence(&self, _: u64) -> Option<Duration> {
        None
    }

    pub fn has_the_guest_hung_up(&self) -> bool {
        false
    }

    pub fn disconnect_all(&mut self, _: &mut RenetServer) {}
}

//! Opening and closing the UDP socket, with renet's settings.

use std::{
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket},
    time::Duration,
};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetChannelsExt, RenetClient, RenetServer,
    netcode::{ClientAuthentication, ConnectToken, NetcodeClientTransport},
    renet::{ConnectionConfig, SendType},
};

use super::{
    Absence, Link, Occupied, Patience, Terms,
    admission::{JoinRefusal, SeatHolder},
    exchange::guest::OutgoingCall,
    listener::Listener,
    listing::Listing,
};

/// This is the same in every version, since renet meets another id with silence. [`Terms`] tell versions
/// apart.
pub(super) const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HOLLOW\0\0");
/// After this much silence, a peer has gone.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
/// Only callers who could have the seat connect at all, but several may race for it.
#[cfg(not(target_family = "wasm"))]
pub(super) const CONNECTIONS: usize = 8;
const RESEND: Duration = Duration::from_millis(200);
/// The most that one channel from a guest may hold. renet disconnects a guest that passes it, so it has
/// room for all the acknowledgements that pile up during the longest silence.
const BYTES_FROM_A_GUEST: usize = 128 << 10;
const PASSWORD_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkEnd {
    Host,
    Guest,
}

/// What [`open`] needs in order to host or to join.
#[derive(Clone)]
pub struct Call {
    pub end: LinkEnd,
    /// Where a host listens, or where a guest finds it.
    pub address: String,
    pub port: u16,
    pub terms: Terms,
    /// A host tells the local network of its game, with this as the name of its level.
    pub listed_as: Option<String>,
}

/// Where the host is: for a host, the address to give a friend.
#[derive(Resource, Clone, Copy)]
pub struct HostAddress(pub SocketAddr);

pub fn open(world: &mut World, Call { end, address, port, terms, listed_as }: Call) -> anyhow::Result<()> {
    ensure!(terms.password.len() <= PASSWORD_BYTES, "a password may have at most {PASSWORD_BYTES} bytes");
    let found =
        (address.trim(), port).to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    let place = found.with_context(|| format!("cannot find the address {address:?}"))?;
    match end {
        LinkEnd::Host => {
            let socket = UdpSocket::bind(place).with_context(|| format!("cannot listen on {place}"))?;
            let bound = socket.local_addr()?;
            let listener = Listener::new(socket, terms.clone(), *world.resource())?;
            if let Some(level) = listed_as {
                world.insert_resource(Listing::new(bound, &terms, &level).context("cannot list the game")?);
            }
            world.insert_resource(HostAddress(reachable(bound)));
            world.insert_resource(listener);
            world.insert_resource(RenetServer::new(channels(world.resource(), end)));
            world.insert_resource(Link::Listening);
        }
        LinkEnd::Guest => {
            ensure!(port != 0, "a guest needs the host's port, which is never 0");
            let call =
                OutgoingCall::new(place, terms.clone()).with_context(|| format!("cannot call {place}"))?;
            world.insert_resource(call);
            world.insert_resource(HostAddress(place));
            world.insert_resource(Link::Calling);
        }
    }
    world.insert_resource(terms);
    Ok(())
}

/// Calls the same host anew. If there is no network to call on, this is tried again.
pub(super) fn call_again(world: &mut World) {
    if let Ok(call) = OutgoingCall::new(world.resource::<HostAddress>().0, world.resource::<Terms>().clone())
    {
        world.insert_resource(call);
    }
}

/// Begins a guest's connection, on the socket that got it the token.
pub(super) fn connect(
    world: &mut World,
    connect_token: ConnectToken,
    socket: UdpSocket,
) -> Result<(), JoinRefusal> {
    let transport =
        NetcodeClientTransport::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }, socket);
    world.insert_resource(transport.map_err(|_| JoinRefusal::FellSilent)?);
    // Replicon begins a connection only for a client that is added, and not for one that is replaced.
    world.remove_resource::<RenetClient>();
    world.insert_resource(RenetClient::new(channels(world.resource(), LinkEnd::Guest)));
    Ok(())
}

/// Closes the link: tells the peer, if there is one, and frees the port.
pub fn hang_up(world: &mut World) {
    if let Some((mut listener, mut server)) =
        world.remove_resource::<Listener>().zip(world.remove_resource::<RenetServer>())
    {
        listener.disconnect_all(&mut server);
    }
    if let Some(mut transport) = world.remove_resource::<NetcodeClientTransport>() {
        transport.disconnect();
        world.remove_resource::<RenetClient>();
    }
    world.remove_resource::<OutgoingCall>();
    world.remove_resource::<Listing>();
    world.remove_resource::<SeatHolder>();
    world.remove_resource::<Occupied>();
    world.remove_resource::<Absence>();
    world.resource_mut::<Patience>().hosts = None;
    world.remove_resource::<super::peer::HangUpAt>();
    world.insert_resource(Link::Closed);
}

fn channels(channels: &RepliconChannels, end: LinkEnd) -> ConnectionConfig {
    let (mut down, mut up) = (channels.server_configs(), channels.client_configs());
    for channel in down.iter_mut().chain(&mut up) {
        if let SendType::ReliableOrdered { resend_time } = &mut channel.send_type {
            *resend_time = RESEND;
        }
    }
    if end == LinkEnd::Host {
        for channel in &mut up {
            channel.max_memory_usage_bytes = BYTES_FROM_A_GUEST;
        }
    }
    ConnectionConfig { server_channels_config: down, client_channels_config: up, ..default() }
}

/// Returns the address to give a friend. For a host on every interface, that is the one that leads out, found
/// by connecting a UDP socket, which sends nothing.
fn reachable(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let outward = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        .and_then(|probe| probe.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).and_then(|()| probe.local_addr()));
    SocketAddr::new(outward.map_or(Ipv4Addr::LOCALHOST.into(), |address| address.ip()), bound.port())
}

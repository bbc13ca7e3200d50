//! Opening and closing the UDP socket, with renet's settings.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket},
    time::Duration,
};

use anyhow::{Context, ensure};
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetChannelsExt, RenetClient, RenetServer,
    netcode::{
        ClientAuthentication, ConnectToken, NETCODE_KEY_BYTES, NetcodeClientTransport, ServerAuthentication,
        ServerConfig,
    },
    renet::{ConnectionConfig, SendType},
};

use super::{Absence, Link, Occupied, Patience, Terms, listener::Listener};

/// This is the same in every version, since renet meets another id with silence. [`Terms`] tell versions
/// apart.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"HOLLOW\0\0");
/// After this much silence, a peer has gone.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
/// The host takes this many connections, so that a few callers who are not admitted cannot keep out one who
/// would be.
pub(super) const CONNECTIONS: usize = 32;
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
}

/// Where the host is: for a host, the address to give a friend.
#[derive(Resource, Clone, Copy)]
pub struct HostAddress(pub SocketAddr);

pub fn open(world: &mut World, Call { end, address, port, terms }: Call) -> anyhow::Result<()> {
    ensure!(terms.password.len() <= PASSWORD_BYTES, "a password may have at most {PASSWORD_BYTES} bytes");
    let found =
        (address.trim(), port).to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    let place = found.with_context(|| format!("cannot find the address {address:?}"))?;
    let channels = channels(world.resource(), end);
    match end {
        LinkEnd::Host => {
            let socket = UdpSocket::bind(place).with_context(|| format!("cannot listen on {place}"))?;
            world.insert_resource(HostAddress(reachable(socket.local_addr()?)));
            world.insert_resource(listen(socket)?);
            world.insert_resource(RenetServer::new(channels));
            world.insert_resource(Link::Listening);
        }
        LinkEnd::Guest => {
            ensure!(port != 0, "a guest needs the host's port, which is never 0");
            world.insert_resource(call(place).with_context(|| format!("cannot call {place}"))?);
            world.insert_resource(HostAddress(place));
            world.insert_resource(RenetClient::new(channels));
            world.insert_resource(Link::Calling);
        }
    }
    world.insert_resource(terms);
    Ok(())
}

/// Calls the same host on a new connection. If there is no network to call on, the last connection stays as it
/// is, ended, and this is tried again.
pub(super) fn call_again(world: &mut World) {
    if let Ok(transport) = call(world.resource::<HostAddress>().0) {
        world.insert_resource(transport);
        // Replicon begins a connection only for a client that is added, and not for one that is replaced.
        world.remove_resource::<RenetClient>();
        world.insert_resource(RenetClient::new(channels(world.resource(), LinkEnd::Guest)));
    }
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

fn listen(socket: UdpSocket) -> anyhow::Result<Listener> {
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: CONNECTIONS,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![socket.local_addr()?],
        authentication: ServerAuthentication::Unsecure,
    };
    Ok(Listener::new(config, socket)?)
}

/// Calls a host. The token is made here so that it has a shorter timeout than renet's, and so that no clock
/// need be right.
fn call(host: SocketAddr) -> anyhow::Result<NetcodeClientTransport> {
    let now = Duration::ZERO;
    let never = u32::MAX.into();
    let timeout = TIMEOUT.as_secs() as i32;
    let key = [0; NETCODE_KEY_BYTES];
    let connect_token =
        ConnectToken::generate(now, PROTOCOL_ID, never, rand::random(), timeout, vec![host], None, &key)?;
    let anywhere: IpAddr =
        if host.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((anywhere, 0))?;
    Ok(NetcodeClientTransport::new(now, ClientAuthentication::Secure { connect_token }, socket)?)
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

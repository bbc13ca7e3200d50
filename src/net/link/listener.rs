//! The host's socket: the exchange of keys and netcode's encryption on one side, and renet's channels on the other.
//!
//! It stands in for renet's own transport, which answers from whichever address the system picks. On a
//! machine with two, that may not be the one that was called, and the guest then ignores the answer.

use std::{
    collections::HashMap,
    io::{self, IoSliceMut},
    net::{IpAddr, SocketAddr, UdpSocket},
    time::Duration,
};

use bevy::prelude::*;
use bevy_replicon::{
    prelude::{AuthorizedClient, ProtocolHash},
    shared::backend::connected_client::NetworkId,
};
use bevy_replicon_renet::{RenetReceive, RenetSend, RenetServer, RenetServerPlugin};
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use renetcode::{NetcodeServer, ServerResult};

use super::{
    Terms, admission::GuestSeat, exchange::host::Doorkeeper, older_guests::OlderGuests, seat_keys::SeatKey,
};

/// The system may join several packets from one sender into a datagram of up to this size.
const LARGEST_DATAGRAM: usize = u16::MAX as usize;
/// A flood must not keep a frame from ending.
const MOST_DATAGRAMS_A_FRAME: usize = 4_096;

pub(super) fn plugin(app: &mut App) {
    let receive = receive
        .in_set(RenetReceive)
        .after(RenetServerPlugin::update_system)
        .before(RenetServerPlugin::emit_server_events_system);
    app.add_systems(PreUpdate, receive.run_if(resource_exists::<Listener>));
    app.add_systems(PostUpdate, send.in_set(RenetSend).run_if(resource_exists::<Listener>));
    app.add_systems(Last, super::hang_up.run_if(resource_exists::<Listener>.and_then(on_message::<AppExit>)));
}

#[derive(Resource)]
pub(super) struct Listener {
    pub(super) doorkeeper: Doorkeeper,
    netcode: NetcodeServer,
    older_guests: OlderGuests,
    /// This has the key that each connected client showed.
    seat_keys: HashMap<u64, SeatKey>,
    socket: Socket,
    has_the_guest_hung_up: bool,
}

struct Socket {
    udp: UdpSocket,
    state: UdpSocketState,
    /// For each connected client, the address of ours that it calls, if the system tells that.
    called: HashMap<SocketAddr, Option<IpAddr>>,
}

impl Listener {
    pub fn new(udp: UdpSocket, terms: Terms, protocol: ProtocolHash) -> io::Result<Self> {
        let doorkeeper = Doorkeeper::new(terms, protocol);
        Ok(Self {
            netcode: NetcodeServer::new(doorkeeper.server_config()),
            doorkeeper,
            older_guests: OlderGuests::new(),
            seat_keys: HashMap::new(),
            socket: Socket { state: UdpSocketState::new((&udp).into())?, udp, called: HashMap::new() },
            has_the_guest_hung_up: false,
        })
    }

    pub fn seat_key_of(&self, client: u64) -> Option<SeatKey> {
        self.seat_keys.get(&client).copied()
    }

    /// Returns how long ago a connected client was last heard.
    pub fn silence(&self, client: u64) -> Option<Duration> {
        self.netcode.time_since_last_received_packet(client)
    }

    /// Returns whether the admitted guest has said goodbye, as one that merely falls silent does not.
    pub fn has_the_guest_hung_up(&self) -> bool {
        self.has_the_guest_hung_up
    }

    pub fn disconnect_all(&mut self, server: &mut RenetServer) {
        for client in self.netcode.clients_id() {
            self.socket.carry_out(self.netcode.disconnect(client), None, server);
        }
    }
}

impl Socket {
    /// Sends from the address that this client calls or, if it is not connected, from `just_called`.
    fn send(&self, packet: &[u8], client: SocketAddr, just_called: Option<IpAddr>) {
        let src_ip = self.called.get(&client).copied().flatten().or(just_called);
        let transmit =
            Transmit { destination: client, contents: packet, src_ip, ecn: None, segment_size: None };
        // A packet that cannot be sent is as good as one that is lost on the way.
        let _ = self.state.try_send((&self.udp).into(), &transmit);
    }

    /// Does what netcode asks for. `just_called` is where the packet arrived that it is answering.
    fn carry_out(&mut self, result: ServerResult, just_called: Option<IpAddr>, server: &mut RenetServer) {
        match result {
            ServerResult::None => {}
            ServerResult::PacketToSend { addr, payload } => self.send(payload, addr, just_called),
            ServerResult::Payload { payload, .. } if is_slice(payload) => {}
            ServerResult::Payload { client_id, payload } => {
                // This fails only for a client that has just been removed.
                let _ = server.process_packet_from(payload, client_id);
            }
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                server.add_connection(client_id);
                self.called.insert(addr, just_called);
                self.send(payload, addr, just_called);
            }
            ServerResult::ClientDisconnected { client_id, addr, payload } => {
                server.remove_connection(client_id);
                if let Some(payload) = payload {
                    self.send(payload, addr, just_called);
                }
                self.called.remove(&addr);
            }
        }
    }
}

/// Whether a packet of netcode's asks to connect, which its first byte tells.
///
/// Anyone can write one, and netcode would take it for a sign of life from a client that is connected at that address.
fn is_a_request(packet: &[u8]) -> bool {
    packet.first().is_some_and(|kind| kind.trailing_zeros() >= 4)
}

/// Whether a packet of renet's is one slice of a long message, which its first byte tells.
///
/// A guest has nothing that long to say, and renet trusts the numbers on a slice, so these are dropped.
fn is_slice(packet: &[u8]) -> bool {
    matches!(packet.first(), Some(2 | 3))
}

fn receive(
    time: Res<Time<Real>>,
    guest: Query<&NetworkId, With<AuthorizedClient>>,
    seat: GuestSeat,
    mut listener: ResMut<Listener>,
    mut server: ResMut<RenetServer>,
) {
    let Listener { doorkeeper, netcode, older_guests, seat_keys, socket, has_the_guest_hung_up } =
        &mut *listener;
    netcode.update(time.delta());
    older_guests.let_time_pass(time.delta());
    doorkeeper.begin_a_frame();
    let mut buffer = vec![0; LARGEST_DATAGRAM];
    for _ in 0..MOST_DATAGRAMS_A_FRAME {
        let mut meta = [RecvMeta::default()];
        match socket.state.recv((&socket.udp).into(), &mut [IoSliceMut::new(&mut buffer)], &mut meta) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            // Some systems report here that an earlier packet could not be delivered.
            Err(_) => continue,
            Ok(_) => {}
        }
        let [RecvMeta { addr, len, stride, dst_ip, .. }] = meta;
        for packet in buffer[..len].chunks_mut(stride.max(1)) {
            if Doorkeeper::is_for_the_doorkeeper(packet) {
                let answer = doorkeeper.answer(addr, packet, netcode.current_time(), |key| seat.refusal(key));
                answer.iter().for_each(|answer| socket.send(answer, addr, dst_ip));
                continue;
            }
            let is_connected = socket.called.contains_key(&addr);
            if is_connected && is_a_request(packet) {
                continue;
            }
            if !is_connected && !doorkeeper.has_invited(addr) {
                older_guests.answer(addr, packet).iter().for_each(|answer| socket.send(answer, addr, dst_ip));
                continue;
            }
            let result = netcode.process_packet(addr, packet);
            match result {
                ServerResult::ClientConnected { client_id, .. } => {
                    seat_keys.extend(doorkeeper.redeem(addr, client_id).map(|key| (client_id, key)));
                }
                ServerResult::ClientDisconnected { client_id, .. } => {
                    *has_the_guest_hung_up |= guest.iter().any(|id| id.get() == client_id);
                }
                _ => {}
            }
            socket.carry_out(result, dst_ip, &mut server);
        }
    }
    seat_keys.retain(|&client, _| netcode.is_client_connected(client));
    for client in netcode.clients_id() {
        let result = match netcode.update_client(client) {
            // A client that has timed out is not told, since it would take that for the host's leaving.
            ServerResult::ClientDisconnected { client_id, addr, .. } => {
                ServerResult::ClientDisconnected { client_id, addr, payload: None }
            }
            result => result,
        };
        socket.carry_out(result, None, &mut server);
    }
    for client in server.disconnections_id() {
        socket.carry_out(netcode.disconnect(client), None, &mut server);
    }
}

fn send(mut listener: ResMut<Listener>, mut server: ResMut<RenetServer>) {
    let Listener { netcode, socket, .. } = &mut *listener;
    for client in server.clients_id() {
        for packet in server.get_packets_to_send(client).unwrap_or_default() {
            if let Ok((address, sealed)) = netcode.generate_payload_packet(client, &packet) {
                socket.send(sealed, address, None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_replicon_renet::renet::{ConnectionConfig, DefaultChannel, RenetClient};

    use super::*;

    #[test]
    fn only_the_packets_of_a_long_message_are_slices() {
        for channel in [DefaultChannel::ReliableOrdered, DefaultChannel::Unreliable].map(u8::from) {
            for (length, expected) in [(1_000, &[false][..]), (2_000, &[true, true])] {
                let mut client = RenetClient::new(ConnectionConfig::default());
                client.send_message(channel, vec![0; length]);
                let slices: Vec<_> =
                    client.get_packets_to_send().iter().map(|packet| is_slice(packet)).collect();
                assert_eq!(slices, expected);
            }
        }
    }
}

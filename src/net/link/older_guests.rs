//! Telling a guest of a release that had no encryption that the versions differ. None is ever admitted.

use std::{net::SocketAddr, time::Duration};

use bevy_replicon_renet::renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::socket::PROTOCOL_ID;

/// Those releases read the host's verdict from this channel, and take these bytes for "another version".
const VERDICT: (u8, &[u8]) = (2, &[1, 0]);
/// Such a guest would send its password unless it has the verdict at once, so that is repeated.
const COPIES: usize = 3;

pub(super) struct OlderGuests(NetcodeServer);

impl OlderGuests {
    pub fn new() -> Self {
        Self(NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: PROTOCOL_ID,
            public_addresses: Vec::new(),
            authentication: ServerAuthentication::Unsecure,
        }))
    }

    /// Forgets those who never finished calling, every minute.
    pub fn let_time_pass(&mut self, time: Duration) {
        self.0.update(time);
        if self.0.current_time() > Duration::from_secs(60) {
            *self = Self::new();
        }
    }

    /// Returns the packets that answer this one.
    pub fn answer(&mut self, from: SocketAddr, packet: &mut [u8]) -> Vec<Vec<u8>> {
        let (client, welcome) = match self.0.process_packet(from, packet) {
            ServerResult::PacketToSend { payload, .. } => return vec![payload.into()],
            ServerResult::ClientConnected { client_id, payload, .. } => (client_id, payload.to_vec()),
            _ => return Vec::new(),
        };
        let mut answers = vec![welcome];
        for verdict in std::iter::repeat_n(verdict(), COPIES).flatten() {
            answers
                .extend(self.0.generate_payload_packet(client, &verdict).map(|(_, sealed)| sealed.to_vec()));
        }
        self.0.disconnect(client);
        answers
    }
}

fn verdict() -> Vec<Vec<u8>> {
    let (channel_id, bytes) = VERDICT;
    let send_type = SendType::ReliableOrdered { resend_time: Duration::ZERO };
    let channel = ChannelConfig { channel_id, max_memory_usage_bytes: 1 << 10, send_type };
    let mut connection =
        RenetClient::new(ConnectionConfig { client_channels_config: vec![channel], ..Default::default() });
    connection.send_message(channel_id, bytes);
    connection.get_packets_to_send()
}

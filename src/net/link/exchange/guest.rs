//! The guest's side of the exchange, which ends by handing its socket to netcode.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::Duration,
};

use bevy::prelude::*;
use bevy_replicon::prelude::ProtocolHash;
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_KEY_BYTES, NetcodeClient};

use super::{HalfAKey, Handshake, JoinRequest, LARGEST_PACKET, Packet};
use crate::net::link::{
    LinkEnd, SeatKeys, Terms,
    admission::{JoinRefusal, be_refused},
    socket::{PROTOCOL_ID, TIMEOUT, connect},
};

const RESEND: Duration = Duration::from_millis(100);
const MOST_PACKETS_A_FRAME: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(
        First,
        go_on_calling.after(bevy::time::TimeSystems).run_if(resource_exists::<OutgoingCall>),
    );
}

/// This exists on a guest until the host has answered its call.
#[derive(Resource)]
pub struct OutgoingCall {
    socket: UdpSocket,
    host: SocketAddr,
    terms: Terms,
    /// This is used up by the host's challenge, which begins the handshake.
    half: Option<HalfAKey>,
    handshake: Option<Handshake>,
    /// This is sent again and again until it is answered.
    packet: Vec<u8>,
    since_sending: Duration,
    waited: Duration,
    /// This is why the call has failed if nothing more is heard.
    why_not: JoinRefusal,
}

impl OutgoingCall {
    pub fn new(host: SocketAddr, terms: Terms) -> io::Result<Self> {
        let anywhere: IpAddr =
            if host.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        let socket = UdpSocket::bind((anywhere, 0))?;
        socket.set_nonblocking(true)?;
        let (half, share) = HalfAKey::new(LinkEnd::Guest, &terms.password);
        Ok(Self {
            socket,
            host,
            packet: Packet::Knock(share).encode(terms.version),
            terms,
            half: Some(half),
            handshake: None,
            since_sending: RESEND,
            waited: Duration::ZERO,
            why_not: JoinRefusal::NobodyThere,
        })
    }

    fn listen(
        &mut self,
        protocol: ProtocolHash,
        keys: &mut SeatKeys,
    ) -> Option<Result<ConnectToken, JoinRefusal>> {
        let mut buffer = [0; LARGEST_PACKET];
        (0..MOST_PACKETS_A_FRAME).find_map(|_| {
            let (length, _) =
                self.socket.recv_from(&mut buffer).ok().filter(|&(_, from)| from == self.host)?;
            match Packet::decode(&buffer[..length], self.terms.version) {
                Some(packet) => self.hear(packet, protocol, keys),
                None if self.half.is_some() => {
                    self.why_not = JoinRefusal::OtherVersion;
                    None
                }
                None => None,
            }
        })
    }

    fn hear(
        &mut self,
        packet: Packet,
        protocol: ProtocolHash,
        keys: &mut SeatKeys,
    ) -> Option<Result<ConnectToken, JoinRefusal>> {
        match packet {
            Packet::OtherVersion => Some(Err(JoinRefusal::OtherVersion)),
            Packet::WrongPassword => Some(Err(JoinRefusal::WrongPassword)),
            // To go on would let anyone pose as a host whose password they do not know.
            Packet::Challenge { is_locked: false, .. } if !self.terms.password.is_empty() => {
                Some(Err(JoinRefusal::NeedsNoPassword))
            }
            Packet::Challenge { share, game, .. } => {
                let mut handshake = self.half.take()?.join(&share, game)?;
                let request = JoinRequest {
                    mode: self.terms.mode.clone(),
                    protocol,
                    seat_key: keys.for_the_game(game),
                };
                self.packet = Packet::Proof(handshake.seal(&request)?).encode(self.terms.version);
                self.handshake = Some(handshake);
                (self.since_sending, self.waited, self.why_not) =
                    (RESEND, Duration::ZERO, JoinRefusal::FellSilent);
                None
            }
            Packet::SlowDown => {
                self.why_not = JoinRefusal::TooManyGuesses;
                None
            }
            Packet::Answer(sealed) => {
                let answer: Result<Vec<u8>, JoinRefusal> = self.handshake.as_mut()?.open(&sealed)?;
                Some(answer.and_then(|token| self.read_the_token(&token).ok_or(JoinRefusal::OtherVersion)))
            }
            Packet::Knock(_) | Packet::Proof(_) => None,
        }
    }

    /// Only the keys in a token are the host's to choose. Where and for how long to call are not.
    fn read_the_token(&self, mut bytes: &[u8]) -> Option<ConnectToken> {
        let token = ConnectToken::read(&mut bytes).ok()?;
        let server_addresses = std::array::from_fn(|nth| (nth == 0).then_some(self.host));
        Some(ConnectToken {
            server_addresses,
            create_timestamp: 0,
            timeout_seconds: TIMEOUT.as_secs() as i32,
            ..token
        })
    }

    /// A packet that cannot be sent is as good as one that is lost on the way.
    fn send(&mut self) {
        self.since_sending = Duration::ZERO;
        let _ = self.socket.send_to(&self.packet, self.host);
        if matches!(self.why_not, JoinRefusal::NobodyThere) && self.waited > TIMEOUT * 4 / 5 {
            let _ = unencrypted_greeting(self.host).map(|greeting| self.socket.send_to(&greeting, self.host));
        }
    }
}

/// Makes the first packet of a release that had no encryption. Such a host answers nothing else, and its answer tells it
/// from nobody at all. Nothing follows it.
fn unencrypted_greeting(host: SocketAddr) -> Option<Vec<u8>> {
    let (now, never, key) = (Duration::ZERO, u32::MAX.into(), [0; NETCODE_KEY_BYTES]);
    let connect_token =
        ConnectToken::generate(now, PROTOCOL_ID, never, rand::random(), 1, vec![host], None, &key).ok()?;
    let mut client = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token }).ok()?;
    client.update(now).map(|(packet, _)| packet.into())
}

fn go_on_calling(
    time: Res<Time<Real>>,
    protocol: Res<ProtocolHash>,
    mut keys: ResMut<SeatKeys>,
    mut call: ResMut<OutgoingCall>,
    mut commands: Commands,
) {
    let answer = call.listen(*protocol, &mut keys);
    call.waited += time.delta();
    call.since_sending += time.delta();
    match answer.or_else(|| (call.waited > TIMEOUT).then(|| Err(call.why_not.clone()))) {
        Some(answer) => commands.queue(|world: &mut World| {
            let Some(OutgoingCall { socket, .. }) = world.remove_resource() else { return };
            if let Err(refusal) = answer.and_then(|token| connect(world, token, socket)) {
                be_refused(world, refusal);
            }
        }),
        None if call.since_sending >= RESEND => call.send(),
        None => {}
    }
}

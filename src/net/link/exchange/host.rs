//! The host's side of the exchange. It touches no socket: it is given packets, and says what to send back.

use std::{
    collections::{HashMap, VecDeque},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use bevy_replicon::prelude::ProtocolHash;
use renetcode::{ConnectToken, NETCODE_KEY_BYTES, ServerAuthentication, ServerConfig};

use super::{HalfAKey, JoinRequest, Packet, guesses::GuessLimiter};
use crate::net::link::{
    LinkEnd, Terms,
    admission::JoinRefusal,
    seat_keys::SeatKey,
    socket::{CONNECTIONS, PROTOCOL_ID, TIMEOUT},
};

/// Beyond this many calls, the oldest is forgotten.
pub const MOST_CALLS: usize = 2_048;
/// A new call costs a fraction of a millisecond, so only this many are taken in a frame, and fewer from one machine.
const CALLS_A_FRAME: usize = 8;
const CALLS_A_FRAME_FROM_ONE: usize = 4;
const TOKEN_SECONDS: u64 = 30;
/// Netcode wants a token to name the host's address, which a host behind a router cannot know. Only this host has the
/// key that makes its tokens, so any name will do.
const NOMINAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

pub struct Doorkeeper {
    terms: Terms,
    protocol: ProtocolHash,
    game: u64,
    private_key: [u8; NETCODE_KEY_BYTES],
    calls: HashMap<SocketAddr, IncomingCall>,
    oldest_first: VecDeque<SocketAddr>,
    callers_this_frame: Vec<IpAddr>,
    guesses: GuessLimiter,
}

struct IncomingCall {
    their_share: Vec<u8>,
    /// The call's one guess at the password uses this up.
    half: Option<HalfAKey>,
    challenge: Vec<u8>,
    /// This has the proof that was tested, and the answer to send again if that is heard again.
    answered: Option<(Vec<u8>, Vec<u8>)>,
    /// This has the client's id in the token that it was given, until that is used.
    invitation: Option<(u64, SeatKey)>,
}

impl Doorkeeper {
    pub fn new(terms: Terms, protocol: ProtocolHash) -> Self {
        let (calls, oldest_first, callers_this_frame, guesses) = Default::default();
        let (game, private_key) = rand::random();
        Self { terms, protocol, game, private_key, calls, oldest_first, callers_this_frame, guesses }
    }

    /// Returns the settings of a netcode server that takes this doorkeeper's tokens, and no others.
    pub fn server_config(&self) -> ServerConfig {
        ServerConfig {
            current_time: Duration::ZERO,
            max_clients: CONNECTIONS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: self.private_key },
        }
    }

    pub fn is_for_the_doorkeeper(bytes: &[u8]) -> bool {
        bytes.starts_with(super::MARK)
    }

    pub fn begin_a_frame(&mut self) {
        self.callers_this_frame.clear();
    }

    /// `now` is on netcode's clock. `refusal` says why the holder of a key could not have the seat.
    pub fn answer(
        &mut self,
        from: SocketAddr,
        bytes: &[u8],
        now: Duration,
        refusal: impl Fn(SeatKey) -> Option<JoinRefusal>,
    ) -> Option<Vec<u8>> {
        match Packet::decode(bytes, self.terms.version)? {
            Packet::Knock(share) => self.challenge(from, share),
            Packet::Proof(proof) => self.test(from, proof, now, refusal),
            // The answer is shorter than any knock, and is not itself answered, so two hosts cannot be set arguing.
            Packet::OtherVersion => Some(Packet::OtherVersion.encode(self.terms.version))
                .filter(|answer| answer.len() < bytes.len()),
            _ => None,
        }
    }

    /// Whether this caller has a token that it has yet to use.
    pub fn has_invited(&self, caller: SocketAddr) -> bool {
        self.calls.get(&caller).is_some_and(|call| call.invitation.is_some())
    }

    /// Returns the seat key of a client that has just connected. A token works once, so a recording of it admits nobody.
    pub fn redeem(&mut self, from: SocketAddr, client: u64) -> Option<SeatKey> {
        let invitation = self.calls.get_mut(&from)?.invitation.take_if(|(invited, _)| *invited == client);
        invitation.map(|(_, key)| key)
    }

    fn challenge(&mut self, from: SocketAddr, their_share: Vec<u8>) -> Option<Vec<u8>> {
        if let Some(call) = self.calls.get(&from).filter(|call| call.their_share == their_share) {
            return Some(call.challenge.clone());
        }
        let from_there = self.callers_this_frame.iter().filter(|&&caller| caller == from.ip()).count();
        if self.callers_this_frame.len() >= CALLS_A_FRAME || from_there >= CALLS_A_FRAME_FROM_ONE {
            return None;
        }
        self.callers_this_frame.push(from.ip());
        let (half, share) = HalfAKey::new(LinkEnd::Host, &self.terms.password);
        if their_share.len() != share.len() {
            return None;
        }
        let is_locked = !self.terms.password.is_empty();
        let challenge = Packet::Challenge { share, game: self.game, is_locked }.encode(self.terms.version);
        let call = IncomingCall {
            their_share,
            half: Some(half),
            challenge: challenge.clone(),
            answered: None,
            invitation: None,
        };
        if self.calls.insert(from, call).is_none() {
            self.oldest_first.push_back(from);
        }
        if self.calls.len() > MOST_CALLS {
            self.calls.remove(&self.oldest_first.pop_front()?);
        }
        Some(challenge)
    }

    fn test(
        &mut self,
        from: SocketAddr,
        proof: Vec<u8>,
        now: Duration,
        refusal: impl Fn(SeatKey) -> Option<JoinRefusal>,
    ) -> Option<Vec<u8>> {
        let call = self.calls.get_mut(&from).filter(|_| proof.len() <= super::LARGEST_PACKET)?;
        if let Some((tested, answer)) = &call.answered {
            return (*tested == proof).then(|| answer.clone());
        }
        if !self.guesses.allows(from.ip(), now) {
            return Some(Packet::SlowDown.encode(self.terms.version));
        }
        let mut handshake = call.half.take()?.join(&call.their_share, self.game)?;
        let answer = match handshake.open(&proof) {
            None => {
                if !self.terms.password.is_empty() {
                    self.guesses.count_a_wrong_one(from.ip(), now);
                }
                Packet::WrongPassword
            }
            Some(JoinRequest { mode, protocol, seat_key }) => {
                let refusal = if protocol != self.protocol {
                    Some(JoinRefusal::OtherVersion)
                } else if mode != self.terms.mode {
                    Some(JoinRefusal::OtherMode(self.terms.mode.clone()))
                } else {
                    refusal(seat_key)
                };
                let client = rand::random();
                call.invitation = refusal.is_none().then_some((client, seat_key));
                let token = token(client, &self.private_key, now)?;
                Packet::Answer(handshake.seal(&refusal.map_or(Ok(token), Err))?)
            }
        };
        let answer = answer.encode(self.terms.version);
        call.answered = Some((proof, answer.clone()));
        Some(answer)
    }

    #[cfg(test)]
    pub fn calls(&self) -> usize {
        self.calls.len()
    }
}

fn token(client: u64, private_key: &[u8; NETCODE_KEY_BYTES], now: Duration) -> Option<Vec<u8>> {
    let (timeout, addresses) = (TIMEOUT.as_secs() as i32, vec![NOMINAL_ADDRESS]);
    let token = ConnectToken::generate(
        now,
        PROTOCOL_ID,
        TOKEN_SECONDS,
        client,
        timeout,
        addresses,
        None,
        private_key,
    );
    let mut bytes = Vec::new();
    token.ok()?.write(&mut bytes).ok()?;
    Some(bytes)
}

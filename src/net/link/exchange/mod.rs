//! How a guest gets netcode's connect token, which holds the fresh keys that the game is encrypted with.
//!
//! Two round trips come before netcode's own, on the same sockets:
//!
//! 1. [`Packet::Knock`] and [`Packet::Challenge`] are SPAKE2. Both ends then have the same key only if they have the
//!    same password, and nobody who listens can test a guess against what they heard.
//! 2. [`Packet::Proof`] and [`Packet::Answer`] are a Noise handshake under that key. The guest proves the key first, so
//!    each guess at the password needs a call of its own, which the host can count.

#[cfg(not(target_family = "wasm"))]
mod guesses;
pub(super) mod guest;
#[cfg(not(target_family = "wasm"))]
pub(super) mod host;

use bevy_replicon::prelude::ProtocolHash;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::{LinkEnd, seat_keys::SeatKey};

/// Each packet begins with this and then the version. That stays so in every version, so that any can tell another
/// that they differ. No packet of netcode's begins so.
const MARK: &[u8] = b"\xFFHOLLOW";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const LARGEST_PACKET: usize = 1_400;

#[derive(Serialize, Deserialize)]
enum Packet {
    Knock(Vec<u8>),
    Challenge {
        share: Vec<u8>,
        /// This is the same for as long as the host listens, and names the key to its seat.
        game: u64,
        is_locked: bool,
    },
    /// This holds a [`JoinRequest`].
    Proof(Vec<u8>),
    /// This holds the token's bytes, or a refusal.
    Answer(Vec<u8>),
    WrongPassword,
    /// The host will not test another guess from this address just yet.
    SlowDown,
    OtherVersion,
}

#[derive(Serialize, Deserialize)]
struct JoinRequest {
    mode: String,
    protocol: ProtocolHash,
    seat_key: SeatKey,
}

impl Packet {
    fn encode(&self, version: u32) -> Vec<u8> {
        [MARK, &version.to_le_bytes(), &to_bytes(self)].concat()
    }

    /// Reads any packet of another version as [`Self::OtherVersion`].
    fn decode(bytes: &[u8], version: u32) -> Option<Self> {
        let (theirs, body) = bytes.strip_prefix(MARK)?.split_first_chunk()?;
        if u32::from_le_bytes(*theirs) == version {
            postcard::from_bytes(body).ok()
        } else {
            Some(Self::OtherVersion)
        }
    }
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).expect("a vector has room for anything")
}

/// One end's half of SPAKE2, before it has heard the other's.
struct HalfAKey(Spake2<Ed25519Group>, LinkEnd);

impl HalfAKey {
    /// Returns it with the share that the other end must be sent.
    fn new(end: LinkEnd, password: &str) -> (Self, Vec<u8>) {
        let (password, guest, host) =
            (Password::new(password), Identity::new(b"guest"), Identity::new(b"host"));
        let (half, share) = match end {
            LinkEnd::Guest => Spake2::start_a(&password, &guest, &host),
            LinkEnd::Host => Spake2::start_b(&password, &guest, &host),
        };
        (Self(half, end), share)
    }

    /// Begins the handshake, which fails if the ends have been told of different games.
    fn join(self, their_share: &[u8], game: u64) -> Option<Handshake> {
        let (key, game) = (self.0.finish(their_share).ok()?, game.to_le_bytes());
        let builder = Builder::new(NOISE.parse().ok()?).psk(0, &key).prologue(&game);
        let handshake =
            if self.1 == LinkEnd::Guest { builder.build_initiator() } else { builder.build_responder() };
        handshake.ok().map(|handshake| Handshake(Box::new(handshake)))
    }
}

struct Handshake(Box<HandshakeState>);

impl Handshake {
    fn seal(&mut self, contents: &impl Serialize) -> Option<Vec<u8>> {
        let mut sealed = [0; LARGEST_PACKET];
        let length = self.0.write_message(&to_bytes(contents), &mut sealed).ok()?;
        Some(sealed[..length].into())
    }

    fn open<T: DeserializeOwned>(&mut self, sealed: &[u8]) -> Option<T> {
        let mut contents = [0; LARGEST_PACKET];
        let length = self.0.read_message(sealed, &mut contents).ok()?;
        postcard::from_bytes(&contents[..length]).ok()
    }
}

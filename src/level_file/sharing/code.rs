//! A code: one word that holds something shared.
//!
//! It is `hollow`, its version, an `x`, and then JSON that is compressed by zlib and written in letters and digits.

use std::io::{self, Read, Write};

use data_encoding::BASE64URL_NOPAD;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{Shared, version_1};
use crate::level::limits;

const PREFIX: &str = "hollow";
const VERSION: u32 = 2;
/// Markdown and phones change base64url's two signs, so each is written as two letters, and so is the `Z` that
/// begins those.
const ESCAPES: [(&str, &str); 3] = [("Z", "Za"), ("-", "Zb"), ("_", "Zc")];
/// No more places in one text than this are tried for a code.
const MOST_TRIES: usize = 8;

/// The compressor is fed this first, so that a code need not spell these words out. Both ends have it, so it is
/// left out of the code. Changing it would break every code that there is.
const COMMON_WORDS: &str = r#"Saucer(waves: [(count: , after: , every: , pace: Pack(define: (kinds: [(name: "", like: behaviours: [recolour: [("sprite: ["................", shape: ["spans: lasts: fire: false, armour: Explorer Dragon Troll Hound Sentinel Salamander Frost Lure Boulder Keg Ember Oil Guard Hunt Seek Heedless
    spawners: [
        (kinds: [Dorc, Borc, Porc], chance: 0.3, at: (1, 1), to: (
    hazards: [
    defeat: Dragon,
    look: Ice,
 the  and  that  will  of  is  with  to  fire  monster  cave  where  they  them  his  him.
.ronBoard(
    version: 1,
    name: "The ",
    chapter: "",
    story: "",
    map: [
        "************",
        "*          *",
        "*          E",
        "**********",
    ],
    cast: [
        (kind: Timmy, at: (1, 3), health: 2, gait: Wary),
        (kind: Harold, at: (1, 2), gait: Wary),
        (kind: Borc, at: (7, 3), strength: 9, gait: Wary),
    ],
    hand: [Fireball, Fireball, ArrowWall, RollingFireball],
    placing: Before,
    seed: 1,
    save: 2,
    turns: 20,
    par: 1,
    hint: ".",
)
fireball:arrow-wall:"#;

/// Since version 2, the compressor is fed the common words as a JSON string, and then this.
const COMMON_JSON: &str = r#"{"Run":{"descent":"","rank":1,"halls":[{"wounds":[0,0],"plays":["pass","pass","
"orders":{"placements":[""],"actions":"","has_borrowed":false}}}
{"Game":{"source":{"path":".ron","text":"Board(\n","pack":null},"seed":null,"orders":null}}"#;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("there is no code in that: a code is one long word that begins with {PREFIX}{VERSION}x")]
    Missing,
    #[error("that code is from a newer version of the game, and needs one to open it")]
    Newer,
    #[error("that code is cut short: copy all of it, to its last letter")]
    CutShort,
    #[error("that code is damaged: some of its letters are missing or changed")]
    Damaged,
    #[error("that is too large for a code, which may hold at most {} MB when unpacked", limits::CODE_BYTES >> 20)]
    TooLarge,
}

impl Shared {
    pub fn to_code(&self) -> Result<String, CodeError> {
        let shared = match self.clone() {
            Self::Game(game) => Self::Game(super::SharedGame { source: game.source.for_others(), ..game }),
            run => run,
        };
        let bytes = serde_json::to_vec(&shared).expect("it is plain data");
        if bytes.len() as u64 > limits::CODE_BYTES { Err(CodeError::TooLarge) } else { Ok(spell(&bytes)) }
    }

    /// Opens the code in a text, which may be an address or a message, and may have been wrapped over lines.
    pub fn from_code(text: &str) -> Result<Self, CodeError> {
        let mut failure = None;
        for candidate in candidates(text) {
            match Self::unpack(candidate.version, candidate.letters) {
                Ok(shared) => return Ok(shared),
                Err(error) if candidate.is_unbroken => failure = failure.or(Some(error)),
                Err(_) => {}
            }
        }
        Err(failure.unwrap_or(CodeError::Missing))
    }

    fn unpack(version: u32, letters: String) -> Result<Self, CodeError> {
        match version {
            0 => Err(CodeError::Damaged),
            // Version 1 is plain base64url, and holds postcard's bytes.
            1 => version_1::read(&inflate(letters, COMMON_WORDS)?).ok_or(CodeError::Damaged),
            VERSION => {
                let letters = letters.replace(['-', '_'], "");
                // A code that is cut short may end in half of an escape.
                let whole = letters.trim_end_matches('Z').to_owned();
                let base64 =
                    ESCAPES.iter().rev().fold(whole, |text, (sign, escape)| text.replace(escape, sign));
                serde_json::from_slice(&inflate(base64, &primer())?).map_err(|_| CodeError::Damaged)
            }
            _ => Err(CodeError::Newer),
        }
    }
}

fn inflate(mut base64: String, primer: &str) -> Result<Vec<u8>, CodeError> {
    // A code is whole groups of four letters. Whatever follows its end is never unpacked.
    base64.truncate(base64.len() / 4 * 4);
    let packed = BASE64URL_NOPAD.decode(base64.as_bytes()).map_err(|_| CodeError::Damaged)?;

    let compressor = primed_compressor(primer);
    let most = primer.len() as u64 + limits::CODE_BYTES;
    let mut bytes = Vec::new();
    let whole = compressor.get_ref().as_slice().chain(packed.as_slice());
    match ZlibDecoder::new(whole).take(most + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > most => Err(CodeError::TooLarge),
        Ok(_) => Ok(bytes.split_off(primer.len())),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(CodeError::CutShort),
        Err(_) => Err(CodeError::Damaged),
    }
}

pub fn has_a_code(text: &str) -> bool {
    !matches!(Shared::from_code(text), Err(CodeError::Missing))
}

pub(super) fn spell(bytes: &[u8]) -> String {
    let mut compressor = primed_compressor(&primer());
    let known = compressor.get_ref().len();
    let packed = compressor.write_all(bytes).and_then(|()| compressor.finish());
    let mut packed = packed.expect("it writes to memory").split_off(known);
    packed.resize(packed.len().next_multiple_of(3), 0);
    let base64 = BASE64URL_NOPAD.encode(&packed);
    let letters = ESCAPES.iter().fold(base64, |text, (sign, escape)| text.replace(sign, escape));
    format!("{PREFIX}{VERSION}x{letters}")
}

fn primer() -> String {
    serde_json::to_string(COMMON_WORDS).expect("it is plain text") + COMMON_JSON
}

/// A flush ends on a whole byte, so what follows does not depend on how the words before it were packed.
fn primed_compressor(primer: &str) -> ZlibEncoder<Vec<u8>> {
    let mut compressor = ZlibEncoder::new(Vec::new(), Compression::best());
    compressor.write_all(primer.as_bytes()).and_then(|()| compressor.flush()).expect("it writes to memory");
    compressor
}

/// A place in a text where a code may begin.
struct PossibleCode {
    version: u32,
    /// All the letters from there on.
    letters: String,
    /// Whether its prefix is written as one word. Otherwise it is a code that was wrapped, or only words such as
    /// "Hollow: 3-star".
    is_unbroken: bool,
}

/// Lists the likeliest places for a code. In an address, the code is after the `#`.
fn candidates(text: &str) -> impl Iterator<Item = PossibleCode> {
    let is_a_letter =
        |&(_, letter): &(usize, char)| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let in_a_part = move |part: &str| {
        let (places, letters): (Vec<_>, String) = part.char_indices().filter(is_a_letter).unzip();
        let beginning_at = |start: usize| {
            let rest = &letters[start + PREFIX.len()..];
            let digits = rest.find(|letter: char| !letter.is_ascii_digit())?;
            let end = start + PREFIX.len() + digits;
            Some(PossibleCode {
                version: rest[..digits].parse().ok()?,
                letters: rest[digits..].strip_prefix(['x', '-'])?.into(),
                is_unbroken: places[end] - places[start] == end - start,
            })
        };
        // A phone begins a message with a capital.
        let starts = letters.to_ascii_lowercase();
        starts
            .match_indices(PREFIX)
            .filter_map(|(start, _)| beginning_at(start))
            .take(MOST_TRIES)
            .collect::<Vec<_>>()
    };
    text.rsplit('#').flat_map(in_a_part).take(MOST_TRIES)
}

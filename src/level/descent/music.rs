//! An act's music.

use serde::{Deserialize, Serialize};

use crate::pieces::Voice;

/// A piece of music that loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tune {
    /// The length of a beat, in milliseconds.
    pub beat: u32,
    pub parts: Vec<TunePart>,
}

/// One instrument's line. A part that is shorter than the longest is repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TunePart {
    pub voice: Voice,
    /// A percentage.
    pub loudness: u8,
    /// The number of beats for which a note rings.
    pub rings: u32,
    /// There is one for each beat: a rest, or a pitch in semitones from the A above middle C.
    pub notes: Vec<Option<i32>>,
}

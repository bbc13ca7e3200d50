//! Each sound, as notes.

use bevy::prelude::*;
use strum::VariantArray;

use super::synth::{Note, hertz};
use crate::pieces::Voice::{self, *};

/// Triggering one of these plays it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Cue {
    Tick,
    Place,
    Death,
    Pickup,
    Chop,
    Shot,
    Explosion,
    Nuke,
    Cheer,
    Relief,
    Victory,
    Defeat,
}

impl Cue {
    pub(super) fn notes(self) -> Vec<Note> {
        let note =
            |voice: Voice, length, pitch, loudness| Note { voice, start: 0.0, length, pitch, loudness };
        // A tune's notes are in semitones from the A above middle C, and the last one rings on.
        let tune = |voice, beat: f32, semitones: &[i32]| {
            let played = |(nth, &semitone): (usize, &i32)| {
                let pitch = hertz(semitone);
                let length = beat * if nth + 1 == semitones.len() { 5.0 } else { 1.8 };
                Note { start: beat * nth as f32, ..note(voice, length, (pitch, pitch), 0.45) }
            };
            semitones.iter().enumerate().map(played).collect()
        };
        match self {
            Self::Tick => vec![note(Sine, 0.04, (880.0, 660.0), 0.25)],
            Self::Place => {
                vec![note(Sine, 0.16, (260.0, 90.0), 0.55), note(Noise, 0.25, (900.0, 5_000.0), 0.2)]
            }
            Self::Death => vec![note(Square, 0.32, (330.0, 60.0), 0.45)],
            Self::Pickup => tune(Square, 0.055, &[10, 15, 22]),
            Self::Chop => {
                vec![note(Sine, 0.07, (420.0, 200.0), 0.5), note(Noise, 0.05, (2_500.0, 1_200.0), 0.3)]
            }
            Self::Shot => vec![note(Square, 0.14, (1_300.0, 280.0), 0.3)],
            Self::Explosion => {
                vec![note(Noise, 0.4, (2_400.0, 160.0), 0.5), note(Sine, 0.25, (120.0, 40.0), 0.4)]
            }
            Self::Nuke => vec![note(Noise, 1.3, (3_500.0, 60.0), 0.55), note(Sine, 1.0, (90.0, 28.0), 0.4)],
            Self::Cheer => tune(Square, 0.07, &[3, 10, 15, 19]),
            Self::Relief => tune(Sine, 0.13, &[-2, 3, 7, 10]),
            Self::Victory => tune(Square, 0.11, &[3, 7, 10, 15, 10, 15]),
            Self::Defeat => tune(Sine, 0.2, &[-2, -4, -7, -14]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::synth::samples, *};

    #[test]
    fn every_cue_can_be_heard_and_does_not_clip() {
        let pieces = crate::level_file::built_in_pieces();
        let kinds = pieces.kinds.iter().map(|kind| &kind.appearance);
        let appearances = kinds.chain(pieces.hazards.iter().map(|hazard| &hazard.appearance));
        let of_pieces = appearances.map(|piece| piece.sound.iter().copied().map(Note::from).collect());
        for (nth, notes) in Cue::VARIANTS.iter().map(|cue| cue.notes()).chain(of_pieces).enumerate() {
            let peak = samples(&notes).iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.1..1.0).contains(&peak), "sound {nth}: {peak}");
        }
    }
}

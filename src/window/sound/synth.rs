//! A small synthesiser: a few notes in, samples out.

use std::f32::consts::TAU;

use crate::{
    pieces::{Dice, Tone, Voice},
    window::platform::PlaySound,
};

const RATE: u32 = PlaySound::RATE;

/// A note glides from one pitch to another, in hertz, as it dies away. Times are in seconds.
#[derive(Clone, Copy)]
pub struct Note {
    pub voice: Voice,
    pub start: f32,
    pub length: f32,
    pub pitch: (f32, f32),
    pub loudness: f32,
}

impl From<Tone> for Note {
    fn from(Tone { voice, after, lasts, from, to, loudness }: Tone) -> Self {
        let seconds = |milliseconds| f32::from(milliseconds) / 1000.0;
        let (start, length) = (seconds(after), seconds(lasts));
        Self { voice, start, length, pitch: (from.into(), to.into()), loudness: f32::from(loudness) / 100.0 }
    }
}

/// Returns the pitch that is this many semitones from the A above middle C.
pub fn hertz(semitones: i32) -> f32 {
    440.0 * 2_f32.powf(semitones as f32 / 12.0)
}

pub fn samples(notes: &[Note]) -> Vec<f32> {
    let count = |seconds: f32| (seconds * RATE as f32) as usize;
    let mut mix =
        vec![0.0; notes.iter().map(|note| count(note.start) + count(note.length)).max().unwrap_or(0)];
    let mut dice = Dice::new(0);
    for &Note { voice, start, length, pitch, loudness } in notes {
        let (first_pitch, last_pitch) = pitch;
        let mut phase = 0.0_f32;
        let mut hiss = 0.0;
        for (nth, sample) in mix[count(start)..][..count(length)].iter_mut().enumerate() {
            let done = nth as f32 / count(length) as f32;
            phase += first_pitch * (last_pitch / first_pitch).powf(done) / RATE as f32;
            if phase >= 1.0 {
                phase = phase.fract();
                hiss = dice.between(-100..=100) as f32 / 100.0;
            }
            let wave = match voice {
                Voice::Sine => (phase * TAU).sin(),
                Voice::Square => 0.5 * (0.5 - phase).signum(),
                Voice::Noise => hiss,
            };
            // A note that began at full strength would click.
            *sample += wave * loudness * (nth as f32 / 60.0).min(1.0) * (1.0 - done).powi(2);
        }
    }
    mix.into_iter().map(|sample: f32| sample.clamp(-1.0, 1.0)).collect()
}

//! The game's sounds. Trigger a [`Cue`] or a [`PieceSound`] to play one.

mod cues;
mod music;
mod synth;
#[cfg(not(target_family = "wasm"))]
mod wav;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};
pub use cues::Cue;
pub use music::Music;
#[cfg(target_family = "wasm")]
pub use music::MusicJob;
use synth::Note;
#[cfg(not(target_family = "wasm"))]
pub use wav::write_music;

use super::{
    platform::{PlaySound, Stored},
    saves::Settings,
};
use crate::pieces::Tone;

/// A sound is not repeated sooner than this. At high speed it would otherwise pile up into a roar.
const GAP: Duration = Duration::from_millis(70);
const LOUDEST: usize = 5;

/// The clips are forgotten when there are this many, since each level may bring sounds of its own.
const MOST_CLIPS: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clips>().add_plugins(music::plugin);
    app.add_observer(|cue: On<Cue>, mut player: ClipPlayer| player.play(ClipName::Cue(*cue)));
    app.add_observer(|sound: On<PieceSound>, mut player: ClipPlayer| {
        player.play(ClipName::Piece(sound.0.clone()))
    });
}

/// Turns a step of the settings into a volume from 0 to 1.
fn loudness(step: usize) -> f32 {
    (step.min(LOUDEST) as f32 / LOUDEST as f32).powi(2)
}

/// The `sound` from a piece's definition.
#[derive(Event)]
pub struct PieceSound(pub Vec<Tone>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ClipName {
    Cue(Cue),
    Piece(Vec<Tone>),
}

/// Each sound is synthesised when it is first played.
#[derive(Resource, Default, Deref, DerefMut)]
struct Clips(BTreeMap<ClipName, Clip>);

struct Clip {
    samples: Arc<[f32]>,
    last_played: Option<Duration>,
}

#[derive(SystemParam)]
struct ClipPlayer<'w> {
    time: Res<'w, Time<Real>>,
    settings: Res<'w, Stored<Settings>>,
    clips: ResMut<'w, Clips>,
    sounds: MessageWriter<'w, PlaySound>,
}

impl ClipPlayer<'_> {
    fn play(&mut self, name: ClipName) {
        if self.clips.len() >= MOST_CLIPS {
            self.clips.clear();
        }
        let clip = self.clips.entry(name).or_insert_with_key(|name| {
            let notes = match name {
                ClipName::Cue(cue) => cue.notes(),
                ClipName::Piece(tones) => tones.iter().copied().map(Note::from).collect(),
            };
            Clip { samples: synth::samples(&notes).into(), last_played: None }
        });
        let volume = loudness(self.settings.volume);
        if volume > 0.0 && clip.last_played.is_none_or(|last| self.time.elapsed() >= last + GAP) {
            clip.last_played = Some(self.time.elapsed());
            self.sounds.write(PlaySound { samples: clip.samples.clone(), volume });
        }
    }
}

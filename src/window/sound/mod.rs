//! The game's sounds. Trigger a [`Cue`] to play one.

mod cues;
mod synth;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy::prelude::*;
pub use cues::Cue;
use strum::VariantArray;

use super::{
    platform::{PlaySound, Stored},
    saves::Settings,
};

/// A cue is not repeated sooner than this. At high speed it would otherwise pile up into a roar.
const GAP: Duration = Duration::from_millis(70);
const LOUDEST: usize = 5;

pub(super) fn plugin(app: &mut App) {
    let clip = |&cue: &Cue| (cue, Clip { samples: synth::samples(&cue.notes()).into(), last_played: None });
    app.insert_resource(Clips(Cue::VARIANTS.iter().map(clip).collect())).add_observer(play);
}

#[derive(Resource, Deref, DerefMut)]
struct Clips(BTreeMap<Cue, Clip>);

struct Clip {
    samples: Arc<[f32]>,
    last_played: Option<Duration>,
}

fn play(
    cue: On<Cue>,
    time: Res<Time<Real>>,
    settings: Res<Stored<Settings>>,
    mut clips: ResMut<Clips>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let Some(clip) = clips.get_mut(&*cue) else { return };
    let volume = (settings.volume.min(LOUDEST) as f32 / LOUDEST as f32).powi(2);
    if volume > 0.0 && clip.last_played.is_none_or(|last| time.elapsed() >= last + GAP) {
        clip.last_played = Some(time.elapsed());
        sounds.write(PlaySound { samples: clip.samples.clone(), volume });
    }
}

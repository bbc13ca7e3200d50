//! Sound, by Web Audio.

use std::sync::Arc;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::window::platform::{LoopedSound, PlaySound};

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    fn play(samples: &[f32], rate: u32, volume: f32);
    /// No samples at all are silence.
    #[wasm_bindgen(js_name = setLoop)]
    fn set_loop(samples: &[f32], rate: u32);
    #[wasm_bindgen(js_name = setLoopVolume)]
    fn set_loop_volume(volume: f32);
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (play_sounds, play_the_loop.run_if(resource_changed::<LoopedSound>)));
}

fn play_sounds(mut sounds: MessageReader<PlaySound>) {
    for sound in sounds.read() {
        play(&sound.samples, PlaySound::RATE, sound.volume);
    }
}

fn play_the_loop(looped: Res<LoopedSound>, mut playing: Local<Option<Arc<[f32]>>>) {
    set_loop_volume(looped.volume);
    if looped.samples.as_ref().map(Arc::as_ptr) != playing.as_ref().map(Arc::as_ptr) {
        playing.clone_from(&looped.samples);
        set_loop(playing.as_deref().unwrap_or_default(), PlaySound::RATE);
    }
}

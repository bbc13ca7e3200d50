//! Music: a tune is synthesised in the background, and then loops at a volume of its own.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    loudness,
    synth::{self, Note},
};
use crate::{
    analysis::Monitor,
    level::descent::{Tune, TunePart},
    window::{
        platform::{BackgroundTask, Job, LoopedSound, PlaySound, Stored, Waker},
        saves::Settings,
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (start_task.run_if(resource_changed::<Music>), take_result, follow_settings);
    app.init_resource::<Music>().add_systems(Update, systems.chain().in_set(FrameSet::Derive));
}

/// The tune that should be heard.
#[derive(Resource, Default, PartialEq)]
pub struct Music(pub Option<Tune>);

#[derive(Resource)]
struct MusicTask(BackgroundTask<Vec<f32>>);

#[derive(Serialize, Deserialize)]
pub struct MusicJob(Tune);

impl Job for MusicJob {
    type Output = Vec<f32>;

    fn run(self, _: &Monitor, report: &dyn Fn(Vec<f32>)) {
        report(render(&self.0));
    }
}

fn start_task(music: Res<Music>, waker: Res<Waker>, mut looped: ResMut<LoopedSound>, mut commands: Commands) {
    looped.samples = None;
    match music.0.clone() {
        Some(tune) => commands.insert_resource(MusicTask(BackgroundTask::start(&waker, MusicJob(tune)))),
        None => commands.remove_resource::<MusicTask>(),
    }
}

fn take_result(task: If<Res<MusicTask>>, mut looped: ResMut<LoopedSound>) {
    let MusicTask(task) = &**task;
    if let Some(samples) = task.take_result() {
        looped.samples = Some(samples.into());
    }
}

fn follow_settings(settings: Res<Stored<Settings>>, looped: ResMut<LoopedSound>) {
    looped.map_unchanged(|looped| &mut looped.volume).set_if_neq(loudness(settings.music));
}

/// Returns one round of the tune. Notes that ring past its end are heard over its start, so that it has no seam.
pub(super) fn render(tune: &Tune) -> Vec<f32> {
    let beat = tune.beat as f32 / 1000.0;
    let beats = tune.parts.iter().map(|part| part.notes.len()).max().unwrap_or(0);
    let notes_of = |part: &TunePart| -> Vec<_> {
        let played = |(nth, semitone): (usize, &Option<i32>)| {
            let pitch = synth::hertz((*semitone)?);
            let (start, length) = (beat * nth as f32, beat * part.rings as f32);
            let loudness = f32::from(part.loudness) / 100.0;
            Some(Note { voice: part.voice, start, length, pitch: (pitch, pitch), loudness })
        };
        part.notes.iter().cycle().take(beats).enumerate().filter_map(played).collect()
    };
    let notes: Vec<_> = tune.parts.iter().flat_map(notes_of).collect();
    let mut round = vec![0.0; (beat * beats as f32 * PlaySound::RATE as f32) as usize];
    let length = round.len();
    for (nth, sample) in synth::samples(&notes).into_iter().enumerate() {
        round[nth % length] = f32::clamp(round[nth % length] + sample, -1.0, 1.0);
    }
    round
}

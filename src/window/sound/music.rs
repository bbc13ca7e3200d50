//! Music: a tune is synthesised in the background, and then loops at a volume of its own.

use std::{path::Path, sync::Arc};

use anyhow::Context;
use bevy::prelude::*;

use super::{
    loudness,
    synth::{self, Note},
};
use crate::{
    level::descent::{Descent, Tune, TunePart},
    window::{
        platform::{BackgroundTask, LoopedSound, PlaySound, Stored, Waker},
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
struct MusicTask(BackgroundTask<Arc<[f32]>>);

fn start_task(music: Res<Music>, waker: Res<Waker>, mut looped: ResMut<LoopedSound>, mut commands: Commands) {
    looped.samples = None;
    match music.0.clone() {
        Some(tune) => {
            commands.insert_resource(MusicTask(BackgroundTask::spawn(&waker, move |_| render(&tune).into())))
        }
        None => commands.remove_resource::<MusicTask>(),
    }
}

fn take_result(task: If<Res<MusicTask>>, mut looped: ResMut<LoopedSound>) {
    let MusicTask(task) = &**task;
    if let Some(samples) = task.take_result() {
        looped.samples = Some(samples);
    }
}

fn follow_settings(settings: Res<Stored<Settings>>, looped: ResMut<LoopedSound>) {
    looped.map_unchanged(|looped| &mut looped.volume).set_if_neq(loudness(settings.music));
}

/// Returns one round of the tune. Notes that ring past its end are heard over its start, so that it has no seam.
fn render(tune: &Tune) -> Vec<f32> {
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

/// Writes `act-1.wav` and so on, each with one round of its act's music.
pub fn write_music(descent: &Descent, folder: &Path) -> anyhow::Result<()> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: PlaySound::RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let write = |tune, file: &Path| -> anyhow::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut writer = hound::WavWriter::create(file, format)?;
        for sample in render(tune) {
            writer.write_sample(sample)?;
        }
        Ok(writer.finalize()?)
    };
    for (number, act) in (1..).zip(&descent.acts) {
        let file = folder.join(format!("act-{number}.wav"));
        if let Some(tune) = &act.music {
            write(tune, &file).with_context(|| format!("cannot write {file:?}"))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::built_in_descent;

    #[test]
    fn each_act_has_quiet_music_of_its_own_that_loops_without_a_click_or_a_gap() {
        let folder = tempfile::tempdir().unwrap();
        write_music(built_in_descent(), folder.path()).unwrap();
        let read = |act| -> Vec<f32> {
            let mut file = hound::WavReader::open(folder.path().join(format!("act-{act}.wav"))).unwrap();
            file.samples().map(Result::unwrap).collect()
        };
        let level =
            |samples: &[f32]| (samples.iter().map(|s| s * s).sum::<f32>() / samples.len() as f32).sqrt();
        let tunes = [1, 2, 3].map(read);
        let second = PlaySound::RATE as usize;
        for tune in &tunes {
            let peak = tune.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!(tune.len() > 20 * second && peak < 0.45, "{peak}");
            assert!((0.025..0.1).contains(&level(tune)), "{}", level(tune));
            assert!(tune.chunks_exact(second).all(|part| level(part) > 0.005));
            assert!((tune[0] - tune[tune.len() - 1]).abs() < 0.01);
        }
        assert!(tunes[0] != tunes[1] && tunes[1] != tunes[2]);
    }
}

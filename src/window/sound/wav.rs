//! Writing the music to files, for listening to outside the game.

use std::path::Path;

use anyhow::Context;

use super::music::render;
use crate::{level::descent::Descent, window::platform::PlaySound};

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

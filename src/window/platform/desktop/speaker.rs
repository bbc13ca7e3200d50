//! The audio device, which may be missing, unplugged or plugged in at any time.
//!
//! Bevy's own audio cannot let go of a device that has vanished, and its thread then polls the
//! device without pause. So the stream is opened here, and closed as soon as it fails.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use bevy::prelude::*;
use rodio::{
    DeviceSinkBuilder, MixerDeviceSink, Source,
    buffer::SamplesBuffer,
    cpal::{
        self, StreamError,
        traits::{DeviceTrait, HostTrait},
    },
};

use crate::window::platform::{PlaySound, Waker};

/// Looking for a device can take a frame or two, so it is not done for every sound.
const BETWEEN_SEARCHES: Duration = Duration::from_secs(3);
const ONE_CHANNEL: NonZero<u16> = NonZero::<u16>::MIN;
const RATE: NonZero<u32> = NonZero::new(PlaySound::RATE).expect("the rate is not zero");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_systems(PreUpdate, close_if_failed)
        .add_systems(PostUpdate, play_sounds);
}

#[derive(Resource, Default)]
struct Speaker {
    stream: Option<AudioStream>,
    last_search: Option<Instant>,
}

struct AudioStream {
    sink: MixerDeviceSink,
    has_failed: Arc<AtomicBool>,
}

fn play_sounds(mut sounds: MessageReader<PlaySound>, waker: Res<Waker>, mut speaker: ResMut<Speaker>) {
    for sound in sounds.read() {
        let may_search = speaker.last_search.is_none_or(|last| last.elapsed() > BETWEEN_SEARCHES);
        if speaker.stream.is_none() && may_search {
            speaker.stream = AudioStream::open(&waker);
            speaker.last_search = Some(Instant::now());
        }
        if let Some(stream) = &speaker.stream {
            let clip = SamplesBuffer::new(ONE_CHANNEL, RATE, sound.samples.to_vec());
            stream.sink.mixer().add(clip.amplify(sound.volume));
        }
    }
}

impl AudioStream {
    /// Opens the default device or, failing that, the first other one that works.
    fn open(waker: &Waker) -> Option<Self> {
        // With no audio device, ALSA would fill the terminal with its search for one.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();

        let host = cpal::default_host();
        let is_audible = |device: &cpal::Device| {
            device.description().is_ok_and(|description| description.driver() != Some("null"))
        };
        let open = |device| Self::on(device, waker.clone());
        let others = || host.output_devices().ok()?.filter(is_audible).find_map(open);
        host.default_output_device().and_then(open).or_else(others)
    }

    fn on(device: cpal::Device, waker: Waker) -> Option<Self> {
        let has_failed = Arc::<AtomicBool>::default();
        let flag = has_failed.clone();
        let on_error = move |error| {
            // An underrun is only a click. Anything else wakes the window, once, to close the stream.
            if !matches!(error, StreamError::BufferUnderrun) && !flag.swap(true, Relaxed) {
                waker.wake();
            }
        };
        let builder = DeviceSinkBuilder::from_device(device).ok()?.with_error_callback(on_error);
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        debug!("opened the audio device");
        Some(Self { sink, has_failed })
    }
}

fn close_if_failed(mut speaker: ResMut<Speaker>) {
    if speaker.stream.take_if(|stream| stream.has_failed.load(Relaxed)).is_some() {
        debug!("closed the audio device, which has failed");
    }
}

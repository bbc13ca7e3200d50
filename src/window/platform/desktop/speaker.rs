//! The audio device, which may be missing, unplugged or plugged in at any time.
//!
//! Bevy's own audio cannot let go of a device that has vanished, and its thread then polls the
//! device without pause. So the stream is opened here, and closed once it has failed.
//!
//! An error alone is no failure: PulseAudio gives the same one while a stream starts as when it has gone.
//! A stream has failed when its device asks for no more samples after an error. The exception is the error by which
//! Windows tells of a new default device, since the old one goes on taking samples.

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
    DeviceSinkBuilder, MixerDeviceSink, Player, Source,
    buffer::SamplesBuffer,
    cpal::{
        self,
        traits::{DeviceTrait, HostTrait},
    },
    source::Zero,
};

use crate::window::platform::{LoopedSound, PlaySound, Waker};

/// Looking for a device can take a frame or two, so it is not done for every sound.
const BETWEEN_SEARCHES: Duration = Duration::from_secs(3);
/// A device that stays stalled for this long has failed.
const LONGEST_STALL: Duration = Duration::from_secs(2);
/// A working device clears its stall each time that it has taken this much sound.
const HEARTBEAT: Duration = Duration::from_millis(10);
const ONE_CHANNEL: NonZero<u16> = NonZero::<u16>::MIN;
const RATE: NonZero<u32> = NonZero::new(PlaySound::RATE).expect("the rate is not zero");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_systems(PreUpdate, close_if_failed)
        .add_systems(PostUpdate, (play_sounds, play_the_loop).chain());
}

#[derive(Resource, Default)]
struct Speaker {
    stream: Option<AudioStream>,
    last_search: Option<Instant>,
}

struct AudioStream {
    sink: MixerDeviceSink,
    health: Arc<StreamHealth>,
    stalled_since: Option<Instant>,
    /// The samples that are looping. Dropping their player stops them.
    looping: Option<(Arc<[f32]>, Player)>,
}

/// What the audio thread has learnt of a stream.
#[derive(Default)]
struct StreamHealth {
    /// An error sets this, and the next samples that the device takes clear it.
    is_stalled: AtomicBool,
    /// The system has asked for the stream to be opened again.
    is_invalid: AtomicBool,
}

impl StreamHealth {
    /// Returns whether this is news.
    fn note_error(&self, kind: cpal::ErrorKind) -> bool {
        let flag =
            if kind == cpal::ErrorKind::StreamInvalidated { &self.is_invalid } else { &self.is_stalled };
        !flag.swap(true, Relaxed)
    }

    fn note_samples(&self) {
        self.is_stalled.store(false, Relaxed);
    }
}

fn play_sounds(mut sounds: MessageReader<PlaySound>, waker: Res<Waker>, mut speaker: ResMut<Speaker>) {
    for sound in sounds.read() {
        if let Some(stream) = speaker.stream(&waker) {
            let clip = SamplesBuffer::new(ONE_CHANNEL, RATE, sound.samples.to_vec());
            stream.sink.mixer().add(clip.amplify(sound.volume));
        }
    }
}

fn play_the_loop(looped: Res<LoopedSound>, waker: Res<Waker>, mut speaker: ResMut<Speaker>) {
    let wanted = looped.samples.as_ref().filter(|_| looped.volume > 0.0);
    // Only new music is worth a search for a device. One that a sound has found is used too.
    let may_search = looped.is_changed() && wanted.is_some();
    let Some(stream) = (if may_search { speaker.stream(&waker) } else { speaker.stream.as_mut() }) else {
        return;
    };
    stream.looping.take_if(|(samples, _)| wanted.is_none_or(|wanted| !Arc::ptr_eq(samples, wanted)));
    let Some(samples) = wanted else { return };
    let (_, player) = stream.looping.get_or_insert_with(|| {
        let player = Player::connect_new(stream.sink.mixer());
        player.set_volume(looped.volume);
        player.append(SamplesBuffer::new(ONE_CHANNEL, RATE, samples.to_vec()).repeat_infinite());
        (samples.clone(), player)
    });
    player.set_volume(looped.volume);
}

impl Speaker {
    /// Returns the open stream, having looked for a device if there is none and it is time to.
    fn stream(&mut self, waker: &Waker) -> Option<&mut AudioStream> {
        if self.stream.is_none() && self.last_search.is_none_or(|last| last.elapsed() > BETWEEN_SEARCHES) {
            self.stream = AudioStream::open(waker);
            self.last_search = Some(Instant::now());
        }
        self.stream.as_mut()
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
        let health = Arc::<StreamHealth>::default();
        let (told_of_errors, told_of_samples) = (health.clone(), health.clone());
        let on_error = move |error: cpal::Error| {
            if told_of_errors.note_error(error.kind()) {
                waker.wake();
            }
        };
        let builder = DeviceSinkBuilder::from_device(device).ok()?.with_error_callback(on_error);
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        // This endless silence is read whenever the device takes samples, so it shows that the device is alive.
        let silence = Zero::new(sink.config().channel_count(), sink.config().sample_rate());
        sink.mixer().add(silence.periodic_access(HEARTBEAT, move |_| told_of_samples.note_samples()));
        debug!("opened the audio device");
        Some(Self { sink, health, stalled_since: None, looping: None })
    }
}

fn close_if_failed(waker: Res<Waker>, mut speaker: ResMut<Speaker>) {
    let Some(stream) = &mut speaker.stream else { return };
    if stream.health.is_invalid.load(Relaxed) {
        // The next stream is opened at once, so that the music moves to the new device.
        drop(speaker.stream.take());
        speaker.stream = AudioStream::open(&waker);
    } else if !stream.health.is_stalled.load(Relaxed) {
        stream.stalled_since = None;
    } else if stream.stalled_since.get_or_insert_with(Instant::now).elapsed() < LONGEST_STALL {
        waker.keep_awake();
    } else {
        speaker.stream = None;
        debug!("closed the audio device, which has failed");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_still_takes_samples_clears_any_error_but_that_its_stream_is_invalid() {
        for (kind, must_reopen) in
            [(cpal::ErrorKind::StreamInvalidated, true), (cpal::ErrorKind::DeviceNotAvailable, false)]
        {
            let health = StreamHealth::default();
            assert!(health.note_error(kind));
            health.note_samples();
            assert_eq!(
                (health.is_invalid.load(Relaxed), health.is_stalled.load(Relaxed)),
                (must_reopen, false)
            );
        }
    }
}

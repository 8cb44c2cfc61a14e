//! The system's default sound device, through rodio.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source};

use super::queue::Queue;
use super::resampler::Resampler;
use crate::platform::terminal;

/// Samples that the device takes at a time: 8 ms at 48 kHz. rodio's default would add 85 ms of lag.
const DEVICE_PERIOD: u32 = 384;
/// Samples that the device's thread makes each time that it locks the queue.
const BATCH: usize = 64;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub struct Speakers {
    shared: Arc<Shared>,
    /// Absent when there is no device, or no longer one.
    sink: Option<MixerDeviceSink>,
    /// When to look for a device again, having lost one.
    next_try: Option<Instant>,
}

/// What the game's thread and the device's both reach.
#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    is_lost: AtomicBool,
}

impl Speakers {
    /// With no device, warns once and stays silent.
    pub fn open() -> Self {
        quieten_alsa();
        let shared = Arc::default();
        let sink = connect(&shared).ok();
        if sink.is_none() {
            terminal::say("warning: no sound device could be opened; playing without sound");
        }
        Self { shared, sink, next_try: None }
    }

    /// Queues a frame of sound. Frames may come in bursts or not at all; the lag stays bounded.
    pub fn play(&mut self, samples: &[i16]) {
        self.follow_default_device();
        if self.sink.is_some() {
            self.shared.queue().push(samples);
        }
    }

    /// Windows ends a stream when headphones are plugged in or out, and expects it to be opened again.
    fn follow_default_device(&mut self) {
        let is_lost = self.sink.take_if(|_| self.shared.is_lost.load(Ordering::Relaxed)).is_some();
        // A device that fails as soon as it is opened must not be opened at every frame.
        let is_due = self.next_try.map_or(is_lost, |due| due <= Instant::now());
        if self.sink.is_some() || !is_due {
            return;
        }
        self.shared.is_lost.store(false, Ordering::Relaxed);
        self.sink = connect(&self.shared).ok();
        self.next_try = Some(Instant::now() + RETRY_INTERVAL);
        if is_lost && self.sink.is_none() {
            terminal::say("warning: the sound device has gone; playing without sound until there is another");
        }
    }

    /// From 0 for silence to 1 for the console's own level.
    pub fn set_volume(&mut self, gain: f32) {
        self.shared.queue().set_gain(gain);
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_error(&self, error: &cpal::Error) {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            self.is_lost.store(true, Ordering::Relaxed);
        }
    }
}

fn connect(shared: &Arc<Shared>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let watcher = Arc::clone(shared);
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(DEVICE_PERIOD))
        .with_error_callback(move |error| watcher.note_error(&error))
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    let rate = sink.config().sample_rate();
    let resampler = Resampler::new(rate.get());
    sink.mixer().add(Stream { shared: Arc::clone(shared), resampler, rate, batch: [0.0; BATCH], taken: BATCH });
    Ok(sink)
}

/// Keeps libasound from writing to stderr on behalf of the calling thread.
fn quieten_alsa() {
    #[cfg(target_os = "linux")]
    {
        thread_local!(static IS_QUIET: bool = alsa::Output::local_error_handler().is_ok());
        IS_QUIET.with(|_| ());
    }
}

/// The queue as one endless source at the device's own rate, since rodio drops a source that ever runs out.
struct Stream {
    shared: Arc<Shared>,
    resampler: Resampler,
    rate: SampleRate,
    batch: [f32; BATCH],
    taken: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == BATCH {
            quieten_alsa();
            self.resampler.fill(&mut self.shared.queue(), &mut self.batch);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.batch[self.taken - 1])
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

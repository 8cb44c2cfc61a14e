//! Plays the console's samples. The console never waits for the speakers and never hears from them.

#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod queue;
#[cfg(feature = "sound")]
mod resampler;

#[cfg(feature = "sound")]
pub use device::Speakers;

/// Stands in for the speakers in a build without the `sound` feature.
#[cfg(not(feature = "sound"))]
pub struct Speakers;

#[cfg(not(feature = "sound"))]
impl Speakers {
    pub fn open() -> Self {
        Self
    }

    pub fn play(&mut self, _samples: &[i16]) {}

    pub fn set_volume(&mut self, _gain: f32) {}
}

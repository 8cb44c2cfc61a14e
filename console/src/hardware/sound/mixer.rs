//! Adds the sources of one tick together.

use super::{Block, TICK_SAMPLES};

/// Recordings are linear up to this level and almost flat beyond it.
const KNEE: i16 = 24_576;

/// Holds nothing while every source is silent, which then costs next to nothing.
#[derive(Default)]
pub struct Mixer(Option<[i32; TICK_SAMPLES]>);

impl Mixer {
    pub fn add(&mut self, block: &Block) {
        let sums = self.0.get_or_insert([0; TICK_SAMPLES]);
        for (sum, &sample) in sums.iter_mut().zip(block) {
            *sum += i32::from(sample);
        }
    }

    /// Appends the mix to `out`.
    pub fn finish(&self, out: &mut Vec<i16>) {
        match &self.0 {
            Some(sums) => out.extend(sums.iter().map(|&sum| soften(saturate(sum)))),
            None => out.resize(out.len() + TICK_SAMPLES, 0),
        }
    }
}

#[inline]
pub fn saturate(level: i32) -> i16 {
    level.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// Full scale comes out as 24640, the highest level in any recording.
#[inline]
fn soften(sample: i16) -> i16 {
    let linear = sample.clamp(-KNEE, KNEE);
    linear + ((sample - linear) >> 7)
}

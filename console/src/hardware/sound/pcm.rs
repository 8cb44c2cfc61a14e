//! The stream of samples that a cart sends with `serial(0x808)`. No recording shows how it is smoothed.

use std::collections::VecDeque;

use super::{TICK_SAMPLES, mixer::Mixer};
use crate::archive::{Archive, Stored};
use crate::hardware::{address::feature, ram::Ram};

const CAPACITY: usize = 2048;
const SAMPLES_PER_BYTE: i32 = 4;

#[derive(Clone, Default)]
pub struct Pcm {
    queue: VecDeque<u8>,
    /// The output glides between these two levels, and is `progress` samples along.
    from: i32,
    to: i32,
    progress: i32,
    /// The last sample put out, which is the low-pass's memory.
    level: i32,
}

impl Pcm {
    pub fn push(&mut self, bytes: &[u8]) -> usize {
        let taken = bytes.len().min(CAPACITY - self.queue.len());
        self.queue.extend(&bytes[..taken]);
        taken
    }

    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
    }

    pub fn render(&mut self, ram: &Ram, mixer: &mut Mixer) {
        if self.queue.is_empty() && (self.from, self.to, self.level) == (0, 0, 0) {
            return;
        }
        let is_filtered = !ram.has_feature(feature::UNFILTERED_PCM);
        let mut block = [0; TICK_SAMPLES];
        for sample in &mut block {
            if self.progress == 0 {
                self.from = self.to;
                self.to = self.queue.pop_front().map_or(0, |byte| (i32::from(byte) - 128) * 256);
            }
            let level = self.from + (self.to - self.from) * self.progress / SAMPLES_PER_BYTE;
            self.progress = (self.progress + 1) % SAMPLES_PER_BYTE;
            self.level = if is_filtered { (self.level + level) / 2 } else { level };
            *sample = self.level as i16;
        }
        mixer.add(&block);
    }
}

impl Stored for Pcm {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { queue, from, to, progress, level } = self;
        queue.transfer(archive);
        archive.require(queue.len() <= CAPACITY);
        archive.within(progress, 0..=SAMPLES_PER_BYTE - 1);
        for level in [from, to, level] {
            archive.within(level, i16::MIN.into()..=i16::MAX.into());
        }
    }
}

//! The noise waveform. PICO-8's random generator is unknown, so this matches recordings in its statistics only.

use super::{mixer::saturate, tone::Tone};
use crate::archive::{Archive, Stored};

/// The walk's unit: a level of this much gives the tone's amplitude.
const ONE: i32 = 1 << 12;
const WALK_LIMIT: i32 = ONE * 5 / 8;

#[derive(Clone, Copy, Default)]
pub struct Noise {
    random: u32,
    level: i32,
    /// Samples until the level next changes.
    hold: u8,
}

impl Noise {
    pub fn render(&mut self, tone: &Tone, out: &mut [i16]) {
        if tone.filters.noiz { self.render_held(tone, out) } else { self.render_walk(tone, out) }
    }

    /// A random walk with a stride on every second sample. It is clamped only after it is heard.
    fn render_walk(&mut self, tone: &Tone, out: &mut [i16]) {
        let step = tone.step.min(0x7fff);
        let stride = (step as i32 + 146) * ONE / 2440;
        // Recordings crackle with extra jumps, more often at high pitches and further at high volumes. The manual calls
        // buzzing noise "pure brown", so leaving them out of that is a guess.
        let jump_chance = if tone.filters.buzz { 0 } else { (step + 400) * 6 };
        let jump = tone.amplitude * ONE / 26_000;
        let sample = |level: i32| saturate(level * tone.amplitude / ONE);
        let (rest, out) = out.split_at_mut(usize::from(self.hold.min(1)));
        rest.fill(sample(self.level));
        self.hold = (out.len() % 2) as u8;
        for pair in out.chunks_mut(2) {
            let mut reached = self.level + self.uniform(stride);
            if self.random >> 8 & 0xffff < jump_chance {
                reached += self.uniform(jump);
            }
            self.level = reached.clamp(-WALK_LIMIT, WALK_LIMIT);
            pair[0] = sample(reached);
            if let Some(second) = pair.get_mut(1) {
                *second = sample(self.level);
            }
        }
    }

    /// White noise, each value held for longer the lower the pitch.
    fn render_held(&mut self, tone: &Tone, out: &mut [i16]) {
        let period = (64 - tone.pitch).clamp(1, 255) as u8;
        for sample in out {
            if self.hold == 0 {
                self.level = self.uniform(ONE / 2);
                self.hold = period;
            }
            self.hold -= 1;
            *sample = (self.level * tone.amplitude / ONE) as i16;
        }
    }

    /// A value in `-limit..limit`, from the top bits of a linear congruential generator.
    fn uniform(&mut self, limit: i32) -> i32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((i64::from(self.random as i32) * i64::from(limit)) >> 31) as i32
    }
}

impl Stored for Noise {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { random, level, hold } = self;
        archive.within(level, -WALK_LIMIT..=WALK_LIMIT);
        archive.each(&mut [random, hold]);
    }
}

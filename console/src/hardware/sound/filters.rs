//! The five filters of an sfx. Noiz, buzz and detune change the oscillator; reverb and dampen follow it.

use super::{Block, TICK_SAMPLES};
use crate::archive::{Archive, Stored};

/// The last three have levels 0 to 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filters {
    pub noiz: bool,
    pub buzz: bool,
    pub detune: u8,
    pub reverb: u8,
    pub dampen: u8,
}

impl Filters {
    pub fn from_byte(byte: u8) -> Self {
        Self {
            noiz: byte & 2 != 0,
            buzz: byte & 4 != 0,
            detune: byte / 8 % 3,
            reverb: byte / 24 % 3,
            dampen: byte / 72 % 3,
        }
    }

    pub fn to_byte(self) -> u8 {
        2 * u8::from(self.noiz) + 4 * u8::from(self.buzz) + 8 * self.detune + 24 * self.reverb + 72 * self.dampen
    }

    pub fn strongest(self, other: Self) -> Self {
        Self {
            noiz: self.noiz || other.noiz,
            buzz: self.buzz || other.buzz,
            detune: self.detune.max(other.detune),
            reverb: self.reverb.max(other.reverb),
            dampen: self.dampen.max(other.dampen),
        }
    }
}

/// Reverb echoes a channel's output after two ticks for each of its levels.
const LONGEST_ECHO: usize = 4;

/// A channel's recent output, which reverb and dampen feed back.
#[derive(Clone)]
pub struct Feedback {
    history: [Block; LONGEST_ECHO],
    newest: usize,
    /// Ticks until the history holds only silence.
    ringing: usize,
}

impl Default for Feedback {
    fn default() -> Self {
        Self { history: [[0; TICK_SAMPLES]; LONGEST_ECHO], newest: 0, ringing: 0 }
    }
}

impl Feedback {
    pub fn is_ringing(&self) -> bool {
        self.ringing > 0
    }

    /// Divisions round towards zero here, so that every echo dies away completely.
    pub fn apply(&mut self, filters: Filters, block: &mut Block) {
        if filters.reverb > 0 {
            let echo = self.ticks_ago(2 * usize::from(filters.reverb));
            for (sample, echo) in block.iter_mut().zip(echo) {
                *sample = sample.saturating_add(echo / 2);
            }
        }
        let last = self.ticks_ago(1)[TICK_SAMPLES - 1];
        match filters.dampen {
            0 => {}
            1 => dampen::<2>(block, last),
            _ => dampen::<4>(block, last),
        }
        self.newest = (self.newest + 1) % LONGEST_ECHO;
        self.history[self.newest] = *block;
        self.ringing = if *block == [0; TICK_SAMPLES] { self.ringing.saturating_sub(1) } else { LONGEST_ECHO };
    }

    fn ticks_ago(&self, ticks: usize) -> &Block {
        &self.history[(self.newest + 1 + LONGEST_ECHO - ticks) % LONGEST_ECHO]
    }
}

/// A low-pass that goes one part in `PARTS` of the way towards each sample.
fn dampen<const PARTS: i32>(block: &mut Block, last: i16) {
    let mut level = i32::from(last);
    for sample in block {
        level = (i32::from(*sample) + (PARTS - 1) * level) / PARTS;
        *sample = level as i16;
    }
}

impl Stored for Filters {
    fn transfer(&mut self, archive: &mut Archive) {
        let mut byte = self.to_byte();
        byte.transfer(archive);
        *self = Self::from_byte(byte);
    }
}

impl Stored for Feedback {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { history, newest, ringing } = self;
        archive.within(newest, 0..=LONGEST_ECHO - 1);
        archive.within(ringing, 0..=LONGEST_ECHO);
        if *ringing > 0 {
            history.transfer(archive);
        }
    }
}

//! Which sfx and patterns are in use, and which are free.

use std::ops::Range;

use kart8_console::hardware::sound::score::{INSTRUMENT_COUNT, PATTERN_COUNT, ROWS, SFX_COUNT};

use super::bank::Bank;
use super::note::Note;

/// What an sfx is for. Of several uses, the last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SfxUse {
    Free,
    /// It has notes, which only the game's code can play.
    Effect,
    /// A pattern plays it, perhaps as a rest.
    Music,
    /// It is a drawn waveform, or another sfx plays notes on it.
    Instrument,
}

pub struct Usage {
    sfx: [SfxUse; SFX_COUNT as usize],
    /// Silent, but with pitches left in them that their author might still want.
    has_leftovers: [bool; SFX_COUNT as usize],
    is_pattern_free: [bool; PATTERN_COUNT as usize],
}

impl Usage {
    pub fn of(bank: &Bank) -> Self {
        let mut sfx = [SfxUse::Free; SFX_COUNT as usize];
        let mut is_pattern_free = [true; PATTERN_COUNT as usize];
        for number in (0..SFX_COUNT).filter(|&number| bank.has_sound(number)) {
            sfx[usize::from(number)] = SfxUse::Effect;
        }
        for pattern in (0..PATTERN_COUNT).filter(|&pattern| !bank.is_vacant(pattern)) {
            for (_, number) in bank.pattern(pattern).parts() {
                sfx[usize::from(number)] = SfxUse::Music;
            }
            is_pattern_free[usize::from(pattern)] = false;
            // An empty pattern that a tune runs into is what ends that tune.
            if let Some(next) = bank.pattern_after(pattern) {
                is_pattern_free[usize::from(next)] = false;
            }
        }
        for number in 0..SFX_COUNT {
            for instrument in bank.instruments_of(number) {
                sfx[usize::from(instrument)] = SfxUse::Instrument;
            }
            if bank.is_drawn(number) {
                sfx[usize::from(number)] = SfxUse::Instrument;
            }
        }
        let has_leftovers = |number| (0..ROWS).any(|row| bank.note(number as u8, row) != Note::default());
        Self { sfx, has_leftovers: std::array::from_fn(has_leftovers), is_pattern_free }
    }

    /// Takes note of new patterns, and keeps the reservations.
    pub fn refresh_patterns(&mut self, bank: &Bank) {
        self.is_pattern_free = Self::of(bank).is_pattern_free;
    }

    pub fn sfx(&self, number: u8) -> SfxUse {
        self.sfx[usize::from(number)]
    }

    /// Counts an sfx as in use, for a reason that the bank does not show.
    pub fn reserve(&mut self, number: u8) {
        if self.sfx(number) == SfxUse::Free {
            self.sfx[usize::from(number)] = SfxUse::Effect;
        }
    }

    /// The free sfx in the order in which music should take them: those that could be instruments come late.
    pub fn free_sfx(&self) -> Vec<u8> {
        let mut free: Vec<_> = (0..SFX_COUNT).filter(|&number| self.sfx(number) == SfxUse::Free).collect();
        free.sort_by_key(|&number| (self.has_leftovers[usize::from(number)], number < INSTRUMENT_COUNT));
        free
    }

    /// Each stretch of free patterns.
    pub fn free_patterns(&self) -> Vec<Range<u8>> {
        let mut stretches: Vec<Range<u8>> = Vec::new();
        for pattern in (0..PATTERN_COUNT).filter(|&pattern| self.is_pattern_free[usize::from(pattern)]) {
            match stretches.last_mut() {
                Some(last) if last.end == pattern => last.end += 1,
                _ => stretches.push(pattern..pattern + 1),
            }
        }
        stretches
    }

    /// The most patterns that a new tune could have.
    pub fn room_for_patterns(&self) -> usize {
        self.free_patterns().iter().map(Range::len).max().unwrap_or(0)
    }
}

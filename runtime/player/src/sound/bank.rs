//! A copy of all of a cart's sfx and patterns.

use std::collections::BTreeSet;
use std::ops::Range;

use kart8_console::cart::Cart;
use kart8_console::hardware::address::{MUSIC, PATTERN_SIZE, ROM_END, SFX, SFX_SIZE};
use kart8_console::hardware::sound::score::{
    self, Effect, INSTRUMENT_COUNT, PATTERN_COUNT, Pattern, ROWS, SFX_COUNT, Sfx, SfxBytes,
};

use super::note::Note;

/// What a new cart's sfx have, but for the first.
pub const DEFAULT_SPEED: u8 = 16;

/// Reading a bank and writing it back changes no bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    patterns: [Pattern; PATTERN_COUNT as usize],
    sfx: [SfxBytes; SFX_COUNT as usize],
}

impl Bank {
    /// Where it lies in a cart and in RAM.
    pub const ADDRESSES: Range<usize> = MUSIC..ROM_END;

    /// `data` is a cart's, or RAM.
    pub fn read(data: &[u8]) -> Self {
        let (patterns, _) = data[MUSIC..SFX].as_chunks::<PATTERN_SIZE>();
        let (sfx, _) = data[SFX..ROM_END].as_chunks::<SFX_SIZE>();
        Self {
            patterns: std::array::from_fn(|number| Pattern(patterns[number])),
            sfx: std::array::from_fn(|number| SfxBytes(sfx[number])),
        }
    }

    /// What belongs at [`Self::ADDRESSES`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let patterns = self.patterns.iter().flat_map(|pattern| pattern.0);
        patterns.chain(self.sfx.iter().flat_map(|sfx| sfx.0)).collect()
    }

    pub fn write(&self, data: &mut [u8]) {
        data[Self::ADDRESSES].copy_from_slice(&self.to_bytes());
    }

    pub fn sfx(&self, number: u8) -> Sfx<'_> {
        self.sfx[usize::from(number)].view()
    }

    pub fn sfx_bytes(&self, number: u8) -> SfxBytes {
        self.sfx[usize::from(number)]
    }

    pub fn sfx_mut(&mut self, number: u8) -> &mut SfxBytes {
        &mut self.sfx[usize::from(number)]
    }

    /// The numbers of the sfx that are exactly this.
    pub fn find(&self, sfx: &SfxBytes) -> impl Iterator<Item = u8> {
        (0..SFX_COUNT).filter(move |&number| self.sfx_bytes(number) == *sfx)
    }

    pub fn note(&self, sfx: u8, row: u8) -> Note {
        self.sfx(sfx).row(row).into()
    }

    pub fn set_note(&mut self, sfx: u8, row: u8, note: Note) {
        self.sfx_mut(sfx).set_row(row, note.into());
    }

    pub fn pattern(&self, number: u8) -> Pattern {
        self.patterns[usize::from(number)]
    }

    pub fn pattern_mut(&mut self, number: u8) -> &mut Pattern {
        &mut self.patterns[usize::from(number)]
    }

    /// Whether an sfx holds samples in place of notes, as only an instrument can.
    pub fn is_drawn(&self, sfx: u8) -> bool {
        sfx < INSTRUMENT_COUNT && self.sfx(sfx).is_drawn_waveform()
    }

    /// Whether an sfx is a drawn waveform, or has a note to hear, even one past its length.
    pub fn has_sound(&self, sfx: u8) -> bool {
        self.is_drawn(sfx) || (0..ROWS).any(|row| self.note(sfx, row).is_audible())
    }

    /// Whether a row is played at all, and does not lie past the length.
    pub fn reaches(&self, sfx: u8, row: u8) -> bool {
        row < self.sfx(sfx).length()
    }

    /// The patterns that play an sfx.
    pub fn patterns_with(&self, sfx: u8) -> Vec<u8> {
        let plays = |pattern: u8| self.pattern(pattern).parts().any(|(_, part)| part == sfx);
        (0..PATTERN_COUNT).filter(|&pattern| plays(pattern) && !self.is_vacant(pattern)).collect()
    }

    /// The sfx that the notes of `sfx` are played on.
    pub fn instruments_of(&self, sfx: u8) -> BTreeSet<u8> {
        if self.is_drawn(sfx) {
            return BTreeSet::new();
        }
        let notes = (0..ROWS).map(|row| self.note(sfx, row));
        // A slide to volume 0 is heard as it fades.
        let heard = notes.filter(|note| note.is_audible() || note.effect == Effect::Slide as u8);
        heard.filter_map(Note::custom_instrument).collect()
    }

    /// Whether a pattern holds no music. Many tools pad a cart with zeros, which mean sfx 0 on every channel.
    pub fn is_vacant(&self, pattern: u8) -> bool {
        let is_zeros = |number: u8| self.patterns.get(usize::from(number)) == Some(&Pattern([0; PATTERN_SIZE]));
        if is_zeros(pattern) {
            return !self.has_sound(0) || is_zeros(pattern.wrapping_sub(1)) || is_zeros(pattern + 1);
        }
        self.pattern(pattern).parts().next().is_none()
    }

    pub fn pattern_after(&self, number: u8) -> Option<u8> {
        score::pattern_after(number, |number| self.pattern(number))
    }

    /// The sfx whose length is the pattern's.
    pub fn leader(&self, pattern: u8) -> Option<u8> {
        self.pattern(pattern).leader(|number| self.sfx(number)).map(|(_, sfx)| sfx)
    }

    pub fn pattern_ticks(&self, pattern: u8) -> u32 {
        let Some(leader) = self.leader(pattern) else { return 0 };
        u32::from(self.sfx(leader).speed()) * u32::from(self.sfx(leader).length())
    }

    /// The patterns that `music(start)` plays, in order, until it ends or would repeat one.
    pub fn tune(&self, start: u8) -> Vec<u8> {
        let mut played = Vec::new();
        let mut next = Some(start);
        while let Some(pattern) = next
            && !self.is_vacant(pattern)
            && !played.contains(&pattern)
        {
            played.push(pattern);
            next = self.pattern_after(pattern);
        }
        played
    }

    /// The first pattern of each tune that has something to hear.
    pub fn tune_starts(&self) -> Vec<u8> {
        let mut starts = Vec::new();
        let mut reached = BTreeSet::new();
        for pattern in 0..PATTERN_COUNT {
            if reached.contains(&pattern) {
                continue;
            }
            let tune = self.tune(pattern);
            if tune.iter().flat_map(|&number| self.pattern(number).parts()).any(|(_, sfx)| self.has_sound(sfx)) {
                starts.push(pattern);
            }
            reached.extend(tune);
        }
        starts
    }
}

impl Default for Bank {
    /// That of a new cart.
    fn default() -> Self {
        Self::read(&Cart::default().data[..])
    }
}

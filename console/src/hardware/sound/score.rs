//! How sfx and patterns are laid out in RAM. They are read as they play, so a poke is heard at once.

use std::ops::Range;

use super::filters::Filters;
use crate::hardware::{
    address::{MUSIC, PATTERN_SIZE, SFX, SFX_SIZE},
    ram::Ram,
};

pub const SFX_COUNT: u8 = 64;
pub const PATTERN_COUNT: u8 = 64;
pub const ROWS: u8 = 32;
pub const MAX_PITCH: u8 = 63;
pub const MAX_VOLUME: u8 = 7;

/// Offsets within an sfx, after its rows.
const FILTERS: usize = 64;
const SPEED: usize = 65;
const LOOP_START: usize = 66;
const LOOP_END: usize = 67;

/// One sfx in RAM.
#[derive(Clone, Copy)]
pub struct Sfx<'a>(&'a [u8]);

impl<'a> Sfx<'a> {
    pub fn new(ram: &'a Ram, number: u8) -> Self {
        Self(&ram[sfx_bytes(number)])
    }

    /// Rows past the last are silent.
    pub fn row(self, index: u8) -> Row {
        let at = usize::from(index) * 2;
        if index < ROWS { Row(u16::from_le_bytes([self.0[at], self.0[at + 1]])) } else { Row(0) }
    }

    /// Ticks in a row.
    pub fn speed(self) -> u8 {
        self.0[SPEED].max(1)
    }

    pub fn filters(self) -> Filters {
        Filters::from_byte(self.0[FILTERS])
    }

    pub fn looped_rows(self) -> Option<Range<u8>> {
        Some(self.0[LOOP_START]..self.0[LOOP_END]).filter(|rows| !rows.is_empty())
    }

    /// The number of rows, leaving any loop aside. A loop start without an end is a length.
    pub fn length(self) -> u8 {
        match (self.0[LOOP_START], self.0[LOOP_END]) {
            (length @ 1.., 0) => length,
            _ => ROWS,
        }
    }

    pub fn is_silent_from(self, row: u8) -> bool {
        (row..self.length().min(ROWS)).all(|index| self.row(index).volume() == 0)
    }

    /// Whether, as an instrument, this holds one cycle of a waveform in place of rows.
    pub fn is_drawn_waveform(self) -> bool {
        self.0[LOOP_START] & 0x80 != 0
    }

    /// Whether a drawn waveform sounds an octave down.
    pub fn is_bass(self) -> bool {
        self.0[SPEED] & 1 != 0
    }

    pub fn drawn_samples(self) -> [i8; 64] {
        std::array::from_fn(|i| self.0[i] as i8)
    }
}

fn sfx_bytes(number: u8) -> Range<usize> {
    let start = SFX + usize::from(number % SFX_COUNT) * SFX_SIZE;
    start..start + SFX_SIZE
}

/// One note of an sfx.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row(u16);

impl Row {
    /// Instruments 0 to 7 are the built-in waveforms, and 8 to 15 are sfx 0 to 7.
    pub fn new(pitch: u8, instrument: u8, volume: u8, effect: u8) -> Self {
        let [pitch, instrument, volume, effect] = [pitch, instrument, volume, effect].map(u16::from);
        Self((pitch & 63) | (instrument & 7) << 6 | (volume & 7) << 9 | (effect & 7) << 12 | (instrument & 8) << 12)
    }

    pub fn pitch(self) -> u8 {
        self.0 as u8 & 63
    }

    pub fn waveform(self) -> u8 {
        (self.0 >> 6) as u8 & 7
    }

    pub fn volume(self) -> u8 {
        (self.0 >> 9) as u8 & 7
    }

    pub fn effect(self) -> Effect {
        use Effect::*;
        [Plain, Slide, Vibrato, Drop, FadeIn, FadeOut, FastArpeggio, SlowArpeggio][usize::from(self.0 >> 12 & 7)]
    }

    /// The sfx that plays this row, if no built-in waveform does.
    pub fn instrument(self) -> Option<u8> {
        (self.0 & 0x8000 != 0).then(|| self.waveform())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Plain,
    Slide,
    Vibrato,
    Drop,
    FadeIn,
    FadeOut,
    FastArpeggio,
    SlowArpeggio,
}

/// An sfx on its way into RAM.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// Any past the 32nd are dropped.
    pub rows: Vec<Row>,
    pub filters: u8,
    pub speed: u8,
    pub loop_start: u8,
    pub loop_end: u8,
}

impl Draft {
    pub fn write(&self, ram: &mut Ram, number: u8) {
        let (rows, header) = ram[sfx_bytes(number)].split_at_mut(FILTERS);
        rows.fill(0);
        for (bytes, row) in rows.chunks_mut(2).zip(&self.rows) {
            bytes.copy_from_slice(&row.0.to_le_bytes());
        }
        header.copy_from_slice(&[self.filters, self.speed, self.loop_start, self.loop_end]);
    }
}

/// One pattern of music: a byte for each channel, whose top bits are the pattern's flags.
#[derive(Clone, Copy)]
pub struct Pattern([u8; PATTERN_SIZE]);

impl Pattern {
    pub fn new(ram: &Ram, number: u8) -> Self {
        let start = MUSIC + usize::from(number % PATTERN_COUNT) * PATTERN_SIZE;
        Self(std::array::from_fn(|channel| ram[start + channel]))
    }

    /// The sfx of a channel, unless the channel is off.
    pub fn sfx(self, channel: usize) -> Option<u8> {
        (self.0[channel] & 0x40 == 0).then_some(self.0[channel] & 63)
    }

    pub fn starts_loop(self) -> bool {
        self.0[0] & 0x80 != 0
    }

    pub fn loops_back(self) -> bool {
        self.0[1] & 0x80 != 0
    }

    pub fn stops(self) -> bool {
        self.0[2] & 0x80 != 0
    }
}

//! How sfx and patterns are laid out in RAM. They are read as they play, so a poke is heard at once.

use std::ops::Range;

pub use super::filters::Filters;
use crate::hardware::{
    address::{MUSIC, PATTERN_SIZE, SFX, SFX_SIZE},
    ram::Ram,
};

pub const SFX_COUNT: u8 = 64;
pub const PATTERN_COUNT: u8 = 64;
pub const CHANNELS: usize = 4;
/// The first sfx, which can serve as instruments.
pub const INSTRUMENT_COUNT: u8 = 8;
pub const ROWS: u8 = 32;
pub const DRAWN_SAMPLES: usize = 64;
pub const MAX_PITCH: u8 = 63;
pub const MAX_VOLUME: u8 = 7;

/// Offsets within an sfx, after its rows.
const FILTERS: usize = 64;
const SPEED: usize = 65;
const LOOP_START: usize = 66;
const LOOP_END: usize = 67;
/// In the loop start of an instrument.
const DRAWN_WAVEFORM: u8 = 0x80;
/// In the speed of a drawn waveform.
const BASS: u8 = 1;
/// In the filters: the view that PICO-8's editor shows.
const TRACKER_VIEW: u8 = 1;
/// In each byte of a pattern.
const CHANNEL_OFF: u8 = 0x40;
const MARK: u8 = 0x80;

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
        let rows = self.0[LOOP_START]..self.0[LOOP_END];
        if rows.is_empty() { None } else { Some(rows) }
    }

    /// The start and end as they are stored, whether or not they make a loop.
    pub fn loop_points(self) -> (u8, u8) {
        (self.0[LOOP_START], self.0[LOOP_END])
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
        self.0[LOOP_START] & DRAWN_WAVEFORM != 0
    }

    /// Whether a drawn waveform sounds an octave down.
    pub fn is_bass(self) -> bool {
        self.0[SPEED] & BASS != 0
    }

    pub fn drawn_samples(self) -> [i8; DRAWN_SAMPLES] {
        std::array::from_fn(|i| self.0[i] as i8)
    }
}

/// A copy of one sfx, to change. Each setter leaves all other bits as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SfxBytes(pub [u8; SFX_SIZE]);

impl SfxBytes {
    pub fn silent(speed: u8) -> Self {
        let mut sfx = Self([0; SFX_SIZE]);
        sfx.set_speed(speed);
        sfx
    }

    pub fn view(&self) -> Sfx<'_> {
        Sfx(&self.0)
    }

    pub fn write(&self, ram: &mut Ram, number: u8) {
        ram[sfx_bytes(number)].copy_from_slice(&self.0);
    }

    /// Rows past the last are dropped.
    pub fn set_row(&mut self, index: u8, row: Row) {
        if index < ROWS {
            self.0[usize::from(index) * 2..][..2].copy_from_slice(&row.0.to_le_bytes());
        }
    }

    pub fn set_speed(&mut self, speed: u8) {
        self.0[SPEED] = speed;
    }

    pub fn set_filters(&mut self, filters: Filters) {
        self.0[FILTERS] = self.0[FILTERS] & TRACKER_VIEW | filters.to_byte();
    }

    pub fn set_loop_points(&mut self, start: u8, end: u8) {
        self.0[LOOP_START] = start;
        self.0[LOOP_END] = end;
    }

    pub fn set_drawn_waveform(&mut self, is_drawn: bool) {
        set_bit(&mut self.0[LOOP_START], DRAWN_WAVEFORM, is_drawn);
    }

    pub fn set_bass(&mut self, is_bass: bool) {
        set_bit(&mut self.0[SPEED], BASS, is_bass);
    }

    pub fn set_drawn_sample(&mut self, index: usize, level: i8) {
        self.0[index % DRAWN_SAMPLES] = level as u8;
    }

    pub fn set_prefers_tracker_view(&mut self, prefers: bool) {
        set_bit(&mut self.0[FILTERS], TRACKER_VIEW, prefers);
    }
}

fn set_bit(byte: &mut u8, bit: u8, is_set: bool) {
    *byte = if is_set { *byte | bit } else { *byte & !bit };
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

    /// The arguments of [`Self::new`] that give this row.
    pub fn fields(self) -> [u8; 4] {
        let instrument = self.instrument().map_or(self.waveform(), |sfx| INSTRUMENT_COUNT + sfx);
        [self.pitch(), instrument, self.volume(), self.effect() as u8]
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
        let mut sfx = SfxBytes::silent(self.speed);
        for (index, &row) in (0..ROWS).zip(&self.rows) {
            sfx.set_row(index, row);
        }
        sfx.0[FILTERS] = self.filters;
        sfx.set_loop_points(self.loop_start, self.loop_end);
        sfx.write(ram, number);
    }
}

/// One pattern of music: a byte for each channel, whose top bits are the pattern's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub [u8; PATTERN_SIZE]);

/// What steers the music when a pattern ends. Each lies in the byte of its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    LoopStart,
    LoopBack,
    Stop,
}

impl Pattern {
    /// As a new cart has it.
    pub const EMPTY: Self = Self([0x41, 0x42, 0x43, 0x44]);

    pub fn new(ram: &Ram, number: u8) -> Self {
        let start = MUSIC + usize::from(number % PATTERN_COUNT) * PATTERN_SIZE;
        Self(std::array::from_fn(|channel| ram[start + channel]))
    }

    /// The sfx of a channel, unless the channel is off.
    pub fn sfx(self, channel: usize) -> Option<u8> {
        (self.0[channel] & CHANNEL_OFF == 0).then_some(self.remembered_sfx(channel))
    }

    /// The sfx that a channel plays, or would if it were on.
    pub fn remembered_sfx(self, channel: usize) -> u8 {
        self.0[channel] % SFX_COUNT
    }

    /// Each channel that is on, with its sfx.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = (usize, u8)> {
        (0..CHANNELS).filter_map(move |channel| Some((channel, self.sfx(channel)?)))
    }

    pub fn set_sfx(&mut self, channel: usize, sfx: Option<u8>) {
        match sfx {
            Some(number) => self.0[channel] = self.0[channel] & MARK | (number % SFX_COUNT),
            None => self.0[channel] |= CHANNEL_OFF,
        }
    }

    pub fn has(self, mark: Mark) -> bool {
        self.0[mark as usize] & MARK != 0
    }

    pub fn set_mark(&mut self, mark: Mark, is_set: bool) {
        set_bit(&mut self.0[mark as usize], MARK, is_set);
    }

    pub fn starts_loop(self) -> bool {
        self.has(Mark::LoopStart)
    }

    pub fn loops_back(self) -> bool {
        self.has(Mark::LoopBack)
    }

    pub fn stops(self) -> bool {
        self.has(Mark::Stop)
    }

    /// The part whose length is the pattern's: the leftmost that does not loop, even a silent one, or else the slowest.
    pub fn leader<'a>(self, sfx: impl Fn(u8) -> Sfx<'a>) -> Option<(usize, u8)> {
        let unlooped = self.parts().find(|&(_, number)| sfx(number).looped_rows().is_none());
        unlooped.or_else(|| self.parts().rev().max_by_key(|&(_, number)| sfx(number).speed()))
    }
}

/// Where the music goes when pattern `number` ends. It ends there if that pattern is empty.
pub fn pattern_after(number: u8, pattern: impl Fn(u8) -> Pattern) -> Option<u8> {
    if pattern(number).stops() {
        None
    } else if pattern(number).loops_back() {
        Some((0..=number).rfind(|&earlier| pattern(earlier).starts_loop()).unwrap_or(0))
    } else {
        (number + 1 < PATTERN_COUNT).then_some(number + 1)
    }
}

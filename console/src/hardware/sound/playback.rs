//! Walks through an sfx tick by tick, applying its effects and instruments. The rules are measured from recordings.

use super::{
    score::{Effect, MAX_VOLUME, Row, SFX_COUNT, Sfx},
    tone::{self, SEMITONE, Tone, VOLUME_STEP},
    waveform::Waveform,
};
use crate::archive::{Archive, Stored};
use crate::hardware::ram::Ram;

/// The pitch at which an instrument plays untransposed, and from which a slide on the first row starts.
const MIDDLE_C: i32 = 24 * SEMITONE;
/// Multiples of the step, in 128ths, each held for two ticks.
const VIBRATO: [u32; 8] = [128, 129, 130, 129, 128, 127, 126, 127];

/// An sfx that is being played.
#[derive(Clone, Default)]
pub struct Playback {
    number: u8,
    cursor: Cursor,
    /// The place within the sfx that serves as the current row's instrument.
    instrument: Cursor,
    rows_left: Option<u32>,
    obeys_loop: bool,
    /// Whether to give up the channel as soon as nothing more would be heard.
    ends_at_silence: bool,
}

impl Playback {
    pub fn of_sfx(number: u8, first_row: u8, row_limit: Option<u32>) -> Self {
        let cursor = Cursor { row: first_row, tick: 0 };
        Self { cursor, rows_left: row_limit, ends_at_silence: true, ..Self::of_music(number) }
    }

    pub fn of_music(number: u8) -> Self {
        let cursor = Cursor::default();
        Self { number, cursor, instrument: cursor, rows_left: None, obeys_loop: true, ends_at_silence: false }
    }

    pub fn number(&self) -> u8 {
        self.number
    }

    pub fn row(&self) -> u8 {
        self.cursor.row
    }

    /// Lets the sfx run past the end of its loop.
    pub fn release(&mut self) {
        self.obeys_loop = false;
    }

    pub fn tone(&self, ram: &Ram) -> Tone {
        let sfx = Sfx::new(ram, self.number);
        let note = self.cursor.note(sfx);
        let plain = |waveform| {
            let step = note.bend(tone::step_of(note.pitch));
            let amplitude = tone::amplitude_of(note.volume);
            Tone { waveform, step, pitch: note.pitch / SEMITONE, amplitude, filters: sfx.filters() }
        };
        let Some(number) = note.row.instrument() else {
            return plain(Waveform::built_in(note.row.waveform()));
        };
        let instrument = Sfx::new(ram, number);
        if instrument.is_drawn_waveform() {
            let tone = plain(Waveform::Drawn(number));
            return Tone { step: tone.step >> u8::from(instrument.is_bass()), ..tone };
        }

        let inner = self.instrument.note(instrument);
        let pitch = note.pitch + inner.pitch - MIDDLE_C;
        let mut step = tone::step_of(pitch);
        // On an instrument's row, the drop effect means "retrigger" instead.
        if note.row.effect() != Effect::Drop {
            step = note.bend(step);
        }
        Tone {
            waveform: Waveform::built_in(inner.row.waveform()),
            step: inner.bend_coarsely(step),
            pitch: pitch / SEMITONE,
            amplitude: tone::amplitude_of(note.volume * inner.volume / (i32::from(MAX_VOLUME) * VOLUME_STEP)),
            filters: sfx.filters().strongest(instrument.filters()),
        }
    }

    /// Moves on by a tick; false once the sfx is over.
    pub fn advance(&mut self, ram: &Ram) -> bool {
        let sfx = Sfx::new(ram, self.number);
        let row = sfx.row(self.cursor.row);
        if let Some(number) = row.instrument() {
            self.instrument.advance(Sfx::new(ram, number), true);
        }
        if !self.cursor.advance(sfx, self.obeys_loop) {
            return true;
        }
        if self.restarts_instrument(ram, row, sfx.row(self.cursor.row)) {
            self.instrument = Cursor::default();
        }
        self.rows_left = self.rows_left.map(|rows| rows.saturating_sub(1));
        let loops = self.obeys_loop && sfx.looped_rows().is_some();
        let ran_out = self.cursor.row >= sfx.length() || (self.ends_at_silence && self.has_fallen_silent(sfx, row));
        self.rows_left != Some(0) && (loops || !ran_out)
    }

    fn has_fallen_silent(&self, sfx: Sfx, last: Row) -> bool {
        let slides_out = last.volume() > 0 && sfx.row(self.cursor.row).effect() == Effect::Slide;
        !slides_out && sfx.is_silent_from(self.cursor.row)
    }

    fn restarts_instrument(&self, ram: &Ram, last: Row, next: Row) -> bool {
        let Some(number) = next.instrument() else { return true };
        if last.instrument() != Some(number) {
            return true;
        }
        let instrument = Sfx::new(ram, number);
        let is_spent = instrument.looped_rows().is_none() && instrument.is_silent_from(self.instrument.row);
        let is_new_note = next.pitch() != last.pitch() || last.volume() == 0 || is_spent;
        is_new_note != (next.effect() == Effect::Drop)
    }
}

/// A place in an sfx.
#[derive(Clone, Copy, Default)]
struct Cursor {
    row: u8,
    tick: u8,
}

impl Cursor {
    /// Moves on by a tick; true if that begins a row.
    fn advance(&mut self, sfx: Sfx, obeys_loop: bool) -> bool {
        self.tick += 1;
        if self.tick < sfx.speed() {
            return false;
        }
        let next = self.row.saturating_add(1);
        let row = sfx.looped_rows().filter(|rows| obeys_loop && next >= rows.end).map_or(next, |rows| rows.start);
        *self = Self { row, tick: 0 };
        true
    }

    fn note(self, sfx: Sfx) -> Note {
        let row = if self.row < sfx.length() { sfx.row(self.row) } else { Row::default() };
        let speed = i32::from(sfx.speed());
        // A poke may have lowered the speed in the middle of the row.
        let tick = i32::from(self.tick).min(speed - 1);
        let elapsed = i32::from(self.row) * speed + tick;
        let pitch_of = |row: Row| i32::from(row.pitch()) * SEMITONE;
        let volume_of = |row: Row| i32::from(row.volume()) * VOLUME_STEP;
        let blend = |from: i32, to: i32| (from * (speed - tick) + to * tick) / speed;
        let arpeggio = |ticks: i32| {
            let ticks = if speed <= 8 { ticks / 2 } else { ticks };
            pitch_of(sfx.row(self.row / 4 * 4 + (elapsed / ticks % 4) as u8))
        };

        let mut note = Note { row, pitch: pitch_of(row), volume: volume_of(row), ratio: (1, 1) };
        match row.effect() {
            Effect::Plain => {}
            Effect::Slide => {
                // Recorded for a loop back to row 0. That a later loop start slides from the row above it is a guess.
                let from = self.row.checked_sub(1).map(|index| sfx.row(index));
                note.pitch = blend(from.map_or(MIDDLE_C, pitch_of), note.pitch);
                note.volume = blend(from.map_or(note.volume, volume_of), note.volume);
            }
            Effect::Vibrato => note.ratio = (VIBRATO[elapsed as usize / 2 % 8], 128),
            Effect::Drop => note.ratio = ((speed - tick) as u32, speed as u32),
            Effect::FadeIn => note.volume = blend(0, note.volume),
            Effect::FadeOut => note.volume = blend(note.volume, 0),
            Effect::FastArpeggio => note.pitch = arpeggio(4),
            Effect::SlowArpeggio => note.pitch = arpeggio(8),
        }
        note
    }
}

/// A row as its effect has shaped it on one tick.
struct Note {
    row: Row,
    pitch: i32,
    volume: i32,
    /// What vibrato or a drop does to the step, as a numerator and a denominator.
    ratio: (u32, u32),
}

impl Note {
    fn bend(&self, step: u32) -> u32 {
        step * self.ratio.0 / self.ratio.1
    }

    /// Recordings show that an instrument's own ratio is first rounded down to 256ths.
    fn bend_coarsely(&self, step: u32) -> u32 {
        step * self.bend(256) / 256
    }
}

impl Stored for Playback {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { number, cursor, instrument, rows_left, obeys_loop, ends_at_silence } = self;
        archive.within(number, 0..=SFX_COUNT - 1);
        archive.each(&mut [cursor, instrument, rows_left, obeys_loop, ends_at_silence]);
    }
}

impl Stored for Cursor {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { row, tick } = self;
        row.transfer(archive);
        archive.within(tick, 0..=u8::MAX - 1);
    }
}

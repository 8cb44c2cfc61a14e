//! Notes, their names and scales.

use kart8_console::hardware::sound::score::{INSTRUMENT_COUNT, MAX_PITCH, Row};

pub const OCTAVE: u8 = 12;
const NAMES: [&str; OCTAVE as usize] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];

/// A [`Row`] taken apart. Every row gives a note that gives the same row back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Semitones above C0.
    pub pitch: u8,
    /// 0 to 7 are the built-in waveforms, and 8 to 15 are sfx 0 to 7.
    pub instrument: u8,
    pub volume: u8,
    pub effect: u8,
}

impl Note {
    pub const TRIANGLE: u8 = 0;
    pub const TILTED_SAW: u8 = 1;
    pub const SAW: u8 = 2;
    pub const SQUARE: u8 = 3;
    pub const PULSE: u8 = 4;
    pub const ORGAN: u8 = 5;
    pub const NOISE: u8 = 6;

    pub fn is_audible(self) -> bool {
        self.volume > 0
    }

    /// The sfx that serves as its instrument.
    pub fn custom_instrument(self) -> Option<u8> {
        self.instrument.checked_sub(INSTRUMENT_COUNT)
    }

    /// `None` if that would leave the console's range.
    pub fn transposed(self, semitones: i8) -> Option<Self> {
        let pitch = self.pitch.checked_add_signed(semitones)?;
        (pitch <= MAX_PITCH).then_some(Self { pitch, ..self })
    }

    /// Takes the highest octave that has this semitone, if the one asked for does not.
    pub fn set_pitch(&mut self, octave: u8, semitone: u8) {
        self.pitch = semitone + OCTAVE * octave.min((MAX_PITCH - semitone) / OCTAVE);
    }

    /// Such as `c#`.
    pub fn letter(self) -> &'static str {
        NAMES[usize::from(self.pitch % OCTAVE)]
    }

    pub fn octave(self) -> u8 {
        self.pitch / OCTAVE
    }

    /// Such as `c#2`.
    pub fn name(self) -> String {
        format!("{}{}", self.letter(), self.octave())
    }
}

impl From<Row> for Note {
    fn from(row: Row) -> Self {
        let [pitch, instrument, volume, effect] = row.fields();
        Self { pitch, instrument, volume, effect }
    }
}

impl From<Note> for Row {
    fn from(note: Note) -> Self {
        Self::new(note.pitch, note.instrument, note.volume, note.effect)
    }
}

/// Which of the twelve semitones, from C, a pitch may snap to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale([bool; OCTAVE as usize]);

impl Scale {
    pub const MINOR_PENTATONIC: Self = Self::of(&[0, 3, 5, 7, 10]);
    pub const MAJOR: Self = Self::of(&[0, 2, 4, 5, 7, 9, 11]);
    pub const MINOR: Self = Self::of(&[0, 2, 3, 5, 7, 8, 10]);
    pub const DIMINISHED: Self = Self::of(&[0, 3, 6, 9]);
    pub const WHOLE_TONE: Self = Self::of(&[0, 2, 4, 6, 8, 10]);

    const fn of(semitones: &[usize]) -> Self {
        let mut members = [false; OCTAVE as usize];
        let mut index = 0;
        while index < semitones.len() {
            members[semitones[index]] = true;
            index += 1;
        }
        Self(members)
    }

    pub fn contains(self, pitch: u8) -> bool {
        self.0[usize::from(pitch % OCTAVE)]
    }

    pub fn toggle(&mut self, pitch: u8) {
        self.0[usize::from(pitch % OCTAVE)] = !self.contains(pitch);
    }

    pub fn invert(&mut self) {
        self.0 = self.0.map(|is_member| !is_member);
    }

    pub fn transpose(&mut self, semitones: i8) {
        self.0.rotate_right(semitones.rem_euclid(OCTAVE as i8) as usize);
    }

    /// The nearest pitch in the scale, and the lower of two. An empty scale leaves it alone.
    pub fn snap(self, pitch: u8) -> u8 {
        (0..=MAX_PITCH).filter(|&other| self.contains(other)).min_by_key(|other| other.abs_diff(pitch)).unwrap_or(pitch)
    }
}

#[cfg(test)]
mod tests {
    use kart8_console::hardware::sound::score::SfxBytes;

    use super::*;

    #[test]
    fn every_row_survives_being_a_note() {
        let mut sfx = SfxBytes::silent(1);
        for bits in 0..=u16::MAX {
            sfx.0[..2].copy_from_slice(&bits.to_le_bytes());
            let row = sfx.view().row(0);
            assert_eq!(Row::from(Note::from(row)), row);
        }
    }

    #[test]
    fn pitches_snap_to_the_nearest_in_the_scale() {
        assert_eq!([1, 2, 4, 11, 62].map(|pitch| Scale::MINOR_PENTATONIC.snap(pitch)), [0, 3, 3, 10, 63]);
    }

    #[test]
    fn the_black_keys_are_the_minor_pentatonic_scale_of_d_sharp() {
        let mut black_keys = Scale::MAJOR;
        black_keys.invert();
        black_keys.transpose(-3);
        assert_eq!(black_keys, Scale::MINOR_PENTATONIC);
    }
}

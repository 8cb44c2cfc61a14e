//! What a channel sounds during one tick, and how pitch and volume become a step and an amplitude.

use super::{
    SAMPLE_RATE,
    filters::Filters,
    score::{MAX_PITCH, MAX_VOLUME},
    waveform::Waveform,
};
use crate::archive::{Archive, Stored};

/// Pitches are in semitones above C0, with 16 bits of fraction for slides.
pub const SEMITONE: i32 = 1 << 16;
/// Volumes are a row's volume times this, to leave room for fades.
pub const VOLUME_STEP: i32 = 256;

/// Hertz for pitches 36 to 48, measured from recordings. The B really is 7 cents flat.
const OCTAVE_3: [i32; 13] = [523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046];

/// Constant for the length of a tick. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tone {
    pub waveform: Waveform,
    /// What the phase gains with each sample; 65536 is a whole cycle.
    pub step: u32,
    /// The pitch in whole semitones, which only the noiz filter needs.
    pub pitch: i32,
    pub amplitude: i32,
    pub filters: Filters,
}

pub fn step_of(pitch: i32) -> u32 {
    let octave = pitch.div_euclid(12 * SEMITONE);
    let within = pitch.rem_euclid(12 * SEMITONE);
    let (note, fraction) = ((within / SEMITONE) as usize, within % SEMITONE);
    let hertz = OCTAVE_3[note] * (SEMITONE - fraction) + OCTAVE_3[note + 1] * fraction;
    let step = hertz as u32 / SAMPLE_RATE;
    if octave >= 3 { step << (octave - 3) } else { step >> (3 - octave) }
}

pub fn amplitude_of(volume: i32) -> i32 {
    6 * (3 * volume / 2)
}

impl Stored for Tone {
    fn transfer(&mut self, archive: &mut Archive) {
        /// Above the highest note of an instrument that is itself played at the highest.
        const HIGHEST_PITCH: i32 = 2 * MAX_PITCH as i32;
        let Self { waveform, step, pitch, amplitude, filters } = self;
        archive.each(&mut [waveform, filters]);
        archive.within(step, 0..=step_of(HIGHEST_PITCH * SEMITONE));
        archive.within(pitch, -HIGHEST_PITCH..=HIGHEST_PITCH);
        archive.within(amplitude, 0..=amplitude_of(i32::from(MAX_VOLUME) * VOLUME_STEP));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_and_amplitudes_are_those_measured_in_recordings() {
        assert_eq!([0, 24, 33, 48].map(|pitch| step_of(pitch * SEMITONE)), [194, 777, 1307, 3108]);
        assert_eq!([1, 7].map(|volume| amplitude_of(volume * VOLUME_STEP)), [2304, 16128]);
    }

    #[test]
    fn a_pitch_below_zero_keeps_halving() {
        assert_eq!(step_of(-12 * SEMITONE), 97);
    }
}

//! The computer's keys as two rows of a piano.

use kart8_console::hardware::sound::score::MAX_PITCH;

use crate::input::{Key, KeyPress};
use crate::sound::OCTAVE;

/// A semitone apart, from the C below the brush's octave.
pub const KEYS: [Key; 29] = {
    use Key::*;
    [
        Z, S, X, D, C, V, G, B, H, N, J, M, Q, Digit2, W, Digit3, E, R, Digit5, T, Digit6, Y, Digit7, U, I, Digit9, O,
        Digit0, P,
    ]
};

/// Shift takes the lower row an octave down, and the upper an octave up.
pub fn pitch_of(press: KeyPress, octave: u8) -> Option<u8> {
    let index = KEYS.iter().position(|&key| key == press.place)? as u8;
    let octave = match (press.modifiers.shift, index < OCTAVE) {
        (false, _) => octave,
        (true, true) => octave - 1,
        (true, false) => octave + 1,
    };
    pitch_at(index, octave)
}

/// That of one of [`KEYS`], if the console has it.
pub fn pitch_at(index: u8, octave: u8) -> Option<u8> {
    let pitch = (OCTAVE * octave + index).checked_sub(OCTAVE)?;
    (pitch <= MAX_PITCH).then_some(pitch)
}

pub fn is_black(pitch: u8) -> bool {
    matches!(pitch % OCTAVE, 1 | 3 | 6 | 8 | 10)
}

//! The console's stand-ins for General MIDI's instruments and drums.

use crate::sound::note::Note;

/// Programs come in families of eight.
pub fn waveform(program: u8) -> u8 {
    match program / 8 {
        // Organs and reeds.
        2 | 8 => Note::ORGAN,
        // Guitars.
        3 => Note::PULSE,
        // Basses and strings.
        4..=6 => Note::TILTED_SAW,
        // Brass.
        7 => Note::SAW,
        // Synthesiser leads.
        10 => Note::SQUARE,
        _ => Note::TRIANGLE,
    }
}

/// A burst of noise.
#[derive(Clone, Copy, Debug)]
pub struct Drum {
    pub pitch: u8,
    pub volume: u8,
    /// Of drums that are struck together, the highest is heard.
    pub rank: u8,
}

pub fn drum(key: u8) -> Drum {
    match key {
        // Snares and claps.
        37..=40 => Drum { pitch: 34, volume: 4, rank: 4 },
        // Bass drums.
        35 | 36 => Drum { pitch: 6, volume: 5, rank: 3 },
        // Toms, from the lowest.
        41 | 43 | 45 | 47 | 48 | 50 => Drum { pitch: 12 + (key - 41) * 2, volume: 4, rank: 2 },
        // Crash cymbals.
        49 | 52 | 55 | 57 => Drum { pitch: 50, volume: 3, rank: 2 },
        // Hi-hats, ride cymbals, tambourines and shakers.
        42 | 44 | 46 | 51 | 53 | 54 | 59 | 69 | 70 | 82 => Drum { pitch: 60, volume: 1, rank: 1 },
        _ => Drum { pitch: 42, volume: 2, rank: 0 },
    }
}

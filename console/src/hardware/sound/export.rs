//! Renders a whole sfx or tune at once, apart from any running cart.

use super::{
    Sound,
    score::{PATTERN_COUNT, SFX_COUNT, Sfx},
};
use crate::hardware::ram::Ram;

/// Sfx `n` for the time of its 32 rows, or of the length that it sets, following its loop. Empty if there is no such sfx.
pub fn render_sfx(ram: &Ram, n: u8) -> Vec<i16> {
    let mut sound = Sound::default();
    let mut samples = Vec::new();
    if n < SFX_COUNT {
        let sfx = Sfx::new(ram, n);
        sound.sfx(ram, n.into(), 0, 0, 0);
        for _ in 0..usize::from(sfx.length()) * usize::from(sfx.speed()) {
            sound.render_tick(ram, &mut samples);
        }
    }
    samples
}

/// The music from `pattern` until it ends or would repeat a pattern. Empty if that pattern is.
pub fn render_music(ram: &Ram, pattern: u8) -> Vec<i16> {
    let mut sound = Sound::default();
    let mut samples = Vec::new();
    let mut heard = [false; PATTERN_COUNT as usize];
    sound.music(ram, pattern.into(), 0, 0);
    while let Some(start) = sound.music_position().filter(|start| !heard[usize::from(start.pattern)]) {
        heard[usize::from(start.pattern)] = true;
        while sound.music_position().is_some_and(|now| now.patterns_played == start.patterns_played) {
            sound.render_tick(ram, &mut samples);
        }
    }
    samples
}

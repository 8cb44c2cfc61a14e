//! The synthesiser as a cart meets it. Expected values are worked out from the measured rules.

mod calls;
mod synthesis;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    score::{Draft, Row},
    *,
};
use crate::hardware::address::*;

const OFF: u8 = 0x40;
const FLAG: u8 = 0x80;
const SQUARE: u8 = 3;

#[derive(Default)]
struct Console {
    ram: Ram,
    sound: Sound,
}

impl Console {
    /// Every sfx is 32 rows of a square wave at speed 1, and every pattern is empty.
    fn new() -> Self {
        let mut console = Self::default();
        console.ram[MUSIC..SFX].fill(OFF);
        for n in 0..64 {
            console.write(n, steady(1));
        }
        console
    }

    fn write(&mut self, n: u8, draft: Draft) {
        draft.write(&mut self.ram, n);
    }

    fn patterns(&mut self, patterns: &[[u8; 4]]) {
        self.ram.write(MUSIC as u16, patterns.as_flattened());
    }

    fn sfx(&mut self, n: i32, channel: i32) -> Option<u8> {
        self.sound.sfx(&self.ram, n, channel, 0, 0)
    }

    fn music(&mut self, pattern: i32, fade_ms: i32, mask: u8) {
        self.sound.music(&self.ram, pattern, fade_ms, mask);
    }

    fn ticks(&mut self, count: usize) -> Vec<i16> {
        let mut samples = Vec::new();
        for _ in 0..count {
            self.sound.render_tick(&self.ram, &mut samples);
        }
        samples
    }

    fn frame(&mut self, menu_open: bool) -> Vec<i16> {
        let mut samples = vec![1; 3];
        self.sound.render_frame(&self.ram, menu_open, &mut samples);
        samples
    }

    /// What `observe` sees before each of the next ticks.
    fn watch<T>(&mut self, count: usize, observe: impl Fn(&Console) -> T) -> Vec<T> {
        (0..count).map(|_| (observe(self), self.ticks(1)).0).collect()
    }

    fn playing(&self) -> [Option<u8>; 4] {
        [0, 1, 2, 3].map(|channel| self.sound.channel_sfx(channel))
    }

    fn pattern(&self) -> Option<u8> {
        self.sound.music_position().map(|position| position.pattern)
    }

    fn tone(&self) -> tone::Tone {
        self.sound.channels[0].heard().map(|playback| playback.tone(&self.ram)).unwrap_or_default()
    }
}

fn steady(speed: u8) -> Draft {
    Draft { rows: vec![Row::new(33, SQUARE, 7, 0); 32], speed, ..Draft::default() }
}

/// Rows of pitch, instrument, volume and effect.
fn tune(speed: u8, rows: &[[u8; 4]]) -> Draft {
    Draft { rows: rows.iter().map(|row| Row::new(row[0], row[1], row[2], row[3])).collect(), speed, ..Draft::default() }
}

/// A console that has just started `draft` as sfx 8 on channel 0.
fn playing(draft: Draft) -> Console {
    let mut console = Console::new();
    console.write(8, draft);
    console.sfx(8, 0);
    console
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

fn cycles(samples: &[i16]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_calls_over_any_memory_stay_in_range_and_replay_from_a_clone(
        score in prop::collection::vec(any::<u8>(), ROM_END - MUSIC),
        registers in any::<[u8; 4]>(),
        calls in prop::collection::vec((any::<[u8; 6]>(), -3..66, -3..5, any::<i32>()), 40),
    ) {
        let mut console = Console::default();
        console.ram.write(MUSIC as u16, &score);
        console.ram.write(AUDIO_CLOCK as u16, &registers);
        for (bytes, n, channel, amount) in calls {
            let amount = amount >> (bytes[2] % 32);
            match bytes[0] % 6 {
                0 => console.music(n, amount, bytes[1]),
                1 => console.sound.play_control_code(&mut console.ram, &bytes[1..]),
                2 => _ = console.sound.queue_pcm(&score),
                3 => console.ram[SFX..ROM_END].rotate_left(bytes[1].into()),
                _ => _ = console.sound.sfx(&console.ram, n, channel, amount, amount),
            }
            let mut twin = Console { ram: console.ram.clone(), sound: console.sound.clone() };
            let samples = console.ticks(8);
            prop_assert!(peak(&samples) <= 24_640);
            prop_assert_eq!(samples, twin.ticks(8));
        }
    }
}

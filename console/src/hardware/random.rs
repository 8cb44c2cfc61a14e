//! PICO-8's random generator, whose whole state lies in RAM.

use super::address::RANDOM_STATE;
use super::fix::Fix;
use super::ram::Ram;

/// `srand`.
pub fn seed(ram: &mut Ram, seed: Fix) {
    let low = match seed.raw() as u32 & 0x7fff_ffff {
        0 => 0xdead_beef,
        low => low,
    };
    store(ram, low ^ 0xbead_29ba, low);
    for _ in 0..32 {
        step(ram);
    }
}

/// `rnd(limit)`. A limit of 0 leaves the state alone.
#[inline]
pub fn below(ram: &mut Ram, limit: Fix) -> Fix {
    if limit == Fix::ZERO { limit } else { Fix::from_raw((step(ram) % limit.raw() as u32) as i32) }
}

/// The position, from 0, that `rnd(table)` picks.
pub fn position(ram: &mut Ram, length: u32) -> Option<u32> {
    (length > 0).then(|| (step(ram) >> 8) % length)
}

#[inline]
pub fn step(ram: &mut Ram) -> u32 {
    let word = |at: usize| u32::from_le_bytes([ram[at], ram[at + 1], ram[at + 2], ram[at + 3]]);
    let low = word(RANDOM_STATE + 4);
    let high = word(RANDOM_STATE).rotate_left(16).wrapping_add(low);
    store(ram, high, low.wrapping_add(high));
    high
}

#[inline]
fn store(ram: &mut Ram, high: u32, low: u32) {
    ram[RANDOM_STATE..][..4].copy_from_slice(&high.to_le_bytes());
    ram[RANDOM_STATE + 4..][..4].copy_from_slice(&low.to_le_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_one_gives_the_recorded_sequence() {
        let mut ram = Ram::default();
        seed(&mut ram, Fix::ONE);
        assert_eq!(below(&mut ram, Fix::ONE).raw(), 0x14b7);
        assert_eq!(below(&mut ram, Fix::ZERO).raw(), 0);
        assert_eq!(below(&mut ram, Fix::ONE).raw(), 0xfd18);
    }
}

//! Random draw states and arguments.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::hardware::address::*;
use crate::hardware::fix::Fix;
use crate::hardware::graphics::Point;
use crate::hardware::ram::Ram;

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// Noise everywhere but in the registers. Each group of those is noisy too, or else as at power-on, so that both
/// the short and the general ways through the code are taken.
pub fn ram(seed: u64) -> Ram {
    let mut state = seed | 1;
    let mut random = move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    };
    let mut ram = Ram::default();
    // Sparse, so that there are empty cells and clear texels.
    for word in ram.as_chunks_mut().0.iter_mut() {
        *word = (random() & random()).to_le_bytes();
    }
    ram.reset_registers();
    let groups = [
        (DRAW_PALETTE, 16, 0x1f),
        (DRAW_PALETTE + random() as usize % 16, 1, 0xff),
        (CLIP, 2, 0x3f),
        (CLIP + 2, 2, 0xff),
        (PEN, 1, 0xff),
        (CAMERA_X, 1, 0x1f),
        (CAMERA_Y, 1, 0x1f),
        (FILL_PATTERN, 3, 0xff),
        (COLOUR_MODE, 1, 0xff),
        (FEATURES, 1, 0xff),
        (TLINE_WRAP, 4, 0x1f),
        (MAP_PAGE, 2, 0xff),
        (PRINT_ATTRIBUTES, 1, 0xff),
        (PRINT_METRICS, 3, 0xff),
        (BITPLANES, 1, 0xff),
        (SECONDARY_PALETTE, 16, 0xff),
    ];
    for (start, length, bits) in groups {
        if random() % 4 == 0 {
            ram[start..][..length].fill_with(|| random() as u8 & bits);
        }
    }
    match random() % 32 {
        0..4 => ram[DRAW_PALETTE] = 0,
        4..8 => (ram[DRAW_PALETTE], ram[DRAW_PALETTE + 2]) = (0, 0x12),
        8..12 => (ram[SHEET_PAGE], ram[SCREEN_PAGE], ram[MAP_PAGE]) = (0x60, 0xe0, 0x20),
        12 => ram[CAMERA_X..][..4].fill_with(|| random() as u8),
        _ => {}
    }
    ram
}

/// Mostly near the screen, sometimes anywhere.
pub fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![24 => -20..160, 4 => -300..400, 1 => -32768..32768, 1 => Just(-32768), 1 => Just(32767)]
}

pub fn point() -> impl Strategy<Value = Point> {
    (coordinate(), coordinate())
}

/// Two points, often close together or in line.
pub fn ends() -> impl Strategy<Value = (Point, Point)> {
    let near = |value: i32, by: i32| (value + by).clamp(-32768, 32767);
    (point(), point(), 0..6).prop_map(move |(from, to, kind)| match kind {
        0 => (from, (from.0, to.1)),
        1 | 2 => (from, (to.0, from.1)),
        3 => (from, (near(from.0, to.0 % 9), near(from.1, to.1 % 9))),
        _ => (from, to),
    })
}

pub fn colour() -> impl Strategy<Value = Option<Fix>> {
    proptest::option::of(prop_oneof![(0..16).prop_map(Fix::from_int), any::<i32>().prop_map(Fix::from_raw)])
}

/// The address of the first byte in which the two differ.
pub fn difference(tuned: &Ram, plain: &Ram) -> Option<String> {
    let address = (tuned != plain).then(|| (0..RAM_SIZE).find(|&address| tuned[address] != plain[address]))??;
    Some(format!("{address:#06x} is {:#04x}, not {:#04x}", tuned[address], plain[address]))
}

//! The drawing primitives and the displayed picture, one call at a time.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use kart8_console::Picture;
use kart8_console::hardware::address::{CUSTOM_FONT, SCREEN_MODE, SPRITE_FLAGS};
use kart8_console::hardware::fix::Fix;
use kart8_console::hardware::graphics::*;
use kart8_console::hardware::ram::Ram;
use kart8_console::hardware::text::Printer;

/// A name, a change to the draw state, and the call to measure.
type Case = (&'static str, fn(&mut Ram), fn(&mut Ram) -> u32);

const CASES: &[Case] = &[
    ("cls", plain, |ram| cls(ram, black_box(1))),
    ("pset", plain, |ram| pset(ram, at(33, 40), red())),
    ("pget", plain, |ram| pget(ram, at(33, 40)).into()),
    ("rectfill 40x1", plain, |ram| rectfill(ram, at(33, 40), at(72, 40), red())),
    ("rectfill 40x1 patterned", patterned, |ram| rectfill(ram, at(33, 40), at(72, 40), red())),
    ("rectfill 4x4", plain, |ram| rectfill(ram, at(33, 40), at(36, 43), red())),
    ("rectfill 128x128", plain, |ram| rectfill(ram, at(0, 0), at(127, 127), red())),
    ("rect 40x20", plain, |ram| rect(ram, at(33, 40), at(72, 59), red())),
    ("line 6", plain, |ram| line(ram, at(33, 40), at(38, 43), red())),
    ("line 100", plain, |ram| line(ram, at(13, 40), at(112, 90), red())),
    ("circfill 2", plain, |ram| circfill(ram, at(37, 40), int(2), red())),
    ("circfill 40", plain, |ram| circfill(ram, at(64, 64), int(40), red())),
    ("circ 20", plain, |ram| circ(ram, at(64, 64), int(20), red())),
    ("spr 8x8", plain, |ram| sprite(ram, 1, false)),
    ("spr 8x8 flipped", plain, |ram| sprite(ram, 1, true)),
    ("spr 8x8 recoloured", recoloured, |ram| sprite(ram, 1, false)),
    ("spr 8x8 patterned", patterned, |ram| sprite(ram, 1, false)),
    ("spr 16x16", plain, |ram| sprite(ram, 2, false)),
    ("spr 16x16 recoloured", recoloured, |ram| sprite(ram, 2, false)),
    ("spr 64x64", plain, |ram| sprite(ram, 8, false)),
    ("sspr 16 to 6", plain, |ram| sspr(ram, at(8, 8), at(16, 16), at(33, 40), at(6, 6), Flip::default())),
    ("sspr 16 to 16", plain, |ram| sspr(ram, at(9, 8), at(16, 16), at(33, 40), at(16, 16), Flip::default())),
    ("sspr 16 to 64", plain, |ram| sspr(ram, at(8, 8), at(16, 16), at(33, 40), at(64, 64), Flip::default())),
    ("sspr column", plain, |ram| sspr(ram, at(8, 8), at(1, 16), at(33, 40), at(1, 64), Flip::default())),
    ("map", plain, |ram| map(ram, at(0, 0), at(-3, -5), (None, None), black_box(0))),
    ("map recoloured", recoloured, |ram| map(ram, at(0, 0), at(-3, -5), (None, None), black_box(0))),
    ("tline row", plain, |ram| tline(ram, at(0, 70), at(127, 70), &texture())),
    ("tline 10", plain, |ram| tline(ram, at(40, 70), at(49, 70), &texture())),
    ("tline column", plain, |ram| tline(ram, at(33, 32), at(33, 95), &texture())),
    ("print 3", plain, |ram| print(ram, b"120")),
    ("print 24", plain, |ram| print(ram, b"press any button to play")),
    ("print 8 in a custom font", plain, |ram| print(ram, b"\x0egameover")),
    ("print 8 outlined", plain, |ram| print(ram, b"\x06o0ffgameover")),
];

/// RAM with a busy sheet, a map with no empty cell, and a custom font.
fn scene() -> Ram {
    let mut ram = Ram::default();
    for address in 0..SPRITE_FLAGS {
        ram[address] = (address * 37 % 255 + 1) as u8;
    }
    ram.copy_within(..0x800, CUSTOM_FONT);
    ram[CUSTOM_FONT..][..8].copy_from_slice(&[6, 8, 8, 0, 0, 0, 0, 0]);
    ram
}

fn plain(_: &mut Ram) {}

fn patterned(ram: &mut Ram) {
    fillp(ram, Fix::from_raw(0x5a5a_4000));
}

fn recoloured(ram: &mut Ram) {
    pal(ram, Palette::Draw, 8, 12);
}

fn at(x: i32, y: i32) -> Point {
    (black_box(x), black_box(y))
}

fn int(whole: i32) -> Fix {
    black_box(Fix::from_int(whole))
}

fn red() -> Option<Fix> {
    Some(int(8))
}

fn sprite(ram: &mut Ram, tiles: i32, flipped: bool) -> u32 {
    spr(ram, black_box(17), at(33, 40), (int(tiles), int(tiles)), black_box(Flip { x: flipped, y: false }))
}

fn texture() -> Texture {
    let step = (Fix::from_raw(0x1800), Fix::from_raw(0x0900));
    black_box(Texture { start: (Fix::ONE, Fix::ONE), step, precision: DEFAULT_TLINE_PRECISION, layers: 0 })
}

fn print(ram: &mut Ram, text: &[u8]) -> u32 {
    Printer::new(ram, Some(at(9, 40))).run(ram, black_box(text)).1
}

fn primitives(criterion: &mut Criterion) {
    for (name, prepare, call) in CASES {
        let ram = &mut scene();
        prepare(ram);
        criterion.bench_function(name, |bencher| bencher.iter(|| call(black_box(ram))));
    }
}

fn pictures(criterion: &mut Criterion) {
    let (mut ram, mut picture, mut rgb) = (scene(), Picture::default(), [0; Picture::SIZE * Picture::SIZE * 3]);
    map(&mut ram, (0, 0), (0, 0), (None, None), 0);
    criterion.bench_function("capture", |bencher| bencher.iter(|| picture.capture(black_box(&ram))));
    criterion.bench_function("write_rgb", |bencher| bencher.iter(|| picture.write_rgb(black_box(&mut rgb))));
    ram[SCREEN_MODE] = 3;
    criterion.bench_function("capture 64x64", |bencher| bencher.iter(|| picture.capture(black_box(&ram))));
}

criterion_group!(benches, primitives, pictures);
criterion_main!(benches);

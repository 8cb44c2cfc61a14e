//! Each tuned routine must leave RAM exactly as its reference does.

use proptest::prelude::*;

use super::reference::{self, border, circle, fill, plot, rectangle, rounded};
use super::scene::{self, colour, coordinate, ends, point};
use crate::hardware::address::{GPIO, REGISTERS};
use crate::hardware::fix::Fix;
use crate::hardware::graphics::*;
use crate::hardware::ram::Ram;

/// No call may cost more than a screenful of map tiles.
const MOST_CYCLES: u32 = 17 * 17 * 128;

#[track_caller]
fn compare(seed: u64, tuned: impl FnOnce(&mut Ram) -> u32, plain: impl FnOnce(&mut Ram)) {
    let mut actual = scene::ram(seed);
    let mut expected = actual.clone();
    assert!(tuned(&mut actual) <= MOST_CYCLES);
    plain(&mut expected);
    assert_eq!(scene::difference(&actual, &expected), None);
}

fn flip() -> impl Strategy<Value = Flip> {
    any::<(bool, bool)>().prop_map(|(x, y)| Flip { x, y })
}

/// Mostly below `usual`, in raw 16.16.
fn fix(usual: i32) -> impl Strategy<Value = Fix> {
    prop_oneof![12 => 0..usual, 3 => -usual..usual, 1 => any::<i32>()].prop_map(Fix::from_raw)
}

fn length() -> impl Strategy<Value = i32> {
    prop_oneof![1..40, coordinate()]
}

fn layers() -> impl Strategy<Value = u8> {
    prop_oneof![Just(0), any::<u8>()]
}

proptest! {
    #![proptest_config(scene::config(300))]

    #[test]
    fn pixels_and_rectangles(seed: u64, (a, b) in ends(), colour in colour()) {
        compare(seed, |ram| pset(ram, a, colour), |ram| plot(ram, colour, |point| point == a));
        compare(seed, |ram| rect(ram, a, b, colour), |ram| plot(ram, colour, border(rectangle(a, b))));
        compare(seed, |ram| rectfill(ram, a, b, colour), |ram| fill(ram, colour, rectangle(a, b)));
    }

    #[test]
    fn ovals(seed: u64, (a, b) in ends(), colour in colour()) {
        compare(seed, |ram| oval(ram, a, b, colour), |ram| plot(ram, colour, reference::oval(a, b, false)));
        compare(seed, |ram| ovalfill(ram, a, b, colour), |ram| fill(ram, colour, reference::oval(a, b, true)));
    }

    #[test]
    fn circles(seed: u64, centre in point(), radius in fix(70 << 16), colour in colour()) {
        let shape = |filled| circle(&scene::ram(seed), centre, radius, filled);
        compare(seed, |ram| circ(ram, centre, radius, colour), |ram| plot(ram, colour, shape(false)));
        compare(seed, |ram| circfill(ram, centre, radius, colour), |ram| fill(ram, colour, shape(true)));
    }

    #[test]
    fn rounded_rectangles(seed: u64, at in point(), size in (length(), length()), radius in length(), colour in colour()) {
        let shape = || rounded(at, size, radius);
        compare(seed, |ram| rrect(ram, at, size, radius, colour), |ram| plot(ram, colour, border(shape())));
        compare(seed, |ram| rrectfill(ram, at, size, radius, colour), |ram| fill(ram, colour, shape()));
    }

    #[test]
    fn maps(seed: u64, cell in (-20..130, -20..70), at in point(), size in (length(), length()), whole: bool, layers in layers()) {
        let size = if whole { (None, None) } else { (Some(size.0), Some(size.1)) };
        compare(seed, |ram| map(ram, cell, at, size, layers), |ram| reference::map(ram, cell, at, size, layers));
    }
}

proptest! {
    #![proptest_config(scene::config(1000))]

    #[test]
    fn lines(seed: u64, (a, b) in ends(), colour in colour()) {
        compare(seed, |ram| line(ram, a, b, colour), |ram| reference::line(ram, a, b, colour));
    }

    #[test]
    fn sprites(seed: u64, sprite in -2..258, at in point(), size in (fix(5 << 16), fix(5 << 16)), flip in flip()) {
        for size in [size, (Fix::ONE, Fix::ONE)] {
            compare(seed, |ram| spr(ram, sprite, at, size, flip), |ram| reference::spr(ram, sprite, at, size, flip));
        }
    }

    #[test]
    fn stretched_sprites(
        seed: u64,
        (from, at) in (point(), point()),
        (source, size) in ((length(), length()), (length(), length())),
        flip in flip(),
    ) {
        for size in [size, source] {
            compare(
                seed,
                |ram| sspr(ram, from, source, at, size, flip),
                |ram| reference::sspr(ram, from, source, at, size, flip),
            );
        }
    }

    #[test]
    fn textured_lines(
        seed: u64,
        (a, b) in ends(),
        (start, step) in ((fix(64 << 16), fix(32 << 16)), (fix(0x6000), fix(0x6000))),
        precision in prop_oneof![Just(13), 0..=21u32],
        layers in layers(),
    ) {
        let texture = &Texture { start, step, precision, layers };
        compare(seed, |ram| tline(ram, a, b, texture), |ram| reference::tline(ram, a, b, texture));
    }

    #[test]
    fn any_registers_and_arguments_cost_at_most_a_screenful(
        registers in proptest::collection::vec(prop_oneof![any::<u8>(), Just(0), Just(0x60)], GPIO - REGISTERS),
        [a, b, c, d] in proptest::array::uniform4(prop_oneof![point(), any::<Point>()]),
        colour in colour(),
        flip in flip(),
    ) {
        let ram = &mut scene::ram(1);
        ram[REGISTERS..GPIO].copy_from_slice(&registers);
        let fixes = |(x, y): Point| (Fix::from_raw(x), Fix::from_raw(y));
        let texture = Texture { start: fixes(c), step: fixes(d), precision: d.0 as u32, layers: c.0 as u8 };
        sset(ram, a, Some(b.0));
        mset(ram, a, pget(ram, b) ^ sget(ram, c) ^ mget(ram, d) ^ fget(ram, d.0));
        let costs = [
            pset(ram, a, colour),
            line(ram, a, b, colour),
            line_to(ram, c, colour),
            rect(ram, a, b, colour),
            rectfill(ram, a, b, colour),
            circ(ram, a, fixes(b).0, colour),
            circfill(ram, a, fixes(b).0, colour),
            oval(ram, a, b, colour),
            ovalfill(ram, a, b, colour),
            rrect(ram, a, b, c.0, colour),
            rrectfill(ram, a, b, c.0, colour),
            spr(ram, c.0, a, fixes(b), flip),
            sspr(ram, a, b, c, d, flip),
            map(ram, a, b, (Some(c.0), Some(c.1)), d.0 as u8),
            tline(ram, a, b, &texture),
        ];
        prop_assert!(costs.iter().all(|&cycles| cycles <= MOST_CYCLES), "{costs:?}");
    }
}

//! Lines, and the rule that picks their pixels.

use super::Point;
use super::area::{Area, to_screen};
use super::canvas::with_pen;
use super::rect::fill_cost;
use super::state::take_colour;
use crate::hardware::address::{LINE_END_X, LINE_END_Y, NO_LINE_END};
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

const ONE: i32 = Fix::ONE.raw();

/// Draws a line, and remembers its end for [`line_to`].
#[inline(always)]
pub fn line(ram: &mut Ram, from: Point, to: Point, colour: Option<Fix>) -> u32 {
    take_colour(ram, colour);
    remember_end(ram, to);
    let (from, to) = (to_screen(ram, from), to_screen(ram, to));
    if from.0 != to.0 && from.1 != to.1 {
        return slanted(ram, from, to);
    }
    let pixels = with_pen!(ram, |canvas| canvas.fill(Area::spanning(from, to)));
    if from.1 == to.1 { fill_cost(pixels) } else { pixels }
}

/// Continues from the end of the last line; if there is none, only sets it.
pub fn line_to(ram: &mut Ram, to: Point, colour: Option<Fix>) -> u32 {
    if ram[NO_LINE_END] == 0 {
        return line(ram, (ram.word(LINE_END_X).into(), ram.word(LINE_END_Y).into()), to, colour);
    }
    take_colour(ram, colour);
    remember_end(ram, to);
    0
}

/// Makes the next [`line_to`] start afresh.
pub fn forget_line_end(ram: &mut Ram, colour: Option<Fix>) {
    take_colour(ram, colour);
    ram[NO_LINE_END] = 1;
}

#[inline(always)]
fn remember_end(ram: &mut Ram, (x, y): Point) {
    ram[NO_LINE_END] = 0;
    ram.set_word(LINE_END_X, x as i16);
    ram.set_word(LINE_END_Y, y as i16);
}

fn slanted(ram: &mut Ram, from: Point, to: Point) -> u32 {
    let Some(path) = Path::new(from, to, Area::clip(ram)) else { return 0 };
    with_pen!(ram, |canvas| path.points().for_each(|point| canvas.plot(point)));
    path.length as u32
}

/// The visible pixels of a line, from its upper end.
///
/// Recordings show that PICO-8 orders the ends by y alone, and steps in 16.16 with a truncated slope.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// In 16.16, as is `step`.
    start: Point,
    step: Point,
    /// From 1 to 128.
    pub length: i32,
    /// How many pixels the first visible one is from the end that was given first.
    pub first_index: i32,
    /// Whether the path runs towards that end.
    pub reversed: bool,
}

impl Path {
    #[inline(always)]
    pub fn new(from: Point, to: Point, clip: Area) -> Option<Self> {
        let reversed = to.1 < from.1;
        let (from, to) = if reversed { (to, from) } else { (from, to) };
        let steps = (to.0 - from.0).abs().max(to.1 - from.1);
        let slope = |distance: i32| (i64::from(distance) * i64::from(ONE) / i64::from(steps.max(1))) as i32;
        let step = (slope(to.0 - from.0), slope(to.1 - from.1));
        let (mut first, mut last) = (0, steps);
        if !(clip.contains(from) && clip.contains(to)) {
            if Area::spanning(from, to).within(clip).is_empty() {
                return None;
            }
            let across = steps_within(from.0, step.0, clip.left, clip.right);
            let down = steps_within(from.1, step.1, clip.top, clip.bottom);
            let bounds = (across.0.max(down.0).max(0), across.1.min(down.1).min(steps.into()));
            if bounds.0 > bounds.1 {
                return None;
            }
            first = bounds.0 as i32;
            last = bounds.1 as i32;
        }
        // The result is on the screen, so it does not matter if the terms wrap.
        let at = |origin: i32, step: i32| (origin << 16 | (ONE / 2)).wrapping_add(first.wrapping_mul(step));
        Some(Self {
            start: (at(from.0, step.0), at(from.1, step.1)),
            step,
            length: last - first + 1,
            first_index: if reversed { steps - first } else { first },
            reversed,
        })
    }

    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let (start, step) = (self.start, self.step);
        (0..self.length).map(move |index| ((start.0 + index * step.0) >> 16, (start.1 + index * step.1) >> 16))
    }
}

/// The first and last step at which a coordinate is within `low..high`.
#[inline(always)]
fn steps_within(origin: i32, step: i32, low: i32, high: i32) -> (i64, i64) {
    let distance = |edge: i32| i64::from(edge - origin) * i64::from(ONE) - i64::from(ONE / 2);
    let (near, far, step) = (distance(low), distance(high) - 1, i64::from(step));
    let (near, far) = if step < 0 { (-far, -near) } else { (near, far) };
    match step.abs() {
        _ if far < 0 => (1, 0),
        0 if near > 0 => (1, 0),
        0 => (0, i64::MAX),
        step => ((near + step - 1) / step, far / step),
    }
}

//! Pixels, rectangles and the whole screen.

use super::Point;
use super::area::{Area, to_screen};
use super::brush::repeated;
use super::canvas::{screen, with_pen};
use super::state::take_colour;
use crate::hardware::address::{CURSOR_X, CURSOR_Y, MARGIN};
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

/// Fills the screen whatever the draw state, and resets the clip rectangle and the text cursor.
pub fn cls(ram: &mut Ram, colour: i32) -> u32 {
    let word = repeated(colour as u8).to_le_bytes();
    screen(ram).as_flattened_mut().as_chunks_mut().0.fill(word);
    ram.reset_clip();
    ram[MARGIN] = 0;
    ram[CURSOR_X] = 0;
    ram[CURSOR_Y] = 0;
    fill_cost(Area::SCREEN.pixels())
}

/// Costs nothing beyond the call.
#[inline(always)]
pub fn pset(ram: &mut Ram, point: Point, colour: Option<Fix>) -> u32 {
    take_colour(ram, colour);
    let point = to_screen(ram, point);
    if Area::SCREEN.contains(point) && Area::clip_register(ram).contains(point) {
        with_pen!(ram, |canvas| canvas.plot(point));
    }
    0
}

#[inline]
pub fn rect(ram: &mut Ram, corner: Point, opposite: Point, colour: Option<Fix>) -> u32 {
    take_colour(ram, colour);
    outline(ram, Area::spanning(to_screen(ram, corner), to_screen(ram, opposite)))
}

#[inline(always)]
pub fn rectfill(ram: &mut Ram, corner: Point, opposite: Point, colour: Option<Fix>) -> u32 {
    let inverted = take_colour(ram, colour);
    let area = Area::spanning(to_screen(ram, corner), to_screen(ram, opposite));
    fill_cost(if inverted { fill_around(ram, area) } else { with_pen!(ram, |canvas| canvas.fill(area)) })
}

fn outline(ram: &mut Ram, area: Area) -> u32 {
    let edges = [
        Area { bottom: area.top + 1, ..area },
        Area { top: area.bottom - 1, ..area },
        Area { right: area.left + 1, ..area },
        Area { left: area.right - 1, ..area },
    ];
    with_pen!(ram, |canvas| edges.iter().map(|&edge| fill_cost(canvas.fill(edge))).sum())
}

/// Paints all of the screen but an area, and returns the number of pixels. Inverted fills ignore the clip rectangle.
#[cold]
pub(super) fn fill_around(ram: &mut Ram, area: Area) -> u32 {
    let sides = [
        Area { bottom: area.top, ..Area::SCREEN },
        Area { top: area.bottom, ..Area::SCREEN },
        Area { left: 0, right: area.left, ..area },
        Area { left: area.right, right: Area::SCREEN.right, ..area },
    ];
    with_pen!(ram, |canvas| {
        canvas.clip = Area::SCREEN;
        sides.iter().map(|&side| canvas.fill(side)).sum()
    })
}

#[inline(always)]
pub(super) fn fill_cost(pixels: u32) -> u32 {
    2 * (pixels / 16).max(1)
}

//! Textured lines: first sample the map along the line, then draw the samples.

use super::Point;
use super::area::{Area, to_screen};
use super::brush::{Pattern, repeated};
use super::canvas::{Canvas, ROW_BYTES, Row, on_screen, page, screen, store};
use super::line::Path;
use super::map::Cells;
use super::shader::{has_effects, is_transparent, sprite_colours};
use crate::hardware::address::{DRAW_PALETTE, TLINE_OFFSET, TLINE_WRAP};
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

/// With 13 bits below the pixel, map positions are in tiles.
pub const DEFAULT_TLINE_PRECISION: u32 = 13;
/// The most that leaves room for the 11 bits of a pixel's position. PICO-8's own limit is unknown.
const MAX_PRECISION: u32 = 21;
/// A draw palette entry that draws nothing.
const BLANK: u8 = 0x10;

/// Where a textured line samples the map.
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    /// The position for the end that is given first.
    pub start: (Fix, Fix),
    /// What is added for each pixel.
    pub step: (Fix, Fix),
    /// How many low bits of those numbers lie below one pixel.
    pub precision: u32,
    /// As for [`map`](super::map()).
    pub layers: u8,
}

/// Fitted to three readings from PICO-8 0.2.1 to 0.2.3.
const CYCLES_PER_CALL: u32 = 6;
const CYCLES_PER_PIXEL: u32 = 4;

impl Texture {
    pub const DEFAULT_STEP: (Fix, Fix) = (Fix::from_raw(0x2000), Fix::ZERO);
}

/// Draws the pixels of [`line`](super::line()) in colours taken from the map.
#[inline]
pub fn tline(ram: &mut Ram, from: Point, to: Point, texture: &Texture) -> u32 {
    let (from, to) = (to_screen(ram, from), to_screen(ram, to));
    let is_level = from.1 == to.1 && !has_effects(ram);
    let pixels = if is_level { level(ram, from, to, texture) } else { along_path(ram, from, to, texture) };
    CYCLES_PER_CALL + CYCLES_PER_PIXEL * pixels
}

fn level(ram: &mut Ram, from: Point, to: Point, texture: &Texture) -> u32 {
    let visible = Area::spanning(from, to).within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let (first, last) = (on_screen(visible.left), on_screen(visible.right - 1));
    let mut entries = [BLANK; 2 * ROW_BYTES];
    sample(ram, texture, (visible.left - from.0).abs(), to.0 < from.0, &mut entries[first..last + 1]);
    draw_row(&mut screen(ram)[on_screen(visible.top)], &entries, first / 32..last / 32 + 1);
    visible.width() as u32
}

fn along_path(ram: &mut Ram, from: Point, to: Point, texture: &Texture) -> u32 {
    let Some(path) = Path::new(from, to, Area::clip(ram)) else { return 0 };
    let entries = &mut [BLANK; 2 * ROW_BYTES][..path.length as usize];
    sample(ram, texture, path.first_index, path.reversed, entries);
    let pixels = path.points().zip(&*entries).filter(|&(_, &entry)| !is_transparent(entry));
    if has_effects(ram) {
        let pattern = Pattern::for_sprites(ram);
        for (point, &entry) in pixels {
            let paint = pattern.choose(0, on_screen(point.1), sprite_colours(ram, entry).map(repeated));
            Canvas::new(ram, paint).plot(point);
        }
    } else {
        let screen = screen(ram);
        for ((x, y), &colour) in pixels {
            store(&mut screen[on_screen(y)], x, colour);
        }
    }
    path.length as u32
}

/// Draws a draw palette entry for each pixel of some quarters of a row, in steps that suit vector instructions.
#[inline(never)]
fn draw_row(row: &mut Row, entries: &[u8; 2 * ROW_BYTES], quarters: std::ops::Range<usize>) {
    for quarter in quarters {
        let (bytes, entries) = (&mut row.as_chunks_mut::<16>().0[quarter], &entries.as_chunks::<32>().0[quarter]);
        let opaque = entries.map(|entry| if is_transparent(entry) { 0 } else { 15 });
        let pack = |pair: [u8; 2]| {
            let pair = u16::from_le_bytes(pair) & 0x0f0f;
            (pair | pair >> 4) as u8
        };
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte ^= (*byte ^ pack(entries.as_chunks().0[index])) & pack(opaque.as_chunks().0[index]);
        }
    }
}

/// Finds the draw palette entry of each pixel, starting `index` pixels along the line. Empty cells are skipped.
#[inline(never)]
fn sample(ram: &Ram, texture: &Texture, index: i32, backwards: bool, entries: &mut [u8]) {
    // Scaled so that the top 8 bits are the cell, and the next 3 the pixel within it.
    let scale = MAX_PRECISION - texture.precision.min(MAX_PRECISION);
    let axis = |start: Fix, step: Fix| {
        let (start, step) = ((start.raw() as u32) << scale, (step.raw() as u32) << scale);
        (start.wrapping_add(step.wrapping_mul(index as u32)), if backwards { step.wrapping_neg() } else { step })
    };
    let ((mut u, du), (mut v, dv)) = (axis(texture.start.0, texture.step.0), axis(texture.start.1, texture.step.1));
    let (cells, sheet) = (Cells::new(ram, texture.layers), page(ram, ram.sheet_start()));
    let cell = |position: u32, axis: usize| {
        i32::from((position >> 24) as u8 & ram[TLINE_WRAP + axis].wrapping_sub(1)) + i32::from(ram[TLINE_OFFSET + axis])
    };

    let mut entries = entries.iter_mut();
    loop {
        let entered = (u, v);
        let has_left = |u: u32, v: u32| ((u ^ entered.0) | (v ^ entered.1)) >> 24 != 0;
        if let Some(sprite) = cells.sprite(ram, (cell(u, 0), cell(v, 1))) {
            let (column, rows) = (usize::from(sprite % 16), &sheet[usize::from(sprite / 16) * 8..][..8]);
            while !has_left(u, v) {
                let Some(entry) = entries.next() else { return };
                let texels = u32::from_le_bytes(rows[(v >> 21 & 7) as usize].as_chunks().0[column]);
                *entry = ram[DRAW_PALETTE + (texels >> (u >> 19 & 28) & 15) as usize];
                u = u.wrapping_add(du);
                v = v.wrapping_add(dv);
            }
        } else {
            while !has_left(u, v) {
                let Some(_) = entries.next() else { return };
                u = u.wrapping_add(du);
                v = v.wrapping_add(dv);
            }
        }
    }
}

//! The calls that set draw state. Each returns what it replaced.

use super::area::{self, Area, SIDE, narrow};
use super::{Point, Size};
use crate::hardware::address::*;
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

/// What `palt()` restores: only colour 0 is transparent.
pub const DEFAULT_TRANSPARENCY: u16 = 0x8000;

/// The bit that `palt` sets in a draw palette entry.
const TRANSPARENT: u8 = 0x10;
/// The bit of a colour argument that vouches for the others above its low byte.
const CARRIES_PATTERN: i32 = 0x1000;
const INVERTS: i32 = 0x0800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Draw,
    Display,
    Secondary,
}

impl Palette {
    /// The palette that `pal` knows by this number.
    #[inline]
    pub fn numbered(number: i32) -> Option<Self> {
        match number {
            0 => Some(Self::Draw),
            1 => Some(Self::Display),
            2 => Some(Self::Secondary),
            _ => None,
        }
    }
}

#[inline]
pub fn camera(ram: &mut Ram, (x, y): Point) -> Point {
    let old = area::camera(ram);
    ram.set_word(CAMERA_X, x as i16);
    ram.set_word(CAMERA_Y, y as i16);
    old
}

/// Sets the clip rectangle, or with `within_old` narrows it.
#[inline]
pub fn clip(ram: &mut Ram, corner: Point, size: Size, within_old: bool) -> (Point, Size) {
    let old = Area::clip_register(ram);
    let new = Area::sized(narrow(corner), narrow(size));
    let new = if within_old { new.within(old) } else { new };
    let edges = [new.left, new.top, new.right.max(new.left), new.bottom.max(new.top)];
    ram[CLIP..][..4].copy_from_slice(&edges.map(|edge| edge.clamp(0, SIDE) as u8));
    ((old.left, old.top), (old.width(), old.height()))
}

/// Sets the pen, and the fill pattern if the colour carries one. Returns the old pen.
#[inline(always)]
pub fn color(ram: &mut Ram, colour: Fix) -> u8 {
    if colour.to_int() & CARRIES_PATTERN != 0 && ram[COLOUR_MODE] & colour_mode::PATTERN != 0 {
        ram.set_word(FILL_PATTERN, colour.fraction() as i16);
        ram[FILL_MODE] = (colour.to_int() >> 8 & 7) as u8;
    }
    std::mem::replace(&mut ram[PEN], colour.to_int() as u8)
}

/// Applies a shape's colour argument, and tells whether it asks for an inverted fill.
#[inline(always)]
pub(super) fn take_colour(ram: &mut Ram, colour: Option<Fix>) -> bool {
    let Some(colour) = colour else { return false };
    if colour.to_int() & CARRIES_PATTERN == 0 {
        ram[PEN] = colour.to_int() as u8;
        return false;
    }
    color(ram, colour);
    colour.to_int() & INVERTS != 0 && ram[COLOUR_MODE] & colour_mode::INVERSION != 0
}

/// Moves the text cursor and its margin. Returns the old position and pen.
pub fn cursor(ram: &mut Ram, (x, y): Point, colour: Option<Fix>) -> (Point, u8) {
    let old = ((ram[CURSOR_X].into(), ram[CURSOR_Y].into()), ram[PEN]);
    ram[CURSOR_X] = x.max(0) as u8;
    ram[CURSOR_Y] = y.max(0) as u8;
    ram[MARGIN] = ram[CURSOR_X];
    take_colour(ram, colour);
    old
}

/// The whole part is the pattern. The top three fraction bits are the fill mode, which RAM holds in reverse order.
#[inline]
pub fn fillp(ram: &mut Ram, pattern: Fix) -> Fix {
    const REVERSED: [u8; 8] = [0b000, 0b100, 0b010, 0b110, 0b001, 0b101, 0b011, 0b111];
    let old_mode = i32::from(REVERSED[usize::from(ram[FILL_MODE] & 7)]);
    let old = Fix::from_raw(i32::from(ram.word(FILL_PATTERN)) << 16 | old_mode << 13);
    ram.set_word(FILL_PATTERN, pattern.to_int() as i16);
    ram[FILL_MODE] = REVERSED[usize::from(pattern.fraction() >> 13)];
    old
}

/// Changes one entry. In the draw palette, its transparency stays as it was.
#[inline]
pub fn pal(ram: &mut Ram, palette: Palette, from: i32, to: i32) -> u8 {
    let (start, changed) = match palette {
        Palette::Draw => (DRAW_PALETTE, 0x0f),
        Palette::Display => (DISPLAY_PALETTE, 0xff),
        Palette::Secondary => (SECONDARY_PALETTE, 0xff),
    };
    let entry = &mut ram[start + (from & 15) as usize];
    let old = *entry;
    *entry = old & !changed | to as u8 & changed;
    old & changed
}

/// Restores one palette; the draw palette's transparency goes with it.
#[inline]
pub fn reset_palette(ram: &mut Ram, palette: Palette) {
    match palette {
        Palette::Draw => ram.reset_draw_palette(),
        Palette::Display => ram.reset_display_palette(),
        Palette::Secondary => ram.reset_secondary_palette(),
    }
}

#[inline]
pub fn reset_palettes(ram: &mut Ram) {
    ram.reset_draw_palette();
    ram.reset_display_palette();
    ram.reset_secondary_palette();
}

#[inline]
pub fn palt(ram: &mut Ram, colour: i32, transparent: bool) -> bool {
    let entry = &mut ram[DRAW_PALETTE + (colour & 15) as usize];
    let old = *entry & TRANSPARENT != 0;
    *entry = *entry & !TRANSPARENT | if transparent { TRANSPARENT } else { 0 };
    old
}

/// Sets every colour's transparency at once; the highest bit is colour 0.
#[inline]
pub fn palt_all(ram: &mut Ram, bits: u16) -> u16 {
    // Multiplying by this reverses eight bits into the same bit of eight bytes, and gathers them back again.
    const SPREAD: u64 = 0x8040_2010_0804_0201;
    const FLAGS: u64 = 0x0101_0101_0101_0101 * TRANSPARENT as u64;
    let mut old = [0; 2];
    for (half, entries) in ram[DRAW_PALETTE..][..16].as_chunks_mut().0.iter_mut().enumerate() {
        let word = u64::from_le_bytes(*entries);
        old[half] = (((word & FLAGS) >> 4).wrapping_mul(SPREAD) >> 56) as u8;
        let flags = u64::from(bits.to_be_bytes()[half]).wrapping_mul(SPREAD) >> 3 & FLAGS;
        *entries = (word & !FLAGS | flags).to_le_bytes();
    }
    u16::from_be_bytes(old)
}

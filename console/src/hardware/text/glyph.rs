//! Drawing one character, in every mode.

use std::array::from_fn;

use super::font::{self, FIRST_GLYPH, FIRST_WIDE_GLYPH, GLYPH_ROWS};
use super::style::{DOTTED, Style, UNDERLINE, header};
use crate::hardware::address::{CUSTOM_FONT, PEN, attribute};
use crate::hardware::graphics::area::{Area, camera};
use crate::hardware::graphics::brush::{Paint, all_planes};
use crate::hardware::graphics::canvas::{Canvas, ROW_BYTES, Row, STENCIL_MASKS, screen};
use crate::hardware::graphics::{Point, Size};
use crate::hardware::ram::Ram;

/// The most ink a glyph can have each way, once it is doubled.
const MAX_INK: i32 = 16;

pub struct Glyph {
    /// Bit 0 is the left column.
    rows: [u8; 8],
    /// The cell, before any doubling.
    pub size: Size,
    raised: bool,
    padded: bool,
    one_off: bool,
}

/// A glyph's pixels on the screen, with a border of one for padding and outlines.
type Bitmap = [u32; MAX_INK as usize + 2];

impl Glyph {
    /// A character of the current font.
    pub fn of(ram: &Ram, style: &Style, code: u8) -> Self {
        let (metrics, index) = (style.metrics, usize::from(code));
        let mut width = i32::from(if code < FIRST_WIDE_GLYPH { metrics.narrow_width } else { metrics.wide_width });
        let (mut rows, mut raised) = ([0; 8], false);
        if !style.has(attribute::CUSTOM_FONT) {
            rows[..GLYPH_ROWS].copy_from_slice(&font::glyph(code));
        } else if code >= FIRST_GLYPH {
            rows = from_fn(|row| ram[CUSTOM_FONT + 8 * index + row]);
            if ram[header::FLAGS] & header::ADJUSTS_SIZES != 0 {
                let adjustment = i32::from(ram[CUSTOM_FONT + index / 2] >> (index % 2 * 4));
                width = (width + (adjustment & 3) - (adjustment & 4)).max(0);
                raised = adjustment & 8 != 0;
            }
        }
        Self { rows, size: (width, metrics.height.into()), raised, padded: true, one_off: false }
    }

    /// A character spelt out in the text itself.
    pub fn one_off(rows: [u8; 8], padded: bool) -> Self {
        Self { rows, size: (8, 8), raised: false, padded, one_off: true }
    }

    pub fn draw(&self, ram: &mut Ram, style: &Style, (x, y): Point) {
        let (camera, offset) = (camera(ram), style.offset());
        let corner = (x + offset.0 - camera.0, y + offset.1 - camera.1 - i32::from(self.raised));
        // Ink beyond the cell is cut off.
        let columns = !u8::MAX.unbounded_shl(self.size.0 as u32);
        let rows = (u64::from_le_bytes(self.rows) & u64::from_le_bytes([columns; 8])).to_le_bytes();
        let rows = &rows[..self.size.1.clamp(0, 8) as usize];
        if style.is_bare() {
            ink(ram, ram[PEN]).stamp(corner, rows.iter().copied());
        } else {
            self.draw_with_modes(ram, style, rows, Area::sized(corner, style.scaled(self.size)));
        }
    }

    #[inline(never)]
    fn draw_with_modes(&self, ram: &mut Ram, style: &Style, rows: &[u8], cell: Area) {
        let reach = Area { left: cell.left - 1, top: cell.top - 1, right: cell.right + 1, bottom: cell.bottom + 1 };
        if reach.within(Area::clip(ram)).is_empty() {
            return;
        }
        let (pen, origin) = (ram[PEN], (reach.left, reach.top));
        let padding = i32::from(self.padded && style.has(attribute::PADDING));
        let padded = Area { left: cell.left - padding, top: cell.top - padding, ..cell };
        // Only these rows and columns of the bitmap can have anything in them.
        let extent = (reach.width().min(MAX_INK + 2), reach.height().min(MAX_INK + 2));
        let stamp = |ram: &mut Ram, colour: u8, bitmap: &Bitmap| stamp(&mut ink(ram, colour), origin, bitmap, extent);
        let bitmap = self.enlarge(style, rows);

        if style.has(attribute::BACKGROUND) {
            ink(ram, style.background).fill(padded);
        }
        let hollow = style.outline.is_some_and(|outline| outline.hollow);
        if let Some(outline) = style.outline {
            stamp(ram, outline.colour.unwrap_or(pen), &surround(&bitmap, outline.directions));
        }
        if style.has(attribute::INVERT) {
            let canvas = &mut ink(ram, pen);
            canvas.fill(Area { left: cell.left + MAX_INK, ..padded });
            canvas.fill(Area { top: cell.top + MAX_INK, ..padded });
            canvas.clip = canvas.clip.within(padded);
            self::stamp(canvas, origin, &bitmap.map(|row| !row), extent);
        } else if !hollow {
            stamp(ram, pen, &bitmap);
        }
        if style.has(UNDERLINE) {
            ink(ram, pen).fill(Area { top: cell.bottom, right: cell.right, ..reach });
        }
    }

    /// Applies the wide, tall, stripey and pinball modes.
    fn enlarge(&self, style: &Style, rows: &[u8]) -> Bitmap {
        let (wide, tall) = (style.has(attribute::WIDE), style.has(attribute::TALL));
        let (dotted, stripey) = (style.has(DOTTED), style.has(attribute::STRIPEY));
        // Which of the two columns of a doubled pixel are drawn. Pinball dots are on the right in a recording of
        // 0.2.7's font, but on the left in pictures from older releases, which are all we have of one-off glyphs.
        let halves = match () {
            _ if dotted && !self.one_off => 0b10,
            _ if dotted || stripey && !tall => 0b01,
            _ => 0b11,
        };
        let mut bitmap = Bitmap::default();
        for (index, &row) in rows.iter().enumerate() {
            let row = if wide { spread(row) * halves } else { row.into() } << 1;
            if tall {
                bitmap[1 + 2 * index] = row;
                bitmap[2 + 2 * index] = if dotted || stripey { 0 } else { row };
            } else {
                bitmap[1 + index] = row;
            }
        }
        bitmap
    }
}

/// Moves bit n to bit 2n.
fn spread(bits: u8) -> u32 {
    let bits = u32::from(bits);
    let bits = (bits | bits << 4) & 0x0f0f;
    let bits = (bits | bits << 2) & 0x3333;
    (bits | bits << 1) & 0x5555
}

/// The pixels outside the bitmap that it covers when moved one step in any of the directions.
fn surround(bitmap: &Bitmap, directions: u8) -> Bitmap {
    let enabled: [u32; 8] = from_fn(|direction| u32::from(directions >> direction & 1).wrapping_neg());
    let mut padded = [0; MAX_INK as usize + 4];
    padded[1..=bitmap.len()].copy_from_slice(bitmap);
    from_fn(|y| {
        let [above, own, below] = [padded[y], padded[y + 1], padded[y + 2]];
        let leftwards = below & enabled[0] | own & enabled[3] | above & enabled[5];
        let rightwards = below & enabled[2] | own & enabled[4] | above & enabled[7];
        (leftwards >> 1 | below & enabled[1] | above & enabled[6] | rightwards << 1) & !own
    })
}

fn stamp(canvas: &mut Canvas<Paint>, (x, y): Point, bitmap: &Bitmap, (width, height): Size) {
    for column in (0..width).step_by(8) {
        canvas.stamp((x + column, y), bitmap[..height as usize].iter().map(|row| (row >> column) as u8));
    }
}

#[inline(always)]
fn ink(ram: &mut Ram, colour: u8) -> Canvas<'_, Paint> {
    let paint = Paint::ink(ram, colour);
    Canvas::new(ram, paint)
}

/// The built-in glyphs with each bit widened to a pixel, at an even and at an odd x.
static MASKS: [[[u32; GLYPH_ROWS]; 2]; 256] = {
    let mut masks = [[[0; GLYPH_ROWS]; 2]; 256];
    let mut index = 0;
    while index < 256 * GLYPH_ROWS {
        let (code, row) = (index / GLYPH_ROWS, index % GLYPH_ROWS);
        let mask = STENCIL_MASKS[font::GLYPHS[code][row] as usize];
        masks[code][0][row] = mask;
        masks[code][1][row] = mask << 4;
        index += 1;
    }
    masks
};

/// Draws bare built-in glyphs with the pen, up to the first control code. Returns their number and their width.
#[inline(never)]
pub fn draw_plain_run(ram: &mut Ram, text: &[u8], (x, y): Point) -> (usize, i32) {
    let (camera, clip) = (camera(ram), Area::clip(ram));
    let (left, top) = (x - camera.0, y - camera.1);
    let whole_rows = top >= clip.top && top + GLYPH_ROWS as i32 <= clip.bottom && all_planes(ram);
    let (mut rest, mut x) = (text, left);
    loop {
        if whole_rows && x >= clip.left {
            let colours = Paint::ink(ram, ram[PEN]).colours as u32;
            let rows = screen(ram)[top as usize..].first_chunk_mut().expect("the rows are on the screen");
            (rest, x) = draw_unclipped(rows, rest, x, clip.right - 8, colours);
        }
        let [code @ FIRST_GLYPH..=u8::MAX, others @ ..] = rest else { return (text.len() - rest.len(), x - left) };
        if !Area::sized((x, top), (8, GLYPH_ROWS as i32)).within(clip).is_empty() {
            draw_clipped(ram, *code, (x, top));
        }
        rest = others;
        x += font::advance(*code);
    }
}

/// Stops at a control code, or beyond `last_x`. Returns what is left of the text, and its x.
#[inline(never)]
fn draw_unclipped<'a>(
    rows: &mut [Row; GLYPH_ROWS],
    mut text: &'a [u8],
    mut x: i32,
    last_x: i32,
    colours: u32,
) -> (&'a [u8], i32) {
    while let [code @ FIRST_GLYPH..=u8::MAX, rest @ ..] = text
        && x <= last_x
    {
        let byte = (x as usize / 2).min(ROW_BYTES - 4);
        for (row, mask) in rows.iter_mut().zip(&MASKS[usize::from(*code)][x as usize % 2]) {
            let word: &mut [u8; 4] = row[byte..].first_chunk_mut().expect("the word is inside the row");
            let old = u32::from_le_bytes(*word);
            *word = (old ^ (old ^ colours) & mask).to_le_bytes();
        }
        text = rest;
        x += font::advance(*code);
    }
    (text, x)
}

#[inline(never)]
fn draw_clipped(ram: &mut Ram, code: u8, corner: Point) {
    ink(ram, ram[PEN]).stamp(corner, font::GLYPHS[usize::from(code)].iter().copied());
}

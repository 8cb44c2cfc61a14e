//! Scaled sprites.

use super::area::{Area, SIDE, narrow, to_screen};
use super::canvas::{PIXELS_FROM, ROW_BYTES, Row, on_screen, page, page_mut};
use super::shader::{Shader, with_shader};
use super::sprite::Flip;
use super::{Point, Size};
use crate::hardware::ram::Ram;

/// A place in an [`Unpacked`] row that always holds colour 0. That what lies off the sheet reads so is a guess.
const OFF_SHEET: u8 = 128;

/// Stretches a rectangle of the sheet over one on the screen. A negative size draws backwards from the corner.
#[inline]
pub fn sspr(ram: &mut Ram, source: Point, source_size: Size, corner: Point, size: Size, flip: Flip) -> u32 {
    let (source_size, (width, height), (x, y)) = (narrow(source_size), narrow(size), to_screen(ram, corner));
    // Recordings show that a source larger than the sheet draws nothing.
    if !(1..=SIDE).contains(&source_size.0) || !(1..=SIDE).contains(&source_size.1) {
        return 0;
    }
    let area = Area::sized((x + width.min(0), y + height.min(0)), (width.abs(), height.abs()));
    let flip = Flip { x: flip.x != (width < 0), y: flip.y != (height < 0) };
    stretch(ram, Area::sized(narrow(source), source_size), area, flip)
}

pub(super) fn stretch(ram: &mut Ram, source: Area, area: Area, flip: Flip) -> u32 {
    let visible = area.within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let across = Axis::new(source.left, source.width(), area.left, area.width(), flip.x);
    let down = Axis::new(source.top, source.height(), area.top, area.height(), flip.y);
    with_shader!(ram, |shader| draw(ram, shader, visible, across, down));
    2 * visible.pixels()
}

#[inline(never)]
fn draw(ram: &mut Ram, shader: &impl Shader, visible: Area, across: Axis, down: Axis) {
    let (sheet, screen) = (ram.sheet_start(), ram.screen_start());
    let (first, last) = (on_screen(visible.left), on_screen(visible.right - 1));
    let words = first / 8..last / 8 + 1;

    // For each word of the screen row: where its eight texels come from, and which of them are visible.
    let (mut columns, mut coverage) = ([[0; 8]; 16], [0; 16]);
    for word in words.clone() {
        for (index, column) in columns[word].iter_mut().enumerate() {
            *column = Unpacked::place(across.source((8 * word + index) as i32));
        }
        let pixels = PIXELS_FROM[first][word / 2] & !PIXELS_FROM[last + 1][word / 2];
        coverage[word] = (pixels >> (word % 2 * 32)) as u32;
    }

    let (mut unpacked, mut texels, mut gathered) = (Unpacked([0; 256]), [0; 16], None);
    for y in visible.top..visible.bottom {
        let source_y = down.source(y);
        if gathered != Some(source_y) {
            gathered = Some(source_y);
            unpacked.load(page(ram, sheet).get(source_y as usize).unwrap_or(&[0; ROW_BYTES]));
            for word in words.clone() {
                texels[word] = unpacked.gather(&columns[word]);
            }
        }
        let row = page_mut(ram, screen)[on_screen(y)].as_chunks_mut().0;
        for word in words.clone() {
            let (colours, mask) = shader.shade(texels[word], 0, y as usize);
            let old = u32::from_le_bytes(row[word]);
            row[word] = (old ^ (old ^ colours) & mask & coverage[word]).to_le_bytes();
        }
    }
}

/// Which column or row of the sheet each one of the screen shows.
#[derive(Clone, Copy)]
struct Axis {
    screen_start: i32,
    /// In 16.16, from `source_start`; so is `step`.
    first: i32,
    step: i32,
    source_start: i32,
}

impl Axis {
    /// Recordings show samples taken at the middle of each truncated step, and mirrored after rounding.
    #[inline(always)]
    fn new(source_start: i32, source_length: i32, screen_start: i32, length: i32, flipped: bool) -> Self {
        let step = (source_length << 16) / length;
        let (first, step) = if flipped { ((source_length << 16) - 1 - step / 2, -step) } else { (step / 2, step) };
        Self { screen_start, first, step, source_start }
    }

    #[inline(always)]
    fn source(self, on_screen: i32) -> i32 {
        self.source_start + ((self.first + (on_screen - self.screen_start) * self.step) >> 16)
    }
}

/// A row of the sheet with a byte for each texel: the even ones, then the odd ones, then zeros for any index left.
struct Unpacked([u8; 256]);

impl Unpacked {
    #[inline(always)]
    fn place(x: i32) -> u8 {
        if (0..SIDE).contains(&x) { (x >> 1 | (x & 1) << 6) as u8 } else { OFF_SHEET }
    }

    #[inline(always)]
    fn load(&mut self, row: &Row) {
        for (index, byte) in row.iter().enumerate() {
            (self.0[index], self.0[ROW_BYTES + index]) = (byte & 15, byte >> 4);
        }
    }

    #[inline(always)]
    fn gather(&self, places: &[u8; 8]) -> u32 {
        places.iter().rev().fold(0, |texels, &place| texels << 4 | u32::from(self.0[usize::from(place)]))
    }
}

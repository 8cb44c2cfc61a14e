//! Writing to the screen: pixels, spans and stencils, a word at a time.

use super::Point;
use super::area::{Area, SIDE};
use super::brush::Brush;
use crate::hardware::address::{PAGE_SIZE, RAM_SIZE};
use crate::hardware::ram::Ram;

pub const ROW_BYTES: usize = 64;

/// 128 pixels, the left one of each pair in the low nibble.
pub type Row = [u8; ROW_BYTES];
/// The screen or the sprite sheet.
pub type Page = [Row; SIDE as usize];

/// The screen, with the clip rectangle and a brush.
pub struct Canvas<'a, B> {
    rows: &'a mut Page,
    pub clip: Area,
    pub brush: B,
}

/// Evaluates `$draw` with `$canvas` holding the pen. The code is compiled twice, so that a solid pen pays nothing for
/// patterns and bitplanes.
macro_rules! with_pen {
    ($ram:ident, |$canvas:ident| $draw:expr) => {{
        use $crate::hardware::graphics::brush::{Patterned, Solid};
        use $crate::hardware::graphics::canvas::Canvas;
        if let Some(brush) = Solid::pen($ram) {
            let $canvas = &mut Canvas::new($ram, brush);
            $draw
        } else {
            $crate::hardware::graphics::canvas::out_of_line($ram, move |ram| {
                let brush = Patterned::pen(ram);
                let $canvas = &mut Canvas::new(ram, brush);
                $draw
            })
        }
    }};
}
pub(super) use with_pen;

/// Keeps a rarer case from crowding the registers of its caller.
#[inline(never)]
pub fn out_of_line<T>(ram: &mut Ram, call: impl FnOnce(&mut Ram) -> T) -> T {
    call(ram)
}

impl<'a, B: Brush> Canvas<'a, B> {
    #[inline(always)]
    pub fn new(ram: &'a mut Ram, brush: B) -> Self {
        Self { clip: Area::clip(ram), rows: screen(ram), brush }
    }

    /// Paints a pixel that is known to be inside the clip rectangle.
    #[inline(always)]
    pub fn plot(&mut self, (x, y): Point) {
        let (x, y) = (on_screen(x), on_screen(y));
        let (colours, mask) = self.brush.pair(x / 2, y);
        let byte = &mut self.rows[y][x / 2];
        *byte ^= (*byte ^ colours) & mask & nibble_mask(x);
    }

    /// Paints what is visible of an area, and returns how many pixels that is.
    #[inline(always)]
    pub fn fill(&mut self, area: Area) -> u32 {
        let area = area.within(self.clip);
        if area.is_empty() {
            return 0;
        }
        if area.height() == 1 {
            self.fill_columns(area.left, area.right, [area.top]);
        } else if area.width() == SIDE {
            self.fill_columns(0, SIDE, area.top..area.bottom);
        } else {
            self.fill_columns(area.left, area.right, area.top..area.bottom);
        }
        area.pixels()
    }

    /// Paints what is visible of `left..right`, on rows that are known to be visible.
    #[inline(always)]
    pub fn span(&mut self, left: i32, right: i32, rows: impl IntoIterator<Item = i32>) {
        let (left, right) = (left.max(self.clip.left), right.min(self.clip.right));
        if left < right {
            self.fill_columns(left, right, rows);
        }
    }

    #[inline(always)]
    fn fill_columns(&mut self, left: i32, right: i32, rows: impl IntoIterator<Item = i32>) {
        let (first, last) = (on_screen(left), on_screen(right - 1));
        let pixels_from = |x: usize, byte: usize| u64::from_le_bytes(*word_at(&PIXELS_FROM[x], byte));
        let coverage = |byte: usize| pixels_from(first, byte) & !pixels_from(last + 1, byte);
        // An even byte keeps the word in step with the fill pattern.
        let byte = (first / 4 * 2).min(ROW_BYTES - 8);
        if last / 2 < byte + 8 {
            let coverage = coverage(byte);
            for y in rows.into_iter().map(on_screen) {
                self.brush.paint(y).apply(word_at_mut(&mut self.rows[y], byte), coverage);
            }
        } else {
            // A masked pass over the whole row is four vector steps with no branch, which beats finding the ends.
            let coverage: [u64; 8] = std::array::from_fn(|word| coverage(8 * word));
            for y in rows.into_iter().map(on_screen) {
                let (paint, words) = (self.brush.paint(y), self.rows[y].as_chunks_mut().0);
                for word in 0..8 {
                    paint.apply(&mut words[word], coverage[word]);
                }
            }
        }
    }

    /// Paints the set bits of a stencil that is eight pixels wide, with bit 0 on the left.
    #[inline(always)]
    pub fn stamp(&mut self, (x, y): Point, stencil: impl ExactSizeIterator<Item = u8>) {
        let area = Area::sized((x, y), (8, stencil.len() as i32)).within(self.clip);
        if area.is_empty() {
            return;
        }
        let strip = Strip::new(x, area);
        let rows = &mut self.rows[area.top as usize..area.bottom as usize];
        for (row, bits) in rows.iter_mut().zip(stencil.skip((area.top - y) as usize)) {
            self.brush.paint(0).apply(strip.word(row), strip.place(STENCIL_MASKS[usize::from(bits)] & strip.visible));
        }
    }
}

/// Where eight pixels that start at any x fall within one word of a row.
#[derive(Clone, Copy)]
pub struct Strip {
    offset: usize,
    rotation: u32,
    /// A mask of those of the eight that may be drawn.
    pub visible: u32,
}

impl Strip {
    /// The pixels from `x` on, of which at least one lies within the columns of `limits`, an area on the screen.
    #[inline(always)]
    pub fn new(x: i32, limits: Area) -> Self {
        // At the edges the word stays inside its row, and the pixels that wrap round it are not visible.
        let offset = (x >> 1).clamp(0, ROW_BYTES as i32 - 8);
        let (cut_left, cut_right) = ((limits.left - x).max(0), (x + 8 - limits.right).max(0));
        let visible = (!0u32).wrapping_shl(4 * cut_left as u32) & (!0u32).wrapping_shr(4 * cut_right as u32);
        Self { offset: offset as usize, rotation: (4 * (x - 2 * offset)) as u32, visible }
    }

    #[inline(always)]
    pub fn word(self, row: &mut Row) -> &mut [u8; 8] {
        word_at_mut(row, self.offset)
    }

    /// The x of the word's first pixel.
    #[inline(always)]
    pub fn left(self) -> i32 {
        2 * self.offset as i32
    }

    /// Moves eight pixels to their place in the word.
    #[inline(always)]
    pub fn place(self, pixels: u32) -> u64 {
        u64::from(pixels).rotate_left(self.rotation)
    }
}

#[inline(always)]
fn word_at(row: &Row, byte: usize) -> &[u8; 8] {
    row[byte..].first_chunk().expect("words start early enough to end inside the row")
}

#[inline(always)]
fn word_at_mut(row: &mut Row, byte: usize) -> &mut [u8; 8] {
    row[byte..].first_chunk_mut().expect("words start early enough to end inside the row")
}

/// For each x, a mask of the pixels of a row from x on.
pub static PIXELS_FROM: [Row; 129] = {
    let mut masks = [[0; ROW_BYTES]; 129];
    let mut index = 0;
    while index < 129 * ROW_BYTES {
        let (x, byte) = (index / ROW_BYTES, index % ROW_BYTES);
        masks[x][byte] = u8::MAX.unbounded_shl(4 * x.saturating_sub(2 * byte) as u32);
        index += 1;
    }
    masks
};

/// Each bit of a byte widened to a pixel.
pub static STENCIL_MASKS: [u32; 256] = {
    let mut masks = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        masks[bits] = masks[bits / 2] * 16 + bits as u32 % 2 * 15;
        bits += 1;
    }
    masks
};

/// A coordinate known to be on the screen, in a form that needs no bounds check.
#[inline(always)]
pub fn on_screen(coordinate: i32) -> usize {
    coordinate as usize % SIDE as usize
}

/// The value of a pixel that is known to be in the row.
#[inline(always)]
pub fn nibble(row: &Row, x: i32) -> u8 {
    row[on_screen(x) / 2] >> (on_screen(x) % 2 * 4) & 15
}

/// Sets a pixel that is known to be in the row to a colour below 16, whatever the draw state.
#[inline(always)]
pub fn store(row: &mut Row, x: i32, colour: u8) {
    let byte = &mut row[on_screen(x) / 2];
    *byte = if x & 1 == 0 { *byte & 0xf0 | colour } else { *byte & 0x0f | colour << 4 };
}

/// The half of its byte that holds pixel `x`.
#[inline(always)]
fn nibble_mask(x: usize) -> u8 {
    if x.is_multiple_of(2) { 0x0f } else { 0xf0 }
}

#[inline(always)]
pub fn screen(ram: &mut Ram) -> &mut Page {
    let start = ram.screen_start();
    page_mut(ram, start)
}

/// Lends the sheet and the screen together. If they are the same page, the sheet is a copy taken beforehand; whether
/// PICO-8 does the same, or reads as it draws, is unknown.
#[inline(always)]
pub fn with_pages(ram: &mut Ram, draw: impl FnOnce(&Page, &mut Page)) {
    let numbers = [ram.sheet_start(), ram.screen_start()].map(|start| start % RAM_SIZE / PAGE_SIZE);
    match ram.as_chunks_mut().0.as_chunks_mut().0.get_disjoint_mut(numbers) {
        Ok([sheet, screen]) => draw(sheet, screen),
        Err(_) => out_of_line(ram, |ram| draw(&screen(ram).clone(), screen(ram))),
    }
}

#[inline(always)]
pub fn page(ram: &Ram, start: usize) -> &Page {
    ram[start & (RAM_SIZE - PAGE_SIZE)..].as_chunks().0.first_chunk().expect("pages lie inside RAM")
}

#[inline(always)]
pub fn page_mut(ram: &mut Ram, start: usize) -> &mut Page {
    ram[start & (RAM_SIZE - PAGE_SIZE)..].as_chunks_mut().0.first_chunk_mut().expect("pages lie inside RAM")
}

//! Rectangles of the sprite sheet, at any scale.

use super::area::{Area, SIDE, narrow, to_screen};
use super::blit::{self, Offset, Window, Windows};
use super::canvas::{Page, ROW_BYTES, Row, nibble, on_screen, store, with_pages};
use super::shader::{Shader, draw_palette, has_effects, is_transparent, with_shader};
use super::sprite::Flip;
use super::{Point, Size};
use crate::hardware::ram::Ram;

/// That what lies off the sheet reads as colour 0, rather than being skipped, follows other emulators.
const OFF_SHEET: Row = [0; ROW_BYTES];
/// Up to this width, as in a ray caster's walls, it is cheaper to draw pixel by pixel.
const NARROW: i32 = 3;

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

#[inline(never)]
pub(super) fn stretch(ram: &mut Ram, source: Area, area: Area, flip: Flip) -> u32 {
    let visible = area.within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let across = Axis::new(source.left, source.width(), area.left, area.width(), flip.x);
    let down = Axis::new(source.top, source.height(), area.top, area.height(), flip.y);
    let plan = &Plan { visible, across, down };
    if visible.width() <= NARROW && !has_effects(ram) {
        let palette = &draw_palette(ram);
        with_pages(ram, |sheet, screen| plan.draw_columns(sheet, screen, palette));
    } else if source.width() == area.width() && source.within(Area::SCREEN) == source {
        with_shader!(ram, |shader| with_pages(ram, |sheet, screen| plan.draw_unscaled(sheet, screen, shader)));
    } else {
        with_shader!(ram, |shader| with_pages(ram, |sheet, screen| plan.draw_scaled(sheet, screen, shader)));
    }
    2 * visible.pixels()
}

/// The pixels to draw, and where on the sheet they come from.
struct Plan {
    visible: Area,
    across: Axis,
    down: Axis,
}

impl Plan {
    /// Each visible row of the screen, with its y and that of the sheet row it shows.
    #[inline(always)]
    fn rows<'a>(&self, screen: &'a mut Page) -> impl Iterator<Item = (&'a mut Row, usize, usize)> + use<'a> {
        let (top, bottom, down) = (on_screen(self.visible.top), self.visible.bottom as usize, self.down);
        let rows = screen[top..bottom].iter_mut().zip(top..);
        rows.map(move |(row, y)| (row, y, down.source(y as i32) as u32 as usize))
    }

    #[inline(never)]
    fn draw_columns(&self, sheet: &Page, screen: &mut Page, palette: &[u8; 16]) {
        for x in self.visible.left..self.visible.right {
            let source_x = self.across.source(x);
            let sheet = if (0..SIDE).contains(&source_x) { &sheet[..] } else { &[] };
            for (row, _, source_y) in self.rows(screen) {
                let entry = palette[usize::from(sheet.get(source_y).map_or(0, |row| nibble(row, source_x)))];
                if !is_transparent(entry) {
                    store(row, x, entry);
                }
            }
        }
    }

    /// For rows that are on the sheet and keep their width, and so need only be moved or mirrored.
    #[inline(always)]
    fn draw_unscaled(&self, sheet: &Page, screen: &mut Page, shader: &impl Shader) {
        for window in Window::covering(self.visible) {
            let x = self.across.source(window.left());
            if self.across.step < 0 {
                self.copy::<true>(sheet, screen, shader, &window, Offset::new(x - 31));
            } else {
                self.copy::<false>(sheet, screen, shader, &window, Offset::new(x));
            }
        }
    }

    #[inline(never)]
    fn copy<const MIRRORED: bool>(
        &self,
        sheet: &Page,
        screen: &mut Page,
        shader: &impl Shader,
        window: &Window,
        from: Offset,
    ) {
        for (row, y, source_y) in self.rows(screen) {
            let texels = blit::recoloured(shader, from.read(sheet.as_flattened(), source_y * ROW_BYTES));
            window.draw(row, shader, if MIRRORED { blit::reversed(texels) } else { texels }, y);
        }
    }

    #[inline(never)]
    fn draw_scaled(&self, sheet: &Page, screen: &mut Page, shader: &impl Shader) {
        let windows = Windows::new(self.visible);
        // Texels are gathered eight at a time, from the first visible byte on.
        let first_byte = on_screen(self.visible.left) / 2;
        let words = on_screen(self.visible.right - 1 - 2 * first_byte as i32) / 8 + 1;
        let columns = &mut [[0; 8]; 16][..words];
        for (x, column) in (2 * first_byte as i32..).zip(columns.as_flattened_mut()) {
            *column = Unpacked::place(self.across.source(x));
        }

        let mut unpacked = Unpacked([0; 256]);
        let mut texels = [0; 2 * ROW_BYTES];
        let mut gathered = None;
        for (row, y, source_y) in self.rows(screen) {
            if gathered != Some(source_y) {
                gathered = Some(source_y);
                unpacked.load(sheet.get(source_y).unwrap_or(&OFF_SHEET));
                for (word, places) in texels[first_byte..].as_chunks_mut().0.iter_mut().zip(&*columns) {
                    *word = unpacked.gather(places).to_le_bytes().map(|pair| shader.recolour(pair));
                }
            }
            for window in windows.as_slice() {
                window.draw(row, shader, blit::read(&texels, on_screen(window.left()) / 2), y);
            }
        }
    }
}

/// Which column or row of the sheet each one of the screen shows.
#[derive(Clone, Copy)]
struct Axis {
    /// What column or row 0 would show, in 16.16. It may have wrapped, but no visible one's source does.
    origin: i32,
    step: i32,
}

impl Axis {
    /// Recordings show samples taken at the middle of each truncated step, and mirrored after rounding.
    #[inline(always)]
    fn new(source_start: i32, source_length: i32, screen_start: i32, length: i32, flipped: bool) -> Self {
        let (start, extent) = (source_start.clamp(-SIDE, SIDE) << 16, source_length << 16);
        let step = (extent as u32 / length as u32) as i32;
        let (first, step) = if flipped { (extent - 1 - (step >> 1), -step) } else { (step >> 1, step) };
        Self { origin: (start + first).wrapping_sub(screen_start.wrapping_mul(step)), step }
    }

    #[inline(always)]
    fn source(self, on_screen: i32) -> i32 {
        self.origin.wrapping_add(on_screen.wrapping_mul(self.step)) >> 16
    }
}

/// A row of the sheet with a byte for each texel: the even ones, then the odd ones, then zeros.
struct Unpacked([u8; 256]);

impl Unpacked {
    #[inline(always)]
    fn place(x: i32) -> u8 {
        if (0..SIDE).contains(&x) { (x >> 1 | (x & 1) << 6) as u8 } else { u8::MAX }
    }

    #[inline(always)]
    fn load(&mut self, row: &Row) {
        for (index, byte) in row.iter().enumerate() {
            self.0[index] = byte & 15;
            self.0[ROW_BYTES + index] = byte >> 4;
        }
    }

    #[inline(always)]
    fn gather(&self, places: &[u8; 8]) -> u32 {
        places.iter().rev().fold(0, |texels, &place| texels << 4 | u32::from(self.0[usize::from(place)]))
    }
}

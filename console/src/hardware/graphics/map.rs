//! Drawing the map.

use super::Point;
use super::area::{Area, narrow, to_screen};
use super::blit::{Offset, Window, Windows};
use super::canvas::{Row, page, page_mut};
use super::shader::{Shader, with_shader};
use super::sprite::{recolour_into, tile_rows};
use crate::hardware::address::{MGET_OUT_OF_RANGE, SPRITE_FLAGS, feature};
use crate::hardware::ram::{MapLayout, Ram};

const CYCLES_PER_TILE: u32 = 128;

/// The texels of up to 17 tiles side by side, from word [`MARGIN`] on, with room for a window to overhang them.
type Line = [[u8; 4]; 32];
const MARGIN: usize = 4;

/// Draws the cells from `cell` on, with the first at `corner`. A missing size is the whole map's.
///
/// Unless `layers` is 0, only tiles that share a flag with it are drawn.
pub fn map(ram: &mut Ram, cell: Point, corner: Point, (width, height): (Option<i32>, Option<i32>), layers: u8) -> u32 {
    let cells = Cells::new(ram, layers);
    let (width, height) = narrow((width.unwrap_or(cells.layout.width), height.unwrap_or(cells.layout.height)));
    let corner = to_screen(ram, corner);
    let visible = Area::sized(corner, (8 * width, 8 * height)).within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let (cell, skipped) = (narrow(cell), ((visible.left - corner.0) >> 3, (visible.top - corner.1) >> 3));
    let (cell, corner) =
        ((cell.0 + skipped.0, cell.1 + skipped.1), (corner.0 + 8 * skipped.0, corner.1 + 8 * skipped.1));
    CYCLES_PER_TILE * with_shader!(ram, |shader| draw(ram, shader, &cells, cell, corner, visible))
}

/// Covers the visible area with cells, of which the first touches its corner. Returns the number of tiles drawn.
///
/// Each row of cells is first laid out as eight lines of texels, which are then drawn a window at a time.
#[inline(never)]
fn draw(ram: &mut Ram, shader: &impl Shader, cells: &Cells, cell: Point, corner: Point, visible: Area) -> u32 {
    let (sheet, screen, windows) = (ram.sheet_start(), ram.screen_start(), Windows::new(visible));
    let (columns, rows) = ((visible.right - corner.0 + 7) >> 3, (visible.bottom - corner.1 + 7) >> 3);
    let (mut lines, mut drawn) = ([Line::default(); 8], 0);
    for row in 0..rows {
        let (sprites, mut pending) = cells.row(ram, (cell.0, cell.1 + row), columns);
        if pending == 0 {
            continue;
        }
        let mut occupied = Line::default();
        while pending != 0 {
            let column = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            if cells.is_in_layers(ram, sprites[column]) {
                for (line, texels) in lines.iter_mut().zip(tile_rows(page(ram, sheet), sprites[column])) {
                    recolour_into(&mut line[MARGIN + column], texels, shader);
                }
                occupied[MARGIN + column] = [0xff; 4];
                drawn += 1;
            }
        }
        let top = corner.1 + 8 * row;
        let (first, end) = (top.max(visible.top), (top + 8).min(visible.bottom));
        let rows = &mut page_mut(ram, screen)[first as usize..end as usize];
        for &window in windows.as_slice() {
            let from = Offset::new(window.left() - corner.0 + 8 * MARGIN as i32);
            if let Some(window) = window.masked(from.read(occupied.as_flattened(), 0)) {
                draw_lines(rows, first as usize, shader, &window, &lines[(first - top) as usize..], from);
            }
        }
    }
    drawn
}

#[inline(never)]
fn draw_lines(rows: &mut [Row], top: usize, shader: &impl Shader, window: &Window, lines: &[Line], from: Offset) {
    for ((row, line), y) in rows.iter_mut().zip(lines).zip(top..) {
        window.draw(row, shader, from.read(line.as_flattened(), 0), y);
    }
}

/// The map as `map` and `tline` see it: which sprite, if any, each cell shows.
pub(super) struct Cells {
    layout: MapLayout,
    outside: Option<u8>,
    draws_zero: bool,
    layers: u8,
}

impl Cells {
    #[inline(always)]
    pub fn new(ram: &Ram, layers: u8) -> Self {
        Self {
            layout: ram.map_layout(),
            outside: ram.has_feature(feature::CUSTOM_OUT_OF_RANGE).then(|| ram[MGET_OUT_OF_RANGE]),
            draws_zero: ram.has_feature(feature::DRAW_TILE_ZERO),
            layers,
        }
    }

    #[inline(always)]
    pub fn sprite(&self, ram: &Ram, cell: Point) -> Option<u8> {
        self.on_any_layer(ram, cell).filter(|&sprite| self.is_in_layers(ram, sprite))
    }

    #[inline(always)]
    fn on_any_layer(&self, ram: &Ram, (x, y): Point) -> Option<u8> {
        let sprite = match self.layout.cell(x, y) {
            Some(address) => ram[address],
            None => self.outside?,
        };
        (sprite != 0 || self.draws_zero).then_some(sprite)
    }

    /// Any shared flag will do, as in other emulators; the manual could also mean all of them.
    #[inline(always)]
    fn is_in_layers(&self, ram: &Ram, sprite: u8) -> bool {
        self.layers == 0 || ram[SPRITE_FLAGS + usize::from(sprite)] & self.layers != 0
    }

    /// The sprites of up to 17 cells side by side, and a bit for each cell that has one.
    #[inline(always)]
    fn row(&self, ram: &Ram, (x, y): Point, count: i32) -> ([u8; 32], u32) {
        if let (Some(first), Some(last)) = (self.layout.cell(x, y), self.layout.cell(x + count - 1, y))
            && first <= last
            && let Some(sprites) = ram[first..].first_chunk()
        {
            let occupied = if self.draws_zero { !0 } else { non_zero_bytes(sprites) };
            return (*sprites, occupied & ((1 << count) - 1));
        }
        let (mut sprites, mut occupied) = ([0; 32], 0);
        for column in 0..count {
            if let Some(sprite) = self.on_any_layer(ram, (x + column, y)) {
                sprites[column as usize] = sprite;
                occupied |= 1 << column;
            }
        }
        (sprites, occupied)
    }
}

/// A bit for each of the first 17 bytes, set if it is not 0.
#[inline(always)]
fn non_zero_bytes(bytes: &[u8; 32]) -> u32 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let eight = |index: usize| {
        let word = u64::from_le_bytes(bytes.as_chunks().0[index]);
        (((((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS).wrapping_mul(GATHER) >> 56) as u32
    };
    eight(0) | eight(1) << 8 | u32::from(bytes[16] != 0) << 16
}

//! Sprites at their own size, drawn one 8x8 tile at a time.

use std::array::from_fn;

use super::area::{Area, SIDE, to_screen};
use super::brush::Paint;
use super::canvas::{Page, Row, Strip, on_screen, page, page_mut};
use super::shader::{Shader, with_shader};
use super::stretch::stretch;
use super::{Point, Size};
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

/// Eight rows of eight texels.
pub(super) type Tile = [u32; 8];

/// Draws a block of the sheet that starts at a sprite. Its size is in tiles, and may have fractions.
#[inline(always)]
pub fn spr(ram: &mut Ram, sprite: i32, corner: Point, (width, height): (Fix, Fix), flip: Flip) -> u32 {
    let Ok(sprite) = u8::try_from(sprite) else { return 0 };
    let corner = to_screen(ram, corner);
    if (width, height) == (Fix::ONE, Fix::ONE) {
        single(ram, sprite, corner, flip)
    } else {
        block(ram, sprite, corner, (width.raw() >> 13, height.raw() >> 13), flip)
    }
}

fn single(ram: &mut Ram, sprite: u8, corner: Point, flip: Flip) -> u32 {
    let visible = Area::sized(corner, (8, 8)).within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let (tile, screen) = (flipped(read_tile(page(ram, ram.sheet_start()), sprite), flip), ram.screen_start());
    with_shader!(ram, |shader| draw_tile(page_mut(ram, screen), shader, &tile, corner, visible));
    2 * visible.pixels()
}

fn block(ram: &mut Ram, sprite: u8, (x, y): Point, (width, height): Size, flip: Flip) -> u32 {
    // Whatever hangs over the edge of the sheet is left out, on the side where the flip puts it.
    let source = (i32::from(sprite % 16) * 8, i32::from(sprite / 16) * 8);
    let size = (width.min(SIDE - source.0), height.min(SIDE - source.1));
    let corner = (if flip.x { x + width - size.0 } else { x }, if flip.y { y + height - size.1 } else { y });
    let area = Area::sized(corner, size);
    let visible = area.within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    let (sheet, screen) = (ram.sheet_start(), ram.screen_start());
    if sheet == screen {
        // Copying within the screen must go row by row, or the tiles would read each other's results.
        return stretch(ram, Area::sized(source, size), area, flip);
    }
    // Flipped tiles are counted from the far edge, so that a part tile comes first on the screen.
    let origin = (if flip.x { area.right - 8 } else { area.left }, if flip.y { area.bottom - 8 } else { area.top });
    with_shader!(ram, |shader| {
        for y in tile_starts(origin.1, visible.top, visible.bottom) {
            for x in tile_starts(origin.0, visible.left, visible.right) {
                let sprite = sprite + ((y - origin.1).abs() * 2 + (x - origin.0).abs() / 8) as u8;
                let tile = flipped(read_tile(page(ram, sheet), sprite), flip);
                draw_tile(page_mut(ram, screen), shader, &tile, (x, y), visible);
            }
        }
    });
    2 * visible.pixels()
}

/// Where the tiles that touch `low..high` start, on a grid that has a tile at `origin`.
#[inline(always)]
fn tile_starts(origin: i32, low: i32, high: i32) -> impl Iterator<Item = i32> {
    let first = low - ((low - origin) & 7);
    (0..(high - first + 7) >> 3).map(move |index| first + 8 * index)
}

#[inline(always)]
pub(super) fn read_tile(sheet: &Page, sprite: u8) -> Tile {
    let (column, top) = (usize::from(sprite % 16), usize::from(sprite / 16) * 8);
    from_fn(|row| u32::from_le_bytes(sheet[top + row].as_chunks().0[column]))
}

#[inline(always)]
fn flipped(mut tile: Tile, flip: Flip) -> Tile {
    const LOW_NIBBLES: u32 = 0x0f0f_0f0f;
    if flip.x {
        for row in &mut tile {
            *row = ((*row & LOW_NIBBLES) << 4 | *row >> 4 & LOW_NIBBLES).swap_bytes();
        }
    }
    if flip.y {
        tile.reverse();
    }
    tile
}

/// Draws the part of a tile that is within `limits`, an area on the screen that the tile touches.
#[inline(always)]
pub(super) fn draw_tile(screen: &mut Page, shader: &impl Shader, tile: &Tile, (x, y): Point, limits: Area) {
    let strip = Strip::new(x, limits);
    let draw_row = |row: &mut Row, texels: u32, y: i32| {
        let (colours, mask) = shader.shade(texels, x, y as usize);
        Paint { colours: strip.place(colours), mask: strip.place(mask & strip.visible) }.apply(strip.word(row), !0);
    };
    if y >= limits.top && y + 8 <= limits.bottom {
        let rows = &mut screen[y as usize..][..8];
        for index in 0..8 {
            draw_row(&mut rows[index], tile[index], y + index as i32);
        }
    } else {
        for row in y.max(limits.top)..(y + 8).min(limits.bottom) {
            draw_row(&mut screen[on_screen(row)], tile[(row - y) as usize % 8], row);
        }
    }
}

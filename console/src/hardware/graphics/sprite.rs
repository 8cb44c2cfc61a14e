//! Sprites at their own size.

use std::array::from_fn;

use super::area::{Area, SIDE, to_screen};
use super::brush::Paint;
use super::canvas::{Page, Row, Strip, on_screen, out_of_line, page, screen};
use super::shader::{Keyed, Shader, has_effects, with_shader};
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

#[inline(never)]
fn single(ram: &mut Ram, sprite: u8, corner: Point, flip: Flip) -> u32 {
    let (area, clip) = (Area::sized(corner, (8, 8)), Area::clip(ram));
    if area.within(clip) == area && flip == Flip::default() && Keyed::is_default(ram) && !has_effects(ram) {
        let tile = read_tile(page(ram, ram.sheet_start()), sprite);
        draw_tile(screen(ram), &Keyed::DEFAULT, &tile, corner, area);
        return 2 * area.pixels();
    }
    let visible = area.within(clip);
    if visible.is_empty() {
        return 0;
    }
    out_of_line(ram, move |ram| {
        let tile = flipped(read_tile(page(ram, ram.sheet_start()), sprite), flip);
        with_shader!(ram, |shader| draw_tile(screen(ram), shader, &tile, corner, visible));
        2 * visible.pixels()
    })
}

fn block(ram: &mut Ram, sprite: u8, (x, y): Point, (width, height): Size, flip: Flip) -> u32 {
    // Whatever hangs over the edge of the sheet is left out, on the side where the flip puts it.
    let source = (i32::from(sprite % 16) * 8, i32::from(sprite / 16) * 8);
    let size = (width.min(SIDE - source.0), height.min(SIDE - source.1));
    let corner = (if flip.x { x + width - size.0 } else { x }, if flip.y { y + height - size.1 } else { y });
    stretch(ram, Area::sized(source, size), Area::sized(corner, size), flip)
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
fn draw_tile(screen: &mut Page, shader: &impl Shader, tile: &Tile, (x, y): Point, limits: Area) {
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

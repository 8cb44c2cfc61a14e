//! Sprites at their own size.

use std::array::from_fn;

use super::area::{Area, SIDE, to_screen};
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
type Tile = [[u8; 4]; 8];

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
        let tile = tile_rows(page(ram, ram.sheet_start()), sprite).map(|row| *row);
        draw_tile(screen(ram), &Keyed::DEFAULT, &tile, corner, area);
        return 2 * area.pixels();
    }
    let visible = area.within(clip);
    if visible.is_empty() {
        return 0;
    }
    out_of_line(ram, move |ram| {
        with_shader!(ram, |shader| {
            let mut tile = Tile::default();
            read_tile(&mut tile, page(ram, ram.sheet_start()), sprite, shader);
            if flip != Flip::default() {
                mirror(&mut tile, flip);
            }
            draw_tile(screen(ram), shader, &tile, corner, visible);
        });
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

#[inline(never)]
fn read_tile(tile: &mut Tile, sheet: &Page, sprite: u8, shader: &impl Shader) {
    for (to, from) in tile.iter_mut().zip(tile_rows(sheet, sprite)) {
        recolour_into(to, from, shader);
    }
}

#[inline(never)]
fn mirror(tile: &mut Tile, flip: Flip) {
    if flip.x {
        for row in tile.iter_mut() {
            row.reverse();
        }
        for pair in tile.as_flattened_mut().iter_mut() {
            *pair = pair.rotate_left(4);
        }
    }
    if flip.y {
        tile.reverse();
    }
}

/// Draws the part of a tile that is within `visible`, an area on the screen that the tile covers.
#[inline(always)]
fn draw_tile(screen: &mut Page, shader: &impl Shader, tile: &Tile, (x, y): Point, visible: Area) {
    let strip = Strip::new(x, visible);
    let draw_row = |row: &mut Row, texels: [u8; 4], y: i32| {
        let (texels, coverage) = (strip.place(u32::from_le_bytes(texels)), strip.place(strip.visible));
        shader.shade(texels, coverage, strip.left(), y as usize).apply(strip.word(row), !0);
    };
    if visible.height() == 8 {
        let rows = &mut screen[y as usize..][..8];
        for index in 0..8 {
            draw_row(&mut rows[index], tile[index], y + index as i32);
        }
    } else {
        for row in visible.top..visible.bottom {
            draw_row(&mut screen[on_screen(row)], tile[(row - y) as usize % 8], row);
        }
    }
}

#[inline(always)]
pub(super) fn tile_rows(sheet: &Page, sprite: u8) -> [&[u8; 4]; 8] {
    let (column, top) = (usize::from(sprite % 16), usize::from(sprite / 16) * 8);
    from_fn(|row| &sheet[top + row].as_chunks().0[column])
}

#[inline(always)]
pub(super) fn recolour_into(to: &mut [u8; 4], from: &[u8; 4], shader: &impl Shader) {
    for index in 0..4 {
        to[index] = shader.recolour(from[index]);
    }
}

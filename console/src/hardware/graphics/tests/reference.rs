//! Every drawing routine, one pixel at a time and with no thought for speed.

use crate::hardware::address::*;
use crate::hardware::fix::Fix;
use crate::hardware::graphics::{Flip, Point, Size, Texture};
use crate::hardware::ram::Ram;

/// Every pixel of the screen, in a cart's coordinates.
fn visible_points(ram: &Ram) -> impl Iterator<Item = Point> + use<> {
    let (left, top) = (i32::from(ram.word(CAMERA_X)), i32::from(ram.word(CAMERA_Y)));
    (0..128 * 128).map(move |index| (left + index % 128, top + index / 128))
}

/// Writes the first colour, or where the pattern has a set bit the second, if there is one.
fn write(ram: &mut Ram, (x, y): Point, first: u8, second: Option<u8>, clipped: bool) {
    let (x, y) = (x - i32::from(ram.word(CAMERA_X)), y - i32::from(ram.word(CAMERA_Y)));
    let [left, top, right, bottom] = [0, 1, 2, 3].map(|edge| i32::from(ram[CLIP + edge]));
    let in_clip = (left..right).contains(&x) && (top..bottom).contains(&y);
    if !(0..128).contains(&x) || !(0..128).contains(&y) || clipped && !in_clip {
        return;
    }
    let colour = match second.filter(|_| ram.word(FILL_PATTERN) >> (15 - x % 4 - 4 * (y % 4)) & 1 != 0) {
        Some(_) if ram[FILL_MODE] & 1 != 0 => return,
        Some(second) => second,
        None => first,
    };
    let (address, shift) = (ram.screen_start() + (64 * y + x / 2) as usize, x % 2 * 4);
    let (writable, readable) = (ram[BITPLANES] & 15, ram[BITPLANES] >> 4);
    ram[address] = ram[address] & !(writable << shift) | (colour & writable & readable) << shift;
}

fn mapped(ram: &Ram, colour: u8) -> u8 {
    ram[DRAW_PALETTE + usize::from(colour % 16)] % 16
}

fn write_pen(ram: &mut Ram, point: Point, clipped: bool) {
    let mut pair = mapped(ram, ram[PEN]) | mapped(ram, ram[PEN] / 16) << 4;
    if ram[FILL_MODE] & 4 != 0 {
        pair = ram[SECONDARY_PALETTE + usize::from(pair % 16)];
    }
    write(ram, point, pair % 16, Some(pair / 16), clipped);
}

fn write_texel(ram: &mut Ram, point: Point, (x, y): Point) {
    let on_sheet = (0..128).contains(&x) && (0..128).contains(&y);
    let texel = if on_sheet { ram[ram.sheet_start() + (64 * y + x / 2) as usize] >> (x % 2 * 4) & 15 } else { 0 };
    if ram[DRAW_PALETTE + usize::from(texel)] >= 16 {
        return;
    }
    let colour = mapped(ram, texel);
    let pair = ram[SECONDARY_PALETTE + usize::from(colour)];
    let (first, second) = if ram[FILL_MODE] & 2 != 0 { (pair % 16, Some(pair / 16)) } else { (colour, None) };
    write(ram, point, first, second, true);
}

fn take_colour(ram: &mut Ram, colour: Option<Fix>) -> bool {
    let Some(colour) = colour else { return false };
    let whole = colour.to_int();
    ram[PEN] = whole as u8;
    if ram[COLOUR_MODE] & 1 != 0 && whole & 0x1000 != 0 {
        ram.set_word(FILL_PATTERN, colour.raw() as i16);
        ram[FILL_MODE] = (whole >> 8) as u8 & 7;
    }
    ram[COLOUR_MODE] & 2 != 0 && whole & 0x1800 == 0x1800
}

pub fn fill(ram: &mut Ram, colour: Option<Fix>, inside: impl Fn(Point) -> bool) {
    let inverted = take_colour(ram, colour);
    for point in visible_points(ram).filter(|&point| inside(point) != inverted) {
        write_pen(ram, point, !inverted);
    }
}

pub fn plot(ram: &mut Ram, colour: Option<Fix>, inside: impl Fn(Point) -> bool) {
    take_colour(ram, colour);
    for point in visible_points(ram).filter(|&point| inside(point)) {
        write_pen(ram, point, true);
    }
}

pub fn border(inside: impl Fn(Point) -> bool) -> impl Fn(Point) -> bool {
    move |(x, y)| inside((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(&inside)
}

pub fn rectangle((x0, y0): Point, (x1, y1): Point) -> impl Fn(Point) -> bool {
    move |(x, y)| (x0.min(x1)..=x0.max(x1)).contains(&x) && (y0.min(y1)..=y0.max(y1)).contains(&y)
}

/// For each row of a quarter ellipse, counted from the centre, the least and greatest column of its arc.
fn arc(across: i32, down: i32) -> Vec<(i32, i32)> {
    let nearest = |p: i32, q: i32, t: i32| {
        let [p, q, t] = [p, q, t].map(|value| value as u64);
        if q == 0 { p as i32 } else { (4 * p * p * (q * q - t * t) / (q * q)).isqrt().div_ceil(2) as i32 }
    };
    let mut rows: Vec<_> = (0..=down).map(|v| nearest(across, down, v)).map(|u| (u, u)).collect();
    for u in 0..=across {
        let row = &mut rows[nearest(down, across, u) as usize];
        *row = (row.0.min(u), row.1.max(u));
    }
    rows
}

pub fn oval((x0, y0): Point, (x1, y1): Point, filled: bool) -> impl Fn(Point) -> bool {
    let (left, top, right, bottom) = (x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1));
    let (across, down) = ((right - left) / 2, (bottom - top) / 2);
    let rows = arc(across, down);
    move |(x, y)| {
        let (u, v) = (across - (x - left).min(right - x), down - (y - top).min(bottom - y));
        rows.get(v as usize).is_some_and(|&(least, greatest)| u <= greatest && (filled || u >= least))
    }
}

pub fn circle(ram: &Ram, (x, y): Point, radius: Fix, filled: bool) -> impl Fn(Point) -> bool + use<> {
    let (whole, even) = (radius.to_int(), i32::from(ram[FEATURES] & 2 != 0 && radius.fraction() >= 0x8000));
    let inside = oval((x - whole, y - whole), (x + whole + even, y + whole + even), filled);
    move |point| whole >= 0 && inside(point)
}

pub fn rounded((left, top): Point, (width, height): Size, radius: i32) -> impl Fn(Point) -> bool {
    let radius = radius.min(width.min(height) / 2).max(0);
    let rows = arc(radius + 1, radius + 1);
    move |(x, y)| {
        let (column, row) = ((x - left).min(left + width - 1 - x), (y - top).min(top + height - 1 - y));
        let is_corner = radius > 0 && (0..=radius).contains(&row);
        let inset = if is_corner { radius + 1 - rows[(radius + 1 - row) as usize].1 } else { 0 };
        row >= 0 && column >= 0 && column >= inset.min((width - 1) / 2)
    }
}

/// In order from `from`.
fn line_points(from: Point, to: Point) -> Vec<Point> {
    if to.1 < from.1 {
        return line_points(to, from).into_iter().rev().collect();
    }
    let steps = i64::from((to.0 - from.0).abs().max(to.1 - from.1));
    let at = |from: i32, to: i32, index: i64| {
        from + ((32768 + index * (65536 * i64::from(to - from) / steps.max(1))) >> 16) as i32
    };
    (0..=steps).map(|index| (at(from.0, to.0, index), at(from.1, to.1, index))).collect()
}

pub fn line(ram: &mut Ram, from: Point, to: Point, colour: Option<Fix>) {
    take_colour(ram, colour);
    for point in line_points(from, to) {
        write_pen(ram, point, true);
    }
    ram.set_word(LINE_END_X, to.0 as i16);
    ram.set_word(LINE_END_Y, to.1 as i16);
}

pub fn spr(ram: &mut Ram, sprite: i32, corner: Point, size: (Fix, Fix), flip: Flip) {
    let (width, height) = (size.0.raw() >> 13, size.1.raw() >> 13);
    for point in visible_points(ram) {
        let (i, j) = (point.0 - corner.0, point.1 - corner.1);
        let x = sprite % 16 * 8 + if flip.x { width - 1 - i } else { i };
        let y = sprite / 16 * 8 + if flip.y { height - 1 - j } else { j };
        if (0..256).contains(&sprite) && (0..width).contains(&i) && (0..height).contains(&j) && x < 128 && y < 128 {
            write_texel(ram, point, (x, y));
        }
    }
}

pub fn sspr(ram: &mut Ram, source: Point, source_size: Size, corner: Point, size: Size, flip: Flip) {
    let axis = |at: i32, source: i32, source_length: i32, start: i32, length: i32, flipped: bool| {
        let (start, length, flipped) =
            if length < 0 { (start + length, -length, !flipped) } else { (start, length, flipped) };
        ((1..=128).contains(&source_length) && (start..start + length).contains(&at)).then(|| {
            let step = 65536 * source_length / length;
            let index = (step / 2 + (at - start) * step) >> 16;
            source + if flipped { source_length - 1 - index } else { index }
        })
    };
    for point in visible_points(ram) {
        let x = axis(point.0, source.0, source_size.0, corner.0, size.0, flip.x);
        let y = axis(point.1, source.1, source_size.1, corner.1, size.1, flip.y);
        if let Some(texel) = x.zip(y) {
            write_texel(ram, point, texel);
        }
    }
}

/// Writes the map's pixel at (x, y), which count eight to a cell.
fn write_map_pixel(ram: &mut Ram, point: Point, (x, y): Point, layers: u8) {
    let sprite = match ram.map_layout().cell(x >> 3, y >> 3) {
        Some(address) => ram[address],
        None if ram[FEATURES] & 0x10 != 0 => ram[MGET_OUT_OF_RANGE],
        None => return,
    };
    if (sprite != 0 || ram[FEATURES] & 8 != 0) && (layers == 0 || ram[SPRITE_FLAGS + usize::from(sprite)] & layers != 0)
    {
        write_texel(ram, point, (i32::from(sprite % 16) * 8 + (x & 7), i32::from(sprite / 16) * 8 + (y & 7)));
    }
}

pub fn map(ram: &mut Ram, cell: Point, corner: Point, size: (Option<i32>, Option<i32>), layers: u8) {
    let (width, height) = (size.0.unwrap_or(ram.map_layout().width), size.1.unwrap_or(ram.map_layout().height));
    for point in visible_points(ram) {
        let (i, j) = (point.0 - corner.0, point.1 - corner.1);
        if (0..8 * width).contains(&i) && (0..8 * height).contains(&j) {
            write_map_pixel(ram, point, (8 * cell.0 + i, 8 * cell.1 + j), layers);
        }
    }
}

pub fn tline(ram: &mut Ram, from: Point, to: Point, texture: &Texture) {
    for (index, point) in (0..).zip(line_points(from, to)) {
        let axis = |start: Fix, step: Fix, axis: usize| {
            let pixel = start.raw().wrapping_add(step.raw().wrapping_mul(index)) >> texture.precision;
            let cell =
                (pixel >> 3 & (i32::from(ram[TLINE_WRAP + axis]) - 1) & 255) + i32::from(ram[TLINE_OFFSET + axis]);
            8 * cell + (pixel & 7)
        };
        let position = (axis(texture.start.0, texture.step.0, 0), axis(texture.start.1, texture.step.1, 1));
        write_map_pixel(ram, point, position, texture.layers);
    }
}

//! Reading and writing single pixels, map cells and sprite flags.

use super::Point;
use super::area::{Area, to_screen};
use super::canvas::{nibble, on_screen, page, page_mut, store};
use crate::hardware::address::*;
use crate::hardware::ram::Ram;

/// The stored value of a screen pixel. The camera applies; the clip rectangle does not.
#[inline]
pub fn pget(ram: &Ram, point: Point) -> u8 {
    pixel(ram, ram.screen_start(), to_screen(ram, point)).unwrap_or_else(|| out_of_range(ram, PGET_OUT_OF_RANGE))
}

#[inline]
pub fn sget(ram: &Ram, point: Point) -> u8 {
    pixel(ram, ram.sheet_start(), point).unwrap_or_else(|| out_of_range(ram, SGET_OUT_OF_RANGE))
}

/// Stores a colour, or else the pen, in the sheet, untouched by any draw state.
#[inline]
pub fn sset(ram: &mut Ram, (x, y): Point, colour: Option<i32>) {
    if Area::SCREEN.contains((x, y)) {
        let (colour, start) = (colour.map_or(ram[PEN], |colour| colour as u8) & 15, ram.sheet_start());
        store(&mut page_mut(ram, start)[on_screen(y)], x, colour);
    }
}

#[inline]
pub fn mget(ram: &Ram, (x, y): Point) -> u8 {
    ram.map_layout().cell(x, y).map_or_else(|| out_of_range(ram, MGET_OUT_OF_RANGE), |address| ram[address])
}

#[inline]
pub fn mset(ram: &mut Ram, (x, y): Point, tile: u8) {
    if let Some(address) = ram.map_layout().cell(x, y) {
        ram[address] = tile;
    }
}

/// All eight flags of a sprite; none if there is no such sprite.
#[inline]
pub fn fget(ram: &Ram, sprite: i32) -> u8 {
    u8::try_from(sprite).map_or(0, |sprite| ram[SPRITE_FLAGS + usize::from(sprite)])
}

/// Replaces all eight flags of a sprite.
#[inline]
pub fn fset(ram: &mut Ram, sprite: i32, flags: u8) {
    if let Ok(sprite) = u8::try_from(sprite) {
        ram[SPRITE_FLAGS + usize::from(sprite)] = flags;
    }
}

#[inline(always)]
fn pixel(ram: &Ram, page_start: usize, (x, y): Point) -> Option<u8> {
    Area::SCREEN.contains((x, y)).then(|| nibble(&page(ram, page_start)[on_screen(y)], x))
}

#[inline]
fn out_of_range(ram: &Ram, register: usize) -> u8 {
    if ram.has_feature(feature::CUSTOM_OUT_OF_RANGE) { ram[register] } else { 0 }
}

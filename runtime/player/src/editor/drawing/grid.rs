//! The sprite sheet and the map as grids of cells.

use kart8_console::cart::sheet;
use kart8_console::hardware::address::{MAP, SHARED_MAP};

use crate::editor::document::Data;
use crate::editor::widget::Rect;
use crate::input::Point;

/// The side of a sprite in pixels.
pub const TILE: i32 = 8;
/// The sheet in sprites.
pub const SPRITES: Rect = Rect::new(0, 0, 16, 16);
/// The part of the map that has memory of its own.
pub const UPPER_MAP: Rect = Rect::new(0, 0, 128, 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Its cells are colours.
    Sheet,
    /// Its cells are sprites.
    Map,
}

impl Grid {
    pub const fn bounds(self) -> Rect {
        match self {
            Self::Sheet => SPRITES.scaled(TILE),
            Self::Map => Rect { height: 2 * UPPER_MAP.height, ..UPPER_MAP },
        }
    }

    /// The half that the other grid does not share.
    pub const fn upper_half(self) -> Rect {
        Rect { height: self.bounds().height / 2, ..self.bounds() }
    }

    /// 0 outside the grid.
    pub fn get(self, data: &Data, cell: Point) -> u8 {
        match self {
            _ if !self.bounds().contains(cell) => 0,
            Self::Sheet => sheet::pixel(data, cell.x as usize, cell.y as usize),
            Self::Map => data[map_address(cell)],
        }
    }

    /// Does nothing outside the grid.
    pub fn set(self, data: &mut Data, cell: Point, value: u8) {
        match self {
            _ if !self.bounds().contains(cell) => {}
            Self::Sheet => sheet::set_pixel(data, cell.x as usize, cell.y as usize, value),
            Self::Map => data[map_address(cell)] = value,
        }
    }

    pub fn clear(self, data: &mut Data, rect: Rect) {
        for cell in rect.points() {
            self.set(data, cell, 0);
        }
    }
}

fn map_address(cell: Point) -> usize {
    let (start, row) = if UPPER_MAP.contains(cell) { (MAP, cell.y) } else { (SHARED_MAP, cell.y - UPPER_MAP.height) };
    start + (row * UPPER_MAP.width + cell.x) as usize
}

/// `place` is in [`SPRITES`].
pub fn sprite_at(place: Point) -> u8 {
    (place.y * SPRITES.width + place.x) as u8
}

pub fn place_of(sprite: u8) -> Point {
    Point { x: i32::from(sprite) % SPRITES.width, y: i32::from(sprite) / SPRITES.width }
}

/// The sprites that a part of the sheet touches.
pub fn sprites_under(pixels: Rect) -> Rect {
    let first = Point { x: pixels.x / TILE, y: pixels.y / TILE };
    Rect::spanning(first, Point { x: (pixels.right() - 1) / TILE, y: (pixels.bottom() - 1) / TILE })
}

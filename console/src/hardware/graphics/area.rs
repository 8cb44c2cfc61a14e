//! Rectangles of screen pixels, and the camera and clip registers that place and limit them.

use super::{Point, Size};
use crate::hardware::address::{CAMERA_X, CAMERA_Y, CLIP};
use crate::hardware::ram::Ram;

/// The width and height of the screen, and of the sprite sheet.
pub const SIDE: i32 = 128;

/// `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const SCREEN: Self = Self { left: 0, top: 0, right: SIDE, bottom: SIDE };

    #[inline(always)]
    pub fn sized((left, top): Point, (width, height): Size) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The area that holds both corners, which may come in any order.
    #[inline(always)]
    pub fn spanning((x0, y0): Point, (x1, y1): Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1) + 1, bottom: y0.max(y1) + 1 }
    }

    /// The part of the screen that may be drawn on.
    #[inline(always)]
    pub fn clip(ram: &Ram) -> Self {
        Self::clip_register(ram).within(Self::SCREEN)
    }

    /// The clip rectangle as RAM has it; a poke can make it reach beyond the screen.
    #[inline(always)]
    pub fn clip_register(ram: &Ram) -> Self {
        let edge = |index: usize| i32::from(ram[CLIP + index]);
        Self { left: edge(0), top: edge(1), right: edge(2), bottom: edge(3) }
    }

    /// What the two have in common; it may be empty.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn contains(self, (x, y): Point) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The number of pixels in an area that lies on the screen and is not empty.
    #[inline(always)]
    pub fn pixels(self) -> u32 {
        (self.width() * self.height()) as u32
    }
}

/// Cuts a pair of arguments to the range of a cart's numbers, so that no later sum can overflow.
#[inline(always)]
pub fn narrow((x, y): (i32, i32)) -> (i32, i32) {
    (i32::from(x as i16), i32::from(y as i16))
}

#[inline(always)]
pub fn camera(ram: &Ram) -> Point {
    (ram.word(CAMERA_X).into(), ram.word(CAMERA_Y).into())
}

/// Where a cart's point falls on the screen.
#[inline(always)]
pub fn to_screen(ram: &Ram, point: Point) -> Point {
    let ((x, y), (camera_x, camera_y)) = (narrow(point), camera(ram));
    (x - camera_x, y - camera_y)
}

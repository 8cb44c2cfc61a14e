//! A rectangle of pixels or cells.

use crate::input::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest that holds both points.
    pub fn spanning(one: Point, other: Point) -> Self {
        Self::new(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1)
    }

    pub const fn corner(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub const fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    /// The first x beyond it.
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first y below it.
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub const fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width, self.height)
    }

    pub const fn scaled(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.width * factor, self.height * factor)
    }

    /// The part that lies in `other` too, which may be empty.
    pub fn within(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        Self::new(x, y, (self.right().min(other.right()) - x).max(0), (self.bottom().min(other.bottom()) - y).max(0))
    }

    /// Moved as little as is needed to lie in `other`.
    pub fn kept_in(self, other: Self) -> Self {
        let x = self.x.min(other.right() - self.width).max(other.x);
        let y = self.y.min(other.bottom() - self.height).max(other.y);
        Self { x, y, ..self }
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Self::new(point.x, point.y, 1, 1).kept_in(self).corner()
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point { x, y }))
    }
}

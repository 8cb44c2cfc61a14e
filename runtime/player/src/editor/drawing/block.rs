//! A rectangle of cells that has been lifted off its grid: a brush, a copy, or a selection on the move.

use super::grid::Grid;
use crate::editor::document::Data;
use crate::editor::widget::Rect;
use crate::input::Point;

/// It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    width: i32,
    height: i32,
    /// Row by row.
    cells: Vec<u8>,
}

/// What a block's cells of 0 do to those beneath.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    Erase,
    Skip,
}

impl Block {
    pub fn from_fn(width: i32, height: i32, cell: impl FnMut(Point) -> u8) -> Self {
        let rect = Rect::new(0, 0, width.max(1), height.max(1));
        Self { width: rect.width, height: rect.height, cells: rect.points().map(cell).collect() }
    }

    pub fn single(value: u8) -> Self {
        Self::from_fn(1, 1, |_| value)
    }

    pub fn copy(grid: Grid, data: &Data, rect: Rect) -> Self {
        Self::from_fn(rect.width, rect.height, |at| grid.get(data, Point { x: rect.x + at.x, y: rect.y + at.y }))
    }

    /// What it covers with its first cell at `corner`.
    pub fn rect_at(&self, corner: Point) -> Rect {
        Rect::new(corner.x, corner.y, self.width, self.height)
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The block repeats for ever in every direction.
    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.cells[(y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize]
    }

    pub fn paste(&self, grid: Grid, data: &mut Data, corner: Point, clip: Rect, blanks: Blanks) {
        for cell in self.rect_at(corner).within(clip).points() {
            let value = self.get(cell.x - corner.x, cell.y - corner.y);
            if value != 0 || blanks == Blanks::Erase {
                grid.set(data, cell, value);
            }
        }
    }

    pub fn flipped_horizontally(&self) -> Self {
        Self::from_fn(self.width, self.height, |at| self.get(-1 - at.x, at.y))
    }

    pub fn flipped_vertically(&self) -> Self {
        Self::from_fn(self.width, self.height, |at| self.get(at.x, -1 - at.y))
    }

    /// A quarter turn clockwise.
    pub fn rotated(&self) -> Self {
        Self::from_fn(self.height, self.width, |at| self.get(at.y, -1 - at.x))
    }

    /// What leaves at one edge comes back at the other.
    pub fn shifted(&self, by: Point) -> Self {
        Self::from_fn(self.width, self.height, |at| self.get(at.x - by.x, at.y - by.y))
    }
}

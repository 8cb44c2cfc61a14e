//! Where a grid lies on the canvas, and drawing it there.

use kart8_console::Overlay;

use super::grid::{Grid, TILE, place_of};
use crate::editor::document::Data;
use crate::editor::widget::{Paint, Rect};
use crate::input::Point;

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The part of the canvas that shows the grid.
    pub window: Rect,
    /// Where on the canvas cell 0, 0 begins, which may be far outside it.
    pub origin: Point,
    /// The side of a cell in pixels of the canvas.
    pub scale: i32,
}

impl Projection {
    /// Shows `cells` in the middle of `window`, as large as they fit.
    pub fn fitting(cells: Rect, window: Rect) -> Self {
        let scale = (window.width / cells.width).min(window.height / cells.height).max(1);
        let x = window.x + (window.width - cells.width * scale).max(0) / 2 - cells.x * scale;
        let y = window.y + (window.height - cells.height * scale).max(0) / 2 - cells.y * scale;
        Self { window, origin: Point { x, y }, scale }
    }

    pub fn cell_at(self, point: Point) -> Point {
        let along = |position: i32, origin: i32| position.saturating_sub(origin).div_euclid(self.scale);
        Point { x: along(point.x, self.origin.x), y: along(point.y, self.origin.y) }
    }

    /// It may reach outside the window.
    pub fn rect_of(self, cells: Rect) -> Rect {
        cells.scaled(self.scale).moved(self.origin.x, self.origin.y)
    }

    /// The cells of which any part lies in the window.
    pub fn visible(self) -> Rect {
        let last = Point { x: self.window.right() - 1, y: self.window.bottom() - 1 };
        Rect::spanning(self.cell_at(self.window.corner()), self.cell_at(last))
    }

    /// Draws the pixels of the sheet that lie in `cells`, but for those of colour 0.
    pub fn draw_sheet(self, canvas: &mut Overlay, data: &Data, cells: Rect) {
        self.draw(canvas, cells.within(Grid::Sheet.bounds()), |x, y| {
            Grid::Sheet.get(data, Point { x: x / self.scale, y: y / self.scale })
        });
    }

    /// Draws the map as `map()` would, where sprite 0 is empty.
    pub fn draw_map(self, canvas: &mut Overlay, data: &Data) {
        let texel = |position: i32| (2 * (position % self.scale) + 1) * TILE / (2 * self.scale);
        self.draw(canvas, Grid::Map.bounds(), |x, y| {
            let sprite = Grid::Map.get(data, Point { x: x / self.scale, y: y / self.scale });
            let place = place_of(sprite);
            let pixel = Point { x: place.x * TILE + texel(x), y: place.y * TILE + texel(y) };
            if sprite == 0 { 0 } else { Grid::Sheet.get(data, pixel) }
        });
    }

    /// Draws a line before each column and row of `cells` whose number is a multiple of `spacing`.
    pub fn draw_lines(self, canvas: &mut Overlay, cells: Rect, spacing: i32, colour: u8) {
        let whole = self.rect_of(cells);
        for column in (cells.x + 1..cells.right()).filter(|column| column % spacing == 0) {
            canvas.fill(Rect { x: self.origin.x + column * self.scale, width: 1, ..whole }.within(self.window), colour);
        }
        for row in (cells.y + 1..cells.bottom()).filter(|row| row % spacing == 0) {
            canvas.fill(Rect { y: self.origin.y + row * self.scale, height: 1, ..whole }.within(self.window), colour);
        }
    }

    /// `colour_at` is given pixels from the origin.
    fn draw(self, canvas: &mut Overlay, cells: Rect, colour_at: impl Fn(i32, i32) -> u8) {
        let stride = canvas.width();
        let shown = self.rect_of(cells).within(self.window).within(Rect::new(0, 0, stride, canvas.height()));
        let pixels = canvas.pixels_mut();
        for y in shown.y..shown.bottom() {
            for x in shown.x..shown.right() {
                let colour = colour_at(x - self.origin.x, y - self.origin.y);
                if colour != 0 {
                    pixels[(y * stride + x) as usize] = colour;
                }
            }
        }
    }
}

//! The sprite sheet as a thing to choose sprites from.

use kart8_console::Overlay;

use super::grid::{Grid, SPRITES, TILE};
use super::projection::Projection;
use crate::editor::document::Data;
use crate::editor::widget::{Paint, Rect, theme};
use crate::input::{Key, KeyPress, Point};

/// Shows the sheet at its true size, from a row of sprites down.
#[derive(Clone, Copy)]
pub struct Navigator {
    pub window: Rect,
    pub first_row: i32,
}

impl Navigator {
    /// The place in [`SPRITES`] that is nearest to `point`.
    pub fn place_at(self, point: Point) -> Point {
        let pixel = self.projection().cell_at(self.window.nearest(point));
        Point { x: pixel.x / TILE, y: pixel.y / TILE }
    }

    pub fn draw(self, canvas: &mut Overlay, data: &Data) {
        canvas.well(self.window);
        self.projection().draw_sheet(canvas, data, Grid::Sheet.bounds());
    }

    /// Draws a frame around some pixels of the sheet.
    pub fn mark(self, canvas: &mut Overlay, pixels: Rect, colour: u8) {
        let rect = self.projection().rect_of(pixels);
        if !rect.within(self.window).is_empty() {
            canvas.border_within(rect.grown(2), self.window, theme::WELL);
            canvas.border_within(rect.grown(1), self.window.grown(1), colour);
        }
    }

    fn projection(self) -> Projection {
        let origin = Point { x: self.window.x, y: self.window.y - self.first_row * TILE };
        Projection { window: self.window, origin, scale: 1 }
    }
}

/// How many blocks forward a key goes through the sheet.
pub fn steps_of(press: KeyPress) -> Option<i32> {
    match press.key {
        Key::Q | Key::A | Key::Minus => Some(-1),
        Key::W | Key::Z | Key::Equal => Some(1),
        _ => None,
    }
}

/// The block of sprites beside `block`, reading the sheet like a page that goes round.
pub fn next_block(block: Rect, direction: i32) -> Rect {
    let beside = block.moved(direction * block.width, 0);
    if beside.within(SPRITES) == beside {
        return beside;
    }
    let x = if direction > 0 { 0 } else { SPRITES.width - block.width };
    let y = (block.y + direction * block.height).rem_euclid(SPRITES.height);
    Rect { x, y, ..block }.kept_in(SPRITES)
}

/// How sprites are numbered on the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    Decimal,
    Hex,
}

impl Numbering {
    pub fn toggle(&mut self) {
        *self = if *self == Self::Hex { Self::Decimal } else { Self::Hex };
    }

    pub fn show(self, sprite: u8) -> String {
        match self {
            Self::Decimal => sprite.to_string(),
            Self::Hex => format!("0x{sprite:02x}"),
        }
    }
}

//! A box of rows in the middle of the picture, in the manner of the console's own menu.

use kart8_console::{Button, Overlay};

use super::keyboard::Keyboard;
use crate::input::Point;
use crate::text::{SIDE, colour, fitting};

pub const NARROW: i32 = 88;
pub const WIDE: i32 = 122;
pub const PADDING: i32 = 5;
const ROW_HEIGHT: i32 = 8;
/// Of the marker before the selected row, and of each arrow.
const MARK_WIDTH: i32 = 6;
const LEFT_ARROW: u8 = 0x16;
const RIGHT_ARROW: u8 = 0x17;

pub struct Panel<C> {
    pub width: i32,
    /// Lines of P8SCII above the rows.
    pub heading: Vec<Vec<u8>>,
    /// There is at least one.
    pub rows: Vec<Row<C>>,
    pub selected: usize,
    /// Below the rows.
    pub keyboard: Option<Keyboard>,
}

pub struct Row<C> {
    pub choice: C,
    /// In P8SCII, as is the value.
    pub label: Vec<u8>,
    pub value: Vec<u8>,
    pub arrows: Arrows,
}

/// When the row shows that left and right act on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrows {
    Never,
    /// A cart's item may have a use for them.
    ForThePointer,
    Always,
}

impl<C: Copy> Panel<C> {
    pub fn choice(&self) -> C {
        self.rows[self.selected].choice
    }

    pub fn row_at(&self, point: Point) -> Option<usize> {
        let row = usize::try_from((point.y - self.row_top(0) + 1).div_euclid(ROW_HEIGHT)).ok()?;
        (row < self.rows.len() && (self.left()..self.left() + self.width).contains(&point.x)).then_some(row)
    }

    /// The button that a click on a row stands for.
    pub fn button_at(&self, row: usize, point: Point) -> Button {
        match point.x - self.arrows_left() {
            _ if self.rows[row].arrows == Arrows::Never => Button::X,
            ..-1 => Button::X,
            -1..4 => Button::Left,
            _ => Button::Right,
        }
    }

    pub fn keyboard_top(&self) -> i32 {
        self.row_top(self.rows.len())
    }

    pub fn draw(&self, canvas: &mut Overlay, pointer: Option<Point>) {
        let (left, top) = (self.left(), self.top());
        canvas.fill_rect(left - 1, top - 1, self.width + 2, self.height() + 2, colour::BLACK);
        canvas.outline(left, top, self.width, self.height(), colour::WHITE);
        for (line, text) in (0..).zip(&self.heading) {
            canvas.text(left + PADDING, top + PADDING - 1 + line * ROW_HEIGHT, text, colour::YELLOW);
        }
        for index in 0..self.rows.len() {
            self.draw_row(canvas, index, pointer);
        }
    }

    fn draw_row(&self, canvas: &mut Overlay, index: usize, pointer: Option<Point>) {
        let (row, y, is_selected) = (&self.rows[index], self.row_top(index), index == self.selected);
        let (left, ink) = (self.left() + PADDING, if is_selected { colour::WHITE } else { colour::GREY });
        if is_selected {
            canvas.text(left, y, &[RIGHT_ARROW], ink);
        }
        let label_end = canvas.text(left + MARK_WIDTH + i32::from(is_selected), y, &row.label, ink);

        let right = if row.arrows == Arrows::Never { self.left() + self.width - 3 } else { self.arrows_left() - 1 };
        let mut value = &row.value[..];
        // Of a list that is too long, only whole names are shown.
        while fitting(value, right - label_end - 4) < value.len() {
            value = &value[..value.iter().rposition(|&code| code == b' ').unwrap_or(value.len() - 1)];
        }
        let value_ink = if is_selected { colour::YELLOW } else { colour::LAVENDER };
        canvas.text(right - Overlay::text_width(value), y, value, value_ink);

        if row.arrows == Arrows::Always || row.arrows == Arrows::ForThePointer && is_selected && pointer.is_some() {
            let pointed = pointer.filter(|&point| self.row_at(point) == Some(index));
            for (place, button, arrow) in [(0, Button::Left, LEFT_ARROW), (MARK_WIDTH - 1, Button::Right, RIGHT_ARROW)]
            {
                let is_pointed_at = pointed.is_some_and(|point| self.button_at(index, point) == button);
                canvas.text(self.arrows_left() + place, y, &[arrow], if is_pointed_at { colour::YELLOW } else { ink });
            }
        }
    }

    fn height(&self) -> i32 {
        let keyboard = if self.keyboard.is_some() { Keyboard::HEIGHT } else { 0 };
        (self.heading.len() + self.rows.len()) as i32 * ROW_HEIGHT + keyboard + 2 * PADDING - 3
    }

    fn left(&self) -> i32 {
        (SIDE - self.width) / 2
    }

    fn top(&self) -> i32 {
        (SIDE - self.height()) / 2
    }

    fn row_top(&self, row: usize) -> i32 {
        self.top() + PADDING - 1 + (self.heading.len() + row) as i32 * ROW_HEIGHT
    }

    fn arrows_left(&self) -> i32 {
        self.left() + self.width - 2 * MARK_WIDTH + 1
    }
}

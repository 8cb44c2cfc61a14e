//! Where things lie on the library's canvas, which is the editors'.

use super::covers::THUMBNAIL_SIDE;
use super::listing::View;
use crate::editor::widget::{Rect, text_width};

pub const COLUMNS: usize = 4;
/// The rows that show whole. Part of the next shows below them.
pub const ROWS: usize = 2;

pub const GRID: Rect = Rect::new(0, 12, 274, 219);
pub const SCROLL_BAR: Rect = Rect::new(274, 15, 7, 213);
pub const PREVIEW: Rect = Rect::new(284, 15, 128, 128);
pub const DETAILS: Rect = Rect::new(284, 147, 128, 66);
pub const PLAY: Rect = Rect::new(284, 217, 62, 11);
pub const FAVOURITE: Rect = Rect::new(350, 217, 62, 11);
pub const SEARCH: Rect = Rect::new(284, 1, 104, 9);
pub const QUIT: Rect = Rect::new(391, 1, 21, 9);

/// The keys for searching without a keyboard, row by row. They take the place of the preview.
pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789 \x08";
pub const LETTER_COLUMNS: usize = 6;

/// A label and two lines of text, by its place among those in view.
pub fn tile(slot: usize) -> Rect {
    const WIDTH: i32 = THUMBNAIL_SIDE as i32;
    const HEIGHT: i32 = WIDTH + 15;
    let (column, row) = ((slot % COLUMNS) as i32, (slot / COLUMNS) as i32);
    Rect::new(4 + column * (WIDTH + 4), 15 + row * (HEIGHT + 4), WIDTH, HEIGHT)
}

pub fn tab(view: View) -> Rect {
    let width = |view: View| text_width(view.name()) + 10;
    let before: i32 = View::ALL.into_iter().take_while(|&other| other != view).map(|other| width(other) + 2).sum();
    Rect::new(4 + before, 1, width(view), 9)
}

/// The two keys of the last row share its width.
pub fn letter(index: usize) -> Rect {
    const PITCH: (i32, i32) = (21, 18);
    let (column, row) = ((index % LETTER_COLUMNS) as i32, (index / LETTER_COLUMNS) as i32);
    let width = if index + 2 >= LETTERS.len() { 3 * PITCH.0 } else { PITCH.0 };
    Rect::new(PREVIEW.x + 2 + column * width, PREVIEW.y + 2 + row * PITCH.1, width - 2, PITCH.1 - 2)
}

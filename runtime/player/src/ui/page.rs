//! What the panels that cover the picture have in common.

use kart8_console::Overlay;
use kart8_console::hardware::text::font::LINE_HEIGHT;

use crate::text::{MARGIN, SIDE, colour, glyphs};

pub const GAP: i32 = 4;
/// Of a bar with one line of text.
pub const BAR_HEIGHT: i32 = LINE_HEIGHT + 3;

pub fn bar_height(lines: usize) -> i32 {
    BAR_HEIGHT + (lines as i32 - 1) * LINE_HEIGHT
}

/// Darkens the picture, puts a heading on it and returns the y below that.
pub fn begin_page(canvas: &mut Overlay, heading: &str, bar: u8) -> i32 {
    canvas.dim();
    canvas.dim();
    canvas.fill_rect(0, 0, SIDE, BAR_HEIGHT, bar);
    canvas.text(MARGIN, MARGIN, &glyphs(heading), colour::WHITE);
    BAR_HEIGHT + GAP
}

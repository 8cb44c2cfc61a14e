//! Drawing with rectangles, words and icons.

use kart8_console::Overlay;
use kart8_console::hardware::text::font::GLYPH_ROWS;

use super::icon::Icon;
use super::rect::Rect;
use super::theme;
use crate::text::glyphs;

/// Without the gap after its last letter.
pub fn text_width(text: &str) -> i32 {
    (Overlay::text_width(&glyphs(text)) - 1).max(0)
}

pub trait Paint {
    fn fill(&mut self, rect: Rect, colour: u8);

    /// Fills all but the four corner pixels.
    fn rounded(&mut self, rect: Rect, colour: u8);

    /// Colours the outermost pixels of `rect`.
    fn border(&mut self, rect: Rect, colour: u8);

    /// The part of that [`border`](Self::border) that lies in `clip`.
    fn border_within(&mut self, rect: Rect, clip: Rect, colour: u8);

    /// A dark ground for a cart's data, with a border around it.
    fn well(&mut self, rect: Rect);

    /// The marching border of a selection, so far as it lies in `clip`.
    fn ants(&mut self, rect: Rect, clip: Rect, ticks: u32);

    /// Gives the x at which more text could follow.
    fn label(&mut self, x: i32, y: i32, text: &str, colour: u8) -> i32;

    /// Ends just before `right`.
    fn label_right(&mut self, right: i32, y: i32, text: &str, colour: u8);

    fn label_centred(&mut self, rect: Rect, text: &str, colour: u8);

    fn icon_centred(&mut self, rect: Rect, icon: Icon, colour: u8);
}

impl Paint for Overlay {
    fn fill(&mut self, rect: Rect, colour: u8) {
        self.fill_rect(rect.x, rect.y, rect.width, rect.height, colour);
    }

    fn rounded(&mut self, rect: Rect, colour: u8) {
        self.fill_rect(rect.x + 1, rect.y, rect.width - 2, rect.height, colour);
        self.fill_rect(rect.x, rect.y + 1, rect.width, rect.height - 2, colour);
    }

    fn border(&mut self, rect: Rect, colour: u8) {
        self.outline(rect.x, rect.y, rect.width, rect.height, colour);
    }

    fn border_within(&mut self, rect: Rect, clip: Rect, colour: u8) {
        for side in sides(rect) {
            self.fill(side.within(clip), colour);
        }
    }

    fn well(&mut self, rect: Rect) {
        self.border(rect.grown(1), theme::PANEL);
        self.fill(rect, theme::WELL);
    }

    fn ants(&mut self, rect: Rect, clip: Rect, ticks: u32) {
        let phase = (ticks / 8 % 4) as i32;
        for side in sides(rect) {
            for point in side.within(clip).points() {
                let is_lit = (point.x + point.y - phase).rem_euclid(4) < 2;
                self.set_pixel(point.x, point.y, if is_lit { theme::BRIGHT_TEXT } else { theme::WELL });
            }
        }
    }

    fn label(&mut self, x: i32, y: i32, text: &str, colour: u8) -> i32 {
        self.text(x, y, &glyphs(text), colour)
    }

    fn label_right(&mut self, right: i32, y: i32, text: &str, colour: u8) {
        self.label(right - text_width(text), y, text, colour);
    }

    fn label_centred(&mut self, rect: Rect, text: &str, colour: u8) {
        let x = rect.x + (rect.width - text_width(text)) / 2;
        self.label(x, rect.y + (rect.height - GLYPH_ROWS as i32) / 2, text, colour);
    }

    fn icon_centred(&mut self, rect: Rect, icon: Icon, colour: u8) {
        let left = rect.x + (rect.width - icon.width()) / 2;
        let top = rect.y + (rect.height - icon.height()) / 2;
        for point in icon.ink() {
            self.set_pixel(left + point.x, top + point.y, colour);
        }
    }
}

fn sides(rect: Rect) -> [Rect; 4] {
    let top = Rect { height: 1, ..rect };
    let left = Rect { width: 1, ..rect };
    [top, top.moved(0, rect.height - 1), left, left.moved(rect.width - 1, 0)]
}

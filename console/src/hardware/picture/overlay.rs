//! A canvas for the host's own menus and notices, which must leave a cart's RAM alone.

use super::{Picture, SIZE};
use crate::hardware::text::font;

/// For each colour index, a much darker one of a similar hue.
const DIMMED: [u8; 32] = [
    0, 17, 18, 19, 16, 16, 5, 5, 18, 20, 20, 19, 1, 1, 2, 21, 0, 0, 16, 17, 16, 16, 21, 5, 18, 20, 19, 19, 17, 18, 20,
    21,
];

/// A canvas of [`Picture`] colour indices (0 to 31), 128x128 unless it was given a size. Whatever falls outside it is
/// dropped.
#[derive(Clone, PartialEq, Eq)]
pub struct Overlay {
    width: u16,
    height: u16,
    pixels: Box<[u8]>,
}

impl Overlay {
    /// A canvas of one colour.
    pub fn blank(colour: u8) -> Self {
        Self::with_size(SIZE as u16, SIZE as u16, colour)
    }

    /// A canvas of one colour and any size, but at least one pixel.
    pub fn with_size(width: u16, height: u16, colour: u8) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: vec![colour; usize::from(width) * usize::from(height)].into() }
    }

    /// A canvas that starts as a copy of the picture.
    pub fn over(picture: &Picture) -> Self {
        Self { width: SIZE as u16, height: SIZE as u16, pixels: Box::new(picture.to_indices()) }
    }

    /// What has been drawn in the top left 128x128.
    pub fn to_picture(&self) -> Picture {
        let mut indices = [0; SIZE * SIZE];
        let width = usize::from(self.width);
        for (row, drawn) in indices.chunks_exact_mut(SIZE).zip(self.pixels.chunks_exact(width)) {
            let shared = width.min(SIZE);
            row[..shared].copy_from_slice(&drawn[..shared]);
        }
        Picture::from_indices(&indices)
    }

    /// In pixels.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// In pixels.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// Row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Row by row from the top, for drawing that goes pixel by pixel.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// Colours one pixel.
    pub fn set_pixel(&mut self, x: i32, y: i32, colour: u8) {
        self.fill_rect(x, y, 1, 1, colour);
    }

    /// Colours a rectangle, given its top left corner and its size.
    pub fn fill_rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: u8) {
        for row in self.rows(x, y, width, height) {
            row.fill(colour);
        }
    }

    /// The one-pixel border of the same [`fill_rect`](Self::fill_rect).
    pub fn outline(&mut self, x: i32, y: i32, width: i32, height: i32, colour: u8) {
        if width > 0 && height > 0 {
            self.fill_rect(x, y, width, 1, colour);
            self.fill_rect(x, y.saturating_add(height - 1), width, 1, colour);
            self.fill_rect(x, y, 1, height, colour);
            self.fill_rect(x.saturating_add(width - 1), y, 1, height, colour);
        }
    }

    /// Darkens everything, so that what is drawn next stands out.
    pub fn dim(&mut self) {
        self.dim_rect(0, 0, self.width(), self.height());
    }

    /// Darkens a rectangle.
    pub fn dim_rect(&mut self, x: i32, y: i32, width: i32, height: i32) {
        for pixel in self.rows(x, y, width, height).flatten() {
            *pixel = DIMMED[usize::from(*pixel % 32)];
        }
    }

    /// Draws one line of P8SCII in the built-in font, skipping control codes, and returns the x at which it ends.
    pub fn text(&mut self, mut x: i32, y: i32, text: &[u8], colour: u8) -> i32 {
        for code in printable(text) {
            for (row, bits) in (0..).zip(font::glyph(code)) {
                for column in (0..8).filter(|column| bits >> column & 1 != 0) {
                    self.set_pixel(x.saturating_add(column), y.saturating_add(row), colour);
                }
            }
            x = x.saturating_add(font::advance(code));
        }
        x
    }

    /// How far [`text`](Self::text) would advance.
    pub fn text_width(text: &[u8]) -> i32 {
        printable(text).map(font::advance).fold(0, i32::saturating_add)
    }

    fn rows(&mut self, x: i32, y: i32, width: i32, height: i32) -> impl Iterator<Item = &mut [u8]> {
        let visible = |start: i32, length: i32, side: i32| {
            let inside = |edge: i32| edge.clamp(0, side) as usize;
            inside(start)..inside(start.saturating_add(length.max(0)))
        };
        let columns = visible(x, width, self.width());
        let rows = visible(y, height, self.height());
        let all_rows = self.pixels.chunks_exact_mut(self.width.into());
        all_rows.skip(rows.start).take(rows.len()).map(move |row| &mut row[columns.clone()])
    }
}

fn printable(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|&code| code >= font::FIRST_GLYPH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::palette::RGB;

    #[test]
    fn shapes_are_cut_at_the_edges() {
        let mut overlay = Overlay::blank(1);
        overlay.fill_rect(126, -5, i32::MAX, 6, 20);
        overlay.outline(-1, 2, 3, 3, 8);
        let picture = overlay.to_picture();
        let samples = [(127, 0), (127, 1), (0, 2), (0, 3), (1, 3), (2, 3)].map(|(x, y)| picture.pixel(x, y));
        assert_eq!(samples, [20, 1, 8, 1, 8, 1]);
    }

    #[test]
    fn text_uses_the_built_in_font() {
        let mut overlay = Overlay::over(&Picture::default());
        assert_eq!(overlay.text(10, 0, b"l\n\x80", 7), 10 + Overlay::text_width(b"abc"));
        let picture = overlay.to_picture();
        assert_eq!([10, 11, 14, 20, 21].map(|x| picture.pixel(x, 0)), [7, 0, 7, 7, 0]);
    }

    #[test]
    fn dimming_darkens_every_colour_but_black() {
        let brightness = |index: usize| RGB[index].iter().copied().map(u32::from).sum::<u32>();
        assert!((1..32).all(|index| brightness(DIMMED[index].into()) < brightness(index)));
    }
}

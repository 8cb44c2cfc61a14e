//! The built-in font. Its shapes are PICO-8's (CC0), drawn out in `font.txt`.

/// The rows of ink in a built-in glyph; a line of text is one more.
pub const GLYPH_ROWS: usize = 5;
pub const LINE_HEIGHT: i32 = 6;
/// Codes below this are control codes, and have no shape.
pub const FIRST_GLYPH: u8 = 16;
/// Codes from this one up are twice as wide as the others.
pub const FIRST_WIDE_GLYPH: u8 = 128;

pub(super) static GLYPHS: [[u8; GLYPH_ROWS]; 256] = parse(include_bytes!("font.txt"));

/// The rows of a built-in glyph from the top, with bit 0 as the left column.
#[inline]
pub fn glyph(code: u8) -> [u8; GLYPH_ROWS] {
    GLYPHS[usize::from(code)]
}

/// How far a built-in glyph moves the cursor.
#[inline]
pub const fn advance(code: u8) -> i32 {
    if code < FIRST_WIDE_GLYPH { 4 } else { 8 }
}

/// Reads bands of 16 glyphs side by side. Only `#` (ink) and `.` (paper) count, so the rest is free for layout.
const fn parse(mut drawing: &[u8]) -> [[u8; GLYPH_ROWS]; 256] {
    let mut glyphs = [[0; GLYPH_ROWS]; 256];
    let (mut band, mut pixel) = (FIRST_GLYPH as usize, 0);
    while let [mark, rest @ ..] = drawing {
        drawing = rest;
        if !matches!(mark, b'#' | b'.') {
            continue;
        }
        let width = advance(band as u8) as usize - 1;
        let (row, column) = (pixel / (16 * width), pixel % (16 * width));
        glyphs[band + column / width][row] |= ((*mark == b'#') as u8) << (column % width);
        pixel += 1;
        if pixel == 16 * width * GLYPH_ROWS {
            band += 16;
            pixel = 0;
        }
    }
    assert!(band == 256 && pixel == 0, "font.txt must hold 240 whole glyphs");
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bit_zero_is_the_left_column() {
        assert_eq!(glyph(b'l'), [0b001, 0b001, 0b001, 0b001, 0b111]);
        assert_eq!(glyph(128), [0x7f; 5]);
        assert_eq!([glyph(0), glyph(b' ')], [[0; 5]; 2]);
    }
}

//! The host's own text, in the console's font.

use kart8_console::cart::p8scii;
use kart8_console::hardware::text::font::{self, LINE_HEIGHT};
use kart8_console::{Overlay, Picture};

pub const SIDE: i32 = Picture::SIZE as i32;
pub const MARGIN: i32 = 2;

pub mod colour {
    pub const BLACK: u8 = 0;
    pub const NAVY: u8 = 1;
    pub const MAROON: u8 = 2;
    pub const DARK_GREEN: u8 = 3;
    pub const GREY: u8 = 6;
    pub const WHITE: u8 = 7;
    pub const RED: u8 = 8;
    pub const YELLOW: u8 = 10;
    pub const GREEN: u8 = 11;
    pub const LAVENDER: u8 = 13;
    pub const PINK: u8 = 14;
}

/// P8SCII for `text`, with a question mark for what the font lacks. The font's ordinary letters are the lower case.
pub fn glyphs(text: &str) -> Vec<u8> {
    const EMOJI_SELECTOR: char = '\u{fe0f}';
    let mut characters = text.chars().peekable();
    let mut codes = Vec::new();
    while let Some(character) = characters.next() {
        let mut glyph = String::from(character.to_ascii_lowercase());
        glyph.extend(characters.next_if_eq(&EMOJI_SELECTOR));
        codes.push(match *p8scii::decode(glyph.as_bytes()) {
            [code] if code < font::FIRST_GLYPH => b' ',
            [code] => code,
            _ => b'?',
        });
    }
    codes
}

/// Breaks `text` into at most `limit` lines that fit between the margins of the game's picture.
pub fn wrap(text: &str, limit: usize) -> Vec<Vec<u8>> {
    wrap_to(text, SIDE - 2 * MARGIN, limit)
}

/// Breaks `text` into at most `limit` lines of `width` pixels, at spaces where it can.
pub fn wrap_to(text: &str, width: i32, limit: usize) -> Vec<Vec<u8>> {
    let codes = glyphs(text);
    let mut rest = codes.trim_ascii();
    let mut lines = Vec::new();
    while !rest.is_empty() && lines.len() < limit {
        let fitting = fitting(rest, width);
        let space = rest.get(..=fitting).and_then(|line| line.iter().rposition(|code| *code == b' '));
        let (line, after) = rest.split_at(space.unwrap_or(fitting));
        lines.push(line.to_vec());
        rest = after.trim_ascii();
    }
    lines
}

/// How many of `codes` fit in `width` pixels.
pub fn fitting(codes: &[u8], width: i32) -> usize {
    let ends = codes.iter().scan(0, |x, &code| {
        *x += font::advance(code);
        Some(*x)
    });
    ends.take_while(|end| *end <= width).count()
}

/// Draws `lines` at the left margin and returns the y below them.
pub fn draw_lines(canvas: &mut Overlay, mut y: i32, lines: &[Vec<u8>], colour: u8) -> i32 {
    for line in lines {
        canvas.text(MARGIN, y, line, colour);
        y += LINE_HEIGHT;
    }
    y
}

pub fn draw_flush_right(canvas: &mut Overlay, y: i32, text: &str, colour: u8) {
    let codes = glyphs(text);
    canvas.text(canvas.width() - MARGIN + 1 - Overlay::text_width(&codes), y, &codes, colour);
}

/// `text` with each control character but newline and tab replaced by a picture of it.
pub fn escape_controls(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let replace = |character| match character {
        '\n' | '\t' => character,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        // The ranges are the marks that reorder text.
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_or_else_at_the_margin() {
        let text = format!("Café {} end of it", "x".repeat(40));
        assert_eq!(wrap(&text, 9), [&b"caf?"[..], &[b'x'; 31], b"xxxxxxxxx end of it"]);
        assert_eq!(wrap(&text, 1).len(), 1);
    }
}

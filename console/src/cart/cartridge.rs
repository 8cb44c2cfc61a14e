//! The cartridge that a `.p8.png` shows.

use std::ops::Range;

use super::image::{Rgba, opaque};
use super::{Cart, Label};
use crate::hardware::text::font;

pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 205;
pub const LABEL_LEFT: usize = 16;
pub const LABEL_TOP: usize = 24;

const TITLE_LEFT: usize = 18;
const TITLE_TOPS: [usize; 2] = [167, 175];

const BLACK: u8 = 0;
const WHITE: u8 = 7;
const GOLD: u8 = 9;
const SHELL: u8 = 1;
const SHADOW: u8 = 17;
const HIGHLIGHT: u8 = 28;

pub fn draw(cart: &Cart) -> Rgba {
    let mut picture = Rgba { width: WIDTH, height: HEIGHT, pixels: vec![[0; 4]; WIDTH * HEIGHT] };
    draw_shell(&mut picture);
    draw_label(&mut picture, cart.label.as_ref());
    for (line, top) in cart.title().iter().zip(TITLE_TOPS) {
        draw_text(&mut picture, line, TITLE_LEFT, top);
    }
    draw_text(&mut picture, b"kart8", TITLE_LEFT, 10);
    picture
}

pub fn draw_label(picture: &mut Rgba, label: Option<&Label>) {
    for index in 0..Label::SIDE * Label::SIDE {
        let colour = label.map_or(BLACK, |label| label.pixels()[index]);
        plot(picture, LABEL_LEFT + index % Label::SIDE, LABEL_TOP + index / Label::SIDE, colour);
    }
}

/// Cuts the text off where the label ends.
fn draw_text(picture: &mut Rgba, text: &[u8], mut left: usize, top: usize) {
    for &character in text {
        let width = font::advance(character) as usize;
        if left + width > LABEL_LEFT + Label::SIDE {
            break;
        }
        for (y, row) in (top..).zip(font::glyph(character)) {
            for x in (0..width).filter(|x| row >> x & 1 == 1) {
                plot(picture, left + x, y, WHITE);
            }
        }
        left += width;
    }
}

fn draw_shell(picture: &mut Rgba) {
    fill_bevelled(picture, 0..WIDTH, 0..HEIGHT, 6, SHADOW);
    fill_bevelled(picture, 1..WIDTH - 1, 1..HEIGHT - 3, 6, HIGHLIGHT);
    fill_bevelled(picture, 2..WIDTH - 2, 3..HEIGHT - 3, 5, SHELL);
    // The recesses of the label, the title and the contacts.
    fill_bevelled(picture, 13..147, 21..155, 2, SHADOW);
    fill_bevelled(picture, 13..147, 162..185, 2, SHADOW);
    fill_bevelled(picture, 25..135, 193..HEIGHT, 0, SHADOW);
    for left in (29..131).step_by(7) {
        fill_bevelled(picture, left..left + 4, 196..HEIGHT - 1, 0, GOLD);
    }
    // A chequered flag.
    for row in 0..3 {
        for column in 0..30 {
            let left = 56 + 3 * column;
            let top = 8 + 3 * row;
            let colour = if (column + row) % 2 == 0 { WHITE } else { SHADOW };
            fill_bevelled(picture, left..left + 3, top..top + 3, 0, colour);
        }
    }
}

/// A rectangle with `bevel` pixels cut off each corner.
fn fill_bevelled(picture: &mut Rgba, columns: Range<usize>, rows: Range<usize>, bevel: usize, colour: u8) {
    let depth = |position: usize, range: &Range<usize>| (position - range.start).min(range.end - 1 - position);
    for y in rows.clone() {
        for x in columns.clone().filter(|&x| depth(x, &columns) + depth(y, &rows) >= bevel) {
            plot(picture, x, y, colour);
        }
    }
}

fn plot(picture: &mut Rgba, x: usize, y: usize, colour: u8) {
    picture.pixels[y * WIDTH + x] = opaque(colour);
}

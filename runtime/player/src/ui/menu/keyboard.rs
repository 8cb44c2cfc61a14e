//! Keys on the screen, for choosing one with the mouse.

use kart8_console::Overlay;

use crate::input::{Key, Layout, Point};
use crate::text::{SIDE, colour, glyphs};

const ROWS: [&[Key]; 6] = {
    use Key::*;
    [
        &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0],
        &[Q, W, E, R, T, Y, U, I, O, P],
        &[A, S, D, F, G, H, J, K, L, Semicolon],
        &[Z, X, C, V, B, N, M, Comma, Period, Slash],
        &[Tab, LeftShift, Space, Enter],
        &[Left, Right, Up, Down],
    ]
};
const WIDTH: i32 = 112;
const ROW_HEIGHT: i32 = 10;

pub struct Keyboard(pub Layout);

/// A key's place on a real keyboard, and its corner and width here.
type Cap = (Key, Point, i32);

impl Keyboard {
    pub const HEIGHT: i32 = ROWS.len() as i32 * ROW_HEIGHT + 1;

    pub fn key_at(&self, point: Point, top: i32) -> Option<Key> {
        let covers = |&(_, corner, width): &Cap| {
            (0..width).contains(&(point.x - corner.x)) && (0..ROW_HEIGHT).contains(&(point.y - corner.y))
        };
        caps(top).find(covers).map(|(place, ..)| place)
    }

    pub fn draw(&self, canvas: &mut Overlay, top: i32, pointer: Option<Point>) {
        let pointed = pointer.and_then(|point| self.key_at(point, top));
        for (place, Point { x, y }, width) in caps(top) {
            let (paper, ink) =
                if pointed == Some(place) { (colour::YELLOW, colour::BLACK) } else { (colour::NAVY, colour::GREY) };
            canvas.fill_rect(x, y, width - 1, ROW_HEIGHT - 1, paper);
            let legend = glyphs(legend(self.0.symbol_at(place)));
            canvas.text(x + (width - Overlay::text_width(&legend)) / 2, y + 2, &legend, ink);
        }
    }
}

fn caps(top: i32) -> impl Iterator<Item = Cap> {
    (0..).zip(ROWS).flat_map(move |(row, places)| {
        let width = WIDTH / places.len() as i32;
        let left = (SIDE - width * places.len() as i32) / 2;
        (0..)
            .zip(places)
            .map(move |(column, &place)| (place, Point { x: left + column * width, y: top + row * ROW_HEIGHT }, width))
    })
}

/// What is printed on a key.
pub fn legend(symbol: Key) -> &'static str {
    match symbol {
        Key::Minus => "-",
        Key::Equal => "=",
        Key::LeftBracket => "[",
        Key::RightBracket => "]",
        Key::Backslash => "\\",
        Key::Semicolon => ";",
        Key::Apostrophe => "'",
        Key::Backquote => "`",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        Key::LeftShift => "shift",
        _ => symbol.name(),
    }
}

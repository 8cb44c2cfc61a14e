//! Choosing among a few carts by their labels, where there is no library: in a page, and in a run without a window.
//!
//! Input files hold the buttons that were pressed here, so what those do cannot change.

use std::rc::Rc;

use anyhow::Result;
use kart8_console::cart::Cart;
use kart8_console::hardware::input::MenuPresses;
use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Area, Button, Input, Overlay, Picture};

use crate::carts::Carts;
use crate::input::anyones;
use crate::text::{self, MARGIN, SIDE, colour};

const ROWS: usize = 5;
const ROW_HEIGHT: i32 = LINE_HEIGHT + 1;

pub struct Picker {
    carts: Rc<dyn Carts>,
    titles: Vec<String>,
    chosen: usize,
    presses: MenuPresses,
    picture: Picture,
}

impl Picker {
    /// `None` if there is nothing to choose among.
    pub fn new(carts: Rc<dyn Carts>) -> Option<Self> {
        let titles = carts.titles();
        if titles.is_empty() {
            return None;
        }
        let mut picker =
            Self { carts, titles, chosen: 0, presses: MenuPresses::default(), picture: Picture::default() };
        picker.draw();
        Some(picker)
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Ignores the buttons that are down until they are pressed anew.
    pub fn reopen(&mut self) {
        self.presses.ignore_held();
    }

    /// Takes a frame of anyone's buttons, and gives the cart to start once one is confirmed.
    pub fn step(&mut self, input: &Input) -> Option<usize> {
        let pressed = self.presses.step(anyones(input));
        if pressed.0 & MenuPresses::CONFIRM != 0 {
            return Some(self.chosen);
        }
        let last = self.titles.len() - 1;
        self.chosen = match Button::ALL.into_iter().find(|&button| pressed.contains(button))? {
            Button::Up => self.chosen.checked_sub(1).unwrap_or(last),
            Button::Down => (self.chosen + 1) % self.titles.len(),
            Button::Left => self.chosen.saturating_sub(ROWS),
            Button::Right => last.min(self.chosen + ROWS),
            _ => return None,
        };
        self.draw();
        None
    }

    fn draw(&mut self) {
        let mut canvas = cover(&*self.carts, self.chosen);
        let rows = ROWS.min(self.titles.len());
        let first = self.chosen.saturating_sub(rows / 2).min(self.titles.len() - rows);
        let top = SIDE - rows as i32 * ROW_HEIGHT;
        canvas.dim_rect(0, top - 1, SIDE, SIDE);
        canvas.dim_rect(0, top - 1, SIDE, SIDE);
        for (row, index) in (0..).zip(first..first + rows) {
            let y = top + row * ROW_HEIGHT;
            let mut room = SIDE - 2 * MARGIN;
            let mut ink = colour::GREY;
            if index == self.chosen {
                let place = format!(" {}/{}", index + 1, self.titles.len());
                canvas.fill_rect(0, y, SIDE, ROW_HEIGHT, colour::YELLOW);
                text::draw_flush_right(&mut canvas, y + 1, &place, colour::MAROON);
                room -= Overlay::text_width(place.as_bytes());
                ink = colour::BLACK;
            }
            let name = text::glyphs(&self.titles[index]);
            canvas.text(MARGIN, y + 1, &name[..text::fitting(&name, room)], ink);
        }
        self.picture = canvas.to_picture();
    }
}

/// A cart's label, or else its title, or else what is wrong with it.
fn cover(carts: &dyn Carts, index: usize) -> Overlay {
    const TEXT_TOP: i32 = 32;
    let read = || -> Result<Cart> {
        let path = carts.choose(index)?.path;
        Ok(Cart::read(&path, &carts.read(Area::Cart, &path)?)?)
    };
    let (heading, details) = match read() {
        Ok(Cart { label: Some(label), .. }) => return Overlay::over(&Picture::from_indices(label.pixels())),
        Ok(cart) => ("no label", cart.title()),
        Err(error) => ("not playable", text::wrap(&error.to_string(), 6)),
    };
    let mut canvas = Overlay::blank(colour::NAVY);
    canvas.text(MARGIN, TEXT_TOP, heading.as_bytes(), colour::LAVENDER);
    text::draw_lines(&mut canvas, TEXT_TOP + 2 * LINE_HEIGHT, &details, colour::WHITE);
    canvas
}

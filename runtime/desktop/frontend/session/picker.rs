//! Choosing among the carts of a folder, by their labels.

use std::path::{Path, PathBuf};

use anyhow::Result;
use kart8_console::cart::Cart;
use kart8_console::hardware::input::MenuPresses;
use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Button, Input, Overlay, Picture};

use crate::frontend::controls::anyones;
use crate::frontend::lettering::{self, MARGIN, SIDE, colour};
use crate::platform::disk;
use crate::project;

const ROWS: usize = 5;
const ROW_HEIGHT: i32 = LINE_HEIGHT + 1;

pub struct Picker {
    carts: Vec<PathBuf>,
    chosen: usize,
    presses: MenuPresses,
    picture: Picture,
}

impl Picker {
    /// `carts` must not be empty.
    pub fn new(carts: Vec<PathBuf>) -> Self {
        let mut picker = Self { carts, chosen: 0, presses: MenuPresses::default(), picture: Picture::default() };
        picker.draw();
        picker
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Ignores the buttons that are down until they are pressed anew.
    pub fn reopen(&mut self) {
        self.presses.ignore_held();
    }

    /// Takes a frame of anyone's buttons, and gives the cart to start once one is confirmed.
    pub fn step(&mut self, input: &Input) -> Option<&Path> {
        let pressed = self.presses.step(anyones(input));
        if pressed.0 & MenuPresses::CONFIRM != 0 {
            return Some(&self.carts[self.chosen]);
        }
        let last = self.carts.len() - 1;
        self.chosen = match Button::ALL.into_iter().find(|&button| pressed.contains(button))? {
            Button::Up => self.chosen.checked_sub(1).unwrap_or(last),
            Button::Down => (self.chosen + 1) % self.carts.len(),
            Button::Left => self.chosen.saturating_sub(ROWS),
            Button::Right => last.min(self.chosen + ROWS),
            _ => return None,
        };
        self.draw();
        None
    }

    fn draw(&mut self) {
        let mut canvas = cover(&self.carts[self.chosen]);
        let rows = ROWS.min(self.carts.len());
        let first = self.chosen.saturating_sub(rows / 2).min(self.carts.len() - rows);
        let top = SIDE - rows as i32 * ROW_HEIGHT;
        canvas.dim_rect(0, top - 1, SIDE, SIDE);
        canvas.dim_rect(0, top - 1, SIDE, SIDE);
        for (row, index) in (0..).zip(first..first + rows) {
            let y = top + row * ROW_HEIGHT;
            let mut room = SIDE - 2 * MARGIN;
            let mut ink = colour::GREY;
            if index == self.chosen {
                let place = format!(" {}/{}", index + 1, self.carts.len());
                canvas.fill_rect(0, y, SIDE, ROW_HEIGHT, colour::YELLOW);
                lettering::draw_flush_right(&mut canvas, y + 1, &place, colour::MAROON);
                room -= Overlay::text_width(place.as_bytes());
                ink = colour::BLACK;
            }
            let name = lettering::glyphs(&project::title(&self.carts[index]));
            canvas.text(MARGIN, y + 1, &name[..lettering::fitting(&name, room)], ink);
        }
        self.picture = canvas.to_picture();
    }
}

/// A cart's label, or else its title, or else what is wrong with it.
fn cover(path: &Path) -> Overlay {
    const TEXT_TOP: i32 = 32;
    let read = || -> Result<Cart> { Ok(Cart::read(&path.to_string_lossy(), &disk::read_file(path)?)?) };
    let (heading, details) = match read() {
        Ok(Cart { label: Some(label), .. }) => return Overlay::over(&Picture::from_indices(label.pixels())),
        Ok(cart) => ("no label", cart.title()),
        Err(error) => ("not playable", lettering::wrap(&error.to_string(), 6)),
    };
    let mut canvas = Overlay::blank(colour::NAVY);
    canvas.text(MARGIN, TEXT_TOP, heading.as_bytes(), colour::LAVENDER);
    lettering::draw_lines(&mut canvas, TEXT_TOP + 2 * LINE_HEIGHT, &details, colour::WHITE);
    canvas
}

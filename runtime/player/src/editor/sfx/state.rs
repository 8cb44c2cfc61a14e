//! What the sfx editor remembers.

use crate::editor::layout::MAIN;
use crate::editor::notes::cursor::{Cursor, Selecting};
use crate::editor::notes::studio::Studio;
use crate::editor::widget::Rect;
use crate::sound::{Bank, Generator, Scale};

/// Between the buttons above and below.
pub const BODY: Rect = Rect::new(MAIN.x, MAIN.y + 36, MAIN.width, 155);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Pitch,
    Tracker,
    /// The sfx is a drawn waveform.
    Wave,
}

pub struct State {
    /// How notes are shown.
    pub chosen_mode: Mode,
    /// The sfx in which the cursor was placed. The music editor may have opened another since.
    pub shown: u8,
    pub cursor: Cursor,
    /// The far end of a range of selected sfx.
    pub anchor: Option<u8>,
    pub scale: Scale,
    /// Whether drawn notes keep to the scale without Ctrl.
    pub snaps: bool,
    pub generator: Generator,
}

impl State {
    pub fn mode(&self, bank: &Bank, sfx: u8) -> Mode {
        if bank.is_drawn(sfx) { Mode::Wave } else { self.chosen_mode }
    }

    pub fn show(&mut self, bank: &Bank, studio: &mut Studio, sfx: u8, selecting: Selecting) {
        self.anchor = if selecting == Selecting::Extend { self.anchor.or(Some(self.shown)) } else { None };
        self.shown = sfx;
        studio.sfx = sfx;
        if bank.has_sound(sfx) {
            self.cursor.deselect();
        } else {
            self.cursor = Cursor::default();
        }
    }

    /// The first and last, where `sfx` is the one that shows.
    pub fn selected_sfx(&self, sfx: u8) -> (u8, u8) {
        let anchor = self.anchor.unwrap_or(sfx);
        (anchor.min(sfx), anchor.max(sfx))
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            chosen_mode: Mode::Pitch,
            shown: 0,
            cursor: Cursor::default(),
            anchor: None,
            scale: Scale::MINOR_PENTATONIC,
            snaps: false,
            generator: Generator::new(0),
        }
    }
}

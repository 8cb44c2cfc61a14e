//! The state that the two editors have in common, and all that one of them acts on or draws.

use kart8_console::hardware::sound::Sound;
use kart8_console::hardware::sound::score::{CHANNELS, PATTERN_COUNT, SFX_COUNT};

use super::brush::Brush;
use super::cursor::Selection;
use crate::editor::input_state::InputState;
use crate::editor::kind::TabKind;
use crate::input::Point;
use crate::sound::{Bank, Note, Preview};

#[derive(Default)]
pub struct Studio {
    /// The one that the sfx editor shows.
    pub sfx: u8,
    /// The one that the music editor shows.
    pub pattern: u8,
    pub brush: Brush,
    pub preview: Preview,
    /// The text that the clipboard was last given for some notes, and which of their fields were selected.
    pub copied_notes: Option<(String, Selection)>,
    pub ticks: u32,
}

impl Studio {
    /// Goes to what has changed from `old` to `new`, unless some of that shows already.
    pub fn reveal_change(&mut self, old: &Bank, new: &Bank) {
        let sfx_differs = |sfx: u8| old.sfx_bytes(sfx) != new.sfx_bytes(sfx);
        let pattern_differs = |number: u8| {
            old.pattern(number) != new.pattern(number) || new.pattern(number).parts().any(|(_, sfx)| sfx_differs(sfx))
        };
        if !sfx_differs(self.sfx) {
            self.sfx = (0..SFX_COUNT).find(|&sfx| sfx_differs(sfx)).unwrap_or(self.sfx);
        }
        if !pattern_differs(self.pattern) {
            self.pattern = (0..PATTERN_COUNT).find(|&number| pattern_differs(number)).unwrap_or(self.pattern);
        }
    }
}

/// What a key or a click can act on.
pub struct Editing<'a> {
    pub bank: &'a mut Bank,
    pub studio: &'a mut Studio,
    pub input: &'a InputState,
    pub game: Option<&'a Sound>,
    /// For the status line.
    pub message: Option<String>,
    pub next_tab: Option<TabKind>,
}

impl Editing<'_> {
    pub fn scene(&self) -> Scene<'_> {
        Scene { bank: self.bank, studio: self.studio, pointer: self.input.pointer, game: self.game }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(text.into());
    }

    /// Plays a note as `sfx` would, unless it is silent.
    pub fn audition(&mut self, sfx: u8, note: Note) {
        if note.is_audible() {
            self.studio.preview.audition(self.bank, sfx, note);
        }
    }

    /// Writes a note, and plays it.
    pub fn enter(&mut self, sfx: u8, row: u8, note: Note) {
        self.bank.set_note(sfx, row, note);
        self.audition(sfx, note);
    }

    pub fn open_sfx(&mut self, sfx: u8) {
        self.studio.sfx = sfx;
        self.next_tab = Some(TabKind::Sfx);
    }
}

/// What can be drawn.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub bank: &'a Bank,
    pub studio: &'a Studio,
    pub pointer: Point,
    pub game: Option<&'a Sound>,
}

impl<'a> Scene<'a> {
    /// The preview while that plays, and otherwise the game.
    pub fn heard(self) -> &'a Sound {
        let preview = &self.studio.preview;
        match self.game {
            Some(game) if preview.playing().is_none() => game,
            _ => preview.sound(),
        }
    }

    /// The row that an sfx has reached, if it is playing.
    pub fn playing_row(self, sfx: u8) -> Option<u8> {
        let sound = self.heard();
        sound.channel_row((0..CHANNELS).find(|&channel| sound.channel_sfx(channel) == Some(sfx))?)
    }
}

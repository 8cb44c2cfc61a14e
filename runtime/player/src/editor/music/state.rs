//! What the music editor remembers, and where its parts lie.

use std::ops::RangeInclusive;

use kart8_console::hardware::sound::score::{CHANNELS, ROWS};

use crate::editor::layout::MAIN;
use crate::editor::notes::cursor::Cursor;
use crate::editor::notes::palette;
use crate::editor::widget::Rect;
use crate::sound::Bank;

pub const PATTERNS: Rect = Rect::new(MAIN.x, MAIN.y, MAIN.width, 41);
pub const TOOL_LINE: i32 = PATTERNS.bottom() + 3;
pub const HEADER_LINE: i32 = TOOL_LINE + palette::HEIGHT + 3;
pub const ROW_HEIGHT: i32 = 7;
pub const SHOWN_ROWS: u8 = 17;
const NOTES_TOP: i32 = MAIN.bottom() - ROW_HEIGHT * SHOWN_ROWS as i32;
pub const TRACKS: Rect = Rect::new(MAIN.x, NOTES_TOP, 143, MAIN.bottom() - NOTES_TOP);
/// Two pixels to a semitone.
pub const ROLL: Rect = Rect::new(MAIN.right() - 128, NOTES_TOP, 128, TRACKS.height);
pub const CHANNEL_COLOURS: [u8; CHANNELS] = [12, 14, 10, 26];

/// What the arrows and the clipboard work on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Patterns,
    Notes,
}

/// Whether the cursor goes with the music that is being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Following {
    #[default]
    On,
    /// The author has moved the cursor, and it stays there until the music is played again.
    Suspended,
    Off,
}

#[derive(Default)]
pub struct State {
    pub focus: Focus,
    /// The far end of a range of selected patterns.
    pub anchor: Option<u8>,
    pub channel: usize,
    pub cursor: Cursor,
    /// The first row that shows.
    pub top_row: u8,
    pub following: Following,
}

impl State {
    /// `pattern` is the one that shows.
    pub fn selected_patterns(&self, pattern: u8) -> RangeInclusive<u8> {
        let anchor = self.anchor.unwrap_or(pattern);
        anchor.min(pattern)..=anchor.max(pattern)
    }

    /// That of the cursor's channel.
    pub fn sfx(&self, bank: &Bank, pattern: u8) -> Option<u8> {
        bank.pattern(pattern).sfx(self.channel)
    }

    pub fn suspend_following(&mut self) {
        if self.following == Following::On {
            self.following = Following::Suspended;
        }
    }

    pub fn scroll_to(&mut self, top_row: i32) {
        self.top_row = top_row.clamp(0, (ROWS - SHOWN_ROWS).into()) as u8;
    }

    /// Scrolls so that the cursor shows, with a few rows around it.
    pub fn reveal_cursor(&mut self) {
        const MARGIN: i32 = 2;
        let row = i32::from(self.cursor.row());
        self.scroll_to(i32::from(self.top_row).clamp(row + MARGIN + 1 - i32::from(SHOWN_ROWS), row - MARGIN));
    }

    pub fn top_of(&self, row: u8) -> i32 {
        NOTES_TOP + ROW_HEIGHT * (i32::from(row) - i32::from(self.top_row))
    }

    /// The nearest that shows.
    pub fn row_at(&self, y: i32) -> u8 {
        self.top_row + ((y - NOTES_TOP) / ROW_HEIGHT).clamp(0, i32::from(SHOWN_ROWS) - 1) as u8
    }
}

//! The latest notice, along the bottom for a few seconds.

use kart8_console::Overlay;

use super::layer::{Context, Layer};
use super::page::bar_height;
use crate::event::{Event, Notice, Severity};
use crate::session::Session;
use crate::text::{MARGIN, SIDE, colour, draw_lines, wrap_to};

const SHOWN_TICKS: u32 = 150;
const WARNING_SHOWN_TICKS: u32 = 300;
const MAX_LINES: usize = 4;

#[derive(Default)]
pub struct NoticeBar {
    text: String,
    background: u8,
    ticks_left: u32,
}

impl Layer for NoticeBar {
    fn observe(&mut self, event: &Event, _: &mut Context) {
        if let Event::Notice(Notice { severity, brief: Some(brief), .. }) = event {
            let text = brief.clone();
            *self = match severity {
                Severity::Information => Self { text, background: colour::NAVY, ticks_left: SHOWN_TICKS },
                _ => Self { text, background: colour::MAROON, ticks_left: WARNING_SHOWN_TICKS },
            };
        }
    }

    fn after_tick(&mut self, _: &mut Context) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    fn draw(&self, canvas: &mut Overlay, _: &Session) {
        if self.ticks_left == 0 {
            return;
        }
        let lines = wrap_to(&self.text, canvas.width() - 2 * MARGIN, MAX_LINES);
        let height = bar_height(lines.len());
        let top = canvas.height() - height;
        // Beside the editors, a short one leaves most of their status line in view.
        if let [line] = &lines[..]
            && canvas.width() > SIDE
        {
            let left = canvas.width() - Overlay::text_width(line) - 4 * MARGIN;
            let background = if self.background == colour::NAVY { colour::DARK_GREEN } else { self.background };
            canvas.fill_rect(left, top, canvas.width(), height, background);
            canvas.text(left + 2 * MARGIN, top + MARGIN, line, colour::WHITE);
            return;
        }
        canvas.fill_rect(0, top, canvas.width(), height, self.background);
        draw_lines(canvas, top + MARGIN, &lines, colour::WHITE);
    }
}

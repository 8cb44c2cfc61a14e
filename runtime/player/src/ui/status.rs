//! The top of the picture: why the last save is not running, and how time is passing.

use kart8_console::Overlay;

use super::layer::Layer;
use super::page::{BAR_HEIGHT, bar_height};
use crate::session::{Activity, Session};
use crate::text::{MARGIN, SIDE, colour, draw_flush_right, draw_lines, glyphs, wrap};

const COMPLAINT_LINES: usize = 4;

pub struct StatusBar;

impl Layer for StatusBar {
    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        let height = complaint_height(session);
        if let Some(complaint) = session.complaint() {
            canvas.fill_rect(0, 0, SIDE, height, colour::MAROON);
            draw_lines(canvas, MARGIN, &wrap(complaint, COMPLAINT_LINES), colour::WHITE);
        }
        draw_activity(canvas, height, session.activity());
    }
}

pub fn complaint_height(session: &Session) -> i32 {
    session.complaint().map_or(0, |complaint| bar_height(wrap(complaint, COMPLAINT_LINES).len()))
}

fn draw_activity(canvas: &mut Overlay, top: i32, activity: Activity) {
    let text = match activity {
        Activity::Playing | Activity::Replaying(None) => return,
        Activity::Paused => "paused",
        Activity::FastForwarding => "▶▶",
        Activity::Rewinding => "◀◀",
        Activity::AtOldestFrame => "no further",
        Activity::Replaying(Some(percent)) => &format!("replaying {percent:2}%"),
    };
    let width = Overlay::text_width(&glyphs(text)) + 2 * MARGIN - 1;
    canvas.fill_rect(SIDE - width, top, width, BAR_HEIGHT, colour::NAVY);
    draw_flush_right(canvas, top + MARGIN, text, colour::WHITE);
}

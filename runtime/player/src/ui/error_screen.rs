//! A cart's error, over its last picture.

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{CartError, Location, Overlay};

use super::layer::Layer;
use super::page::{BAR_HEIGHT, GAP, begin_page};
use crate::session::Session;
use crate::text::{MARGIN, SIDE, colour, draw_lines, glyphs, wrap};

pub struct ErrorScreen;

impl Layer for ErrorScreen {
    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        // A debugger shows the error itself, and its user wants the picture.
        if let Some(error) = session.failure().filter(|_| !session.is_stopped()) {
            draw_failure(canvas, error, advice(session));
        }
    }
}

/// The ways on from an error.
fn advice(session: &Session) -> &'static str {
    if session.is_watched() {
        "save a fix to go on, f2 rewinds"
    } else if session.has_picker() {
        "ctrl-r restarts, pause leaves"
    } else if session.keeps_history() {
        "ctrl-r restarts, f2 rewinds"
    } else {
        "ctrl-r restarts"
    }
}

/// `advice` is one short line on how to go on.
pub fn draw_failure(canvas: &mut Overlay, error: &CartError, advice: &str) {
    let mut y = begin_page(canvas, &error.kind.to_string(), colour::MAROON);
    y = draw_lines(canvas, y, &wrap(&format!("{:.300}", error.message), 5), colour::WHITE) + GAP;
    if let Some(location) = &error.location {
        y = draw_lines(canvas, y, &wrap(&format!("{} line {}", location.file, location.line), 2), colour::PINK);
        y = draw_lines(canvas, y, &wrap(&excerpt(location), 3), colour::YELLOW) + GAP;
    }
    let footer = SIDE - BAR_HEIGHT;
    let calls = error.stack.chunk_by(|one, other| one == other).map(|repeated| &repeated[0]);
    for call in calls.take(((footer - y) / LINE_HEIGHT) as usize) {
        let text = format!("in {}, {}:{}", call.function, call.location.file, call.location.line);
        y = draw_lines(canvas, y, &[glyphs(&text)], colour::LAVENDER);
    }
    canvas.text(MARGIN, footer + MARGIN, advice.as_bytes(), colour::GREY);
}

/// The part of a line around the mistake: minified carts have lines of thousands of characters.
fn excerpt(location: &Location) -> String {
    const BEFORE: usize = 45;
    location.source_line.chars().skip((location.column as usize).saturating_sub(BEFORE)).take(2 * BEFORE).collect()
}

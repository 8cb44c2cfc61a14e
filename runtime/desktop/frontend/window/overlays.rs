//! Errors, help, notices and the state of time, drawn over a copy of the picture.

use std::sync::Arc;

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{CartError, Location, Overlay, Picture};

use super::help;
use super::meter::Meter;
use crate::frontend::lettering::{MARGIN, SIDE, colour, draw_flush_right, draw_lines, glyphs, wrap};
use crate::frontend::live::Activity;
use crate::frontend::notices::Notice;
use crate::frontend::settings::KeyBindings;

const GAP: i32 = 4;
const BAR_HEIGHT: i32 = LINE_HEIGHT + 3;

/// All that the window shows.
pub struct Scene<'a> {
    pub picture: &'a Arc<Picture>,
    pub failure: Option<&'a CartError>,
    /// A page of the help, and the keys to list.
    pub help: Option<(usize, &'a KeyBindings)>,
    pub notice: Option<&'a Notice>,
    pub has_picker: bool,
    pub is_watching: bool,
    /// Why the last save is not running.
    pub complaint: Option<&'a str>,
    pub activity: Activity,
    pub meter: Option<&'a Meter>,
}

impl Scene<'_> {
    fn is_bare(&self) -> bool {
        let has_text = self.failure.is_some() || self.help.is_some() || self.notice.is_some();
        !has_text && self.complaint.is_none() && self.meter.is_none() && self.activity == Activity::Playing
    }

    /// The ways on from an error.
    fn advice(&self) -> &'static str {
        match (self.is_watching, self.has_picker) {
            (true, _) => "save a fix to go on, f2 rewinds",
            (false, true) => "ctrl-r restarts, pause leaves",
            (false, false) => "ctrl-r restarts, f2 rewinds",
        }
    }
}

#[derive(Default)]
pub struct Compositor {
    composed: Arc<Picture>,
}

impl Compositor {
    /// A result that has not changed comes in the same `Arc`.
    pub fn compose<'a>(&'a mut self, scene: &Scene<'a>) -> &'a Arc<Picture> {
        if scene.is_bare() {
            return scene.picture;
        }
        let mut canvas = Overlay::over(scene.picture);
        if let Some((page, keys)) = scene.help {
            let top = begin_page(&mut canvas, "keys", colour::NAVY);
            help::draw(&mut canvas, top, page, keys);
        } else if let Some(error) = scene.failure {
            draw_failure(&mut canvas, error, scene.advice());
        }
        if scene.help.is_none() {
            let top = scene.complaint.map_or(0, |complaint| draw_complaint(&mut canvas, complaint));
            scene.meter.filter(|_| scene.failure.is_none()).inspect(|meter| meter.draw(&mut canvas, top));
            draw_activity(&mut canvas, top, scene.activity);
        }
        if let Some(notice) = scene.notice {
            draw_notice(&mut canvas, notice);
        }
        let composed = canvas.to_picture();
        if composed != *self.composed {
            self.composed = Arc::new(composed);
        }
        &self.composed
    }
}

/// Darkens the picture, puts a heading on it and returns the y below that.
fn begin_page(canvas: &mut Overlay, heading: &str, bar: u8) -> i32 {
    canvas.dim();
    canvas.dim();
    canvas.fill_rect(0, 0, SIDE, BAR_HEIGHT, bar);
    canvas.text(MARGIN, MARGIN, &glyphs(heading), colour::WHITE);
    BAR_HEIGHT + GAP
}

fn draw_failure(canvas: &mut Overlay, error: &CartError, advice: &str) {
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

/// Returns the y below it.
fn draw_complaint(canvas: &mut Overlay, complaint: &str) -> i32 {
    let lines = wrap(complaint, 4);
    let height = BAR_HEIGHT + (lines.len() as i32 - 1) * LINE_HEIGHT;
    canvas.fill_rect(0, 0, SIDE, height, colour::MAROON);
    draw_lines(canvas, MARGIN, &lines, colour::WHITE);
    height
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

fn draw_notice(canvas: &mut Overlay, notice: &Notice) {
    let lines = wrap(&notice.text, 4);
    let top = SIDE - BAR_HEIGHT - (lines.len() as i32 - 1) * LINE_HEIGHT;
    canvas.fill_rect(0, top, SIDE, SIDE, if notice.is_warning { colour::MAROON } else { colour::NAVY });
    draw_lines(canvas, top + MARGIN, &lines, colour::WHITE);
}

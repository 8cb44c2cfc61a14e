//! Printing: the cursor, the fonts and the P8SCII control codes.

mod control;
pub mod font;
mod glyph;
mod style;

use std::ops::Range;

use super::address::*;
use super::graphics::Point;
use super::graphics::area::{SIDE, camera};
use super::graphics::canvas::screen;
use super::ram::Ram;
use crate::archive::{Archive, Stored};
use glyph::Glyph;
use style::Style;

/// Read off PICO-8's CPU meter.
const CYCLES_PER_CALL: u32 = 75;
const CYCLES_PER_GLYPH: u32 = 25;
/// After this many cycles, several frames' worth, a call waits a frame so that no text can hold up the host.
const CYCLES_BEFORE_WAIT: u32 = 1 << 20;
/// The cursor stays this near the origin: far beyond any camera, and far from overflow.
const CURSOR_LIMIT: i32 = 1 << 24;
/// The most glyphs that are drawn in one go.
const LONGEST_RUN: usize = 1 << 12;

/// One call of `print`. It does not hold the text, so that it can be kept while the call waits.
#[derive(Clone, Debug, Default)]
pub struct Printer {
    /// The index of the next byte of the text.
    next: usize,
    /// How many more times the next character is to be printed, after the first.
    repeats: u8,
    x: i32,
    y: i32,
    /// Its x is also the margin.
    home: Point,
    scrolls: bool,
    /// That of the tallest glyph on this line, if there is one yet.
    line_height: Option<i32>,
    last_advance: i32,
    right: i32,
    bottom: i32,
    cycles: u32,
    style: Style,
}

/// Why [`Printer::run`] returned. After anything but `Done`, call it again with the same text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The greatest x and y that the text reached.
    Done { right: i32, bottom: i32 },
    /// Let this many frames pass.
    Wait(u32),
    /// Play the audio code in this part of the text, which follows a `\a`.
    Sound(Range<usize>),
}

impl Printer {
    /// Starts at a position, or else at the cursor; only then may the screen scroll. Text is drawn with the pen.
    #[inline]
    pub fn new(ram: &mut Ram, position: Option<Point>) -> Self {
        let (x, y, margin) = match position.map(super::graphics::area::narrow) {
            Some((x, y)) => {
                ram[MARGIN] = x as u8;
                (x, y, x)
            }
            None => (ram[CURSOR_X].into(), ram[CURSOR_Y].into(), ram[MARGIN].into()),
        };
        Self {
            next: 0,
            repeats: 0,
            x,
            y,
            home: (margin, y),
            scrolls: position.is_none() && !ram.has_feature(feature::NO_SCROLL),
            line_height: None,
            last_advance: 0,
            right: x,
            bottom: y,
            cycles: CYCLES_PER_CALL,
            style: Style::new(ram),
        }
    }

    /// Prints until the text ends or needs something of the caller. Also returns the cycles spent.
    #[inline]
    pub fn run(&mut self, ram: &mut Ram, text: &[u8]) -> (Step, u32) {
        let step = self.advance(ram, text);
        ram[CURSOR_X] = self.x as u8;
        ram[CURSOR_Y] = self.y as u8;
        (step, std::mem::take(&mut self.cycles))
    }

    fn advance(&mut self, ram: &mut Ram, text: &[u8]) -> Step {
        loop {
            if self.style.is_plain() && self.repeats == 0 && self.overflow(ram, font::LINE_HEIGHT) <= 0 {
                self.print_plain_run(ram, text);
            }
            if self.next == text.len() && self.repeats == 0 && !ram.has_feature(feature::NO_FINAL_NEWLINE) {
                self.newline(ram);
                self.next += 1;
            }
            if self.next > text.len() {
                return self.done();
            }
            if let Some(step) = self.interpret(ram, text) {
                return step;
            }
            if self.cycles > CYCLES_BEFORE_WAIT {
                return Step::Wait(1);
            }
        }
    }

    fn done(&self) -> Step {
        Step::Done { right: self.right, bottom: self.bottom }
    }

    /// The short way through the glyphs before the next control code, when no mode is on.
    #[inline(always)]
    fn print_plain_run(&mut self, ram: &mut Ram, text: &[u8]) {
        let rest = text.get(self.next..).unwrap_or_default();
        let (count, width) = glyph::draw_plain_run(ram, &rest[..rest.len().min(LONGEST_RUN)], (self.x, self.y));
        if let Some(&last) = rest[..count].last() {
            self.next += count;
            self.cycles += CYCLES_PER_GLYPH * count as u32;
            self.pass((width, font::LINE_HEIGHT));
            self.last_advance = font::advance(last);
        }
    }

    /// Prints a glyph at the cursor, wrapping and scrolling to make room.
    fn print(&mut self, ram: &mut Ram, glyph: &Glyph) -> Option<Step> {
        let (width, height) = self.style.scaled(glyph.size);
        if self.style.wraps && self.x + width > self.style.wrap_limit {
            self.newline(ram);
        }
        let overflow = self.overflow(ram, height);
        if overflow > 0 {
            self.scroll(ram, overflow);
        }
        self.draw(ram, glyph, (self.x, self.y));
        self.pass((width, height));
        self.last_advance = width;
        (self.style.delay > 0).then_some(Step::Wait(self.style.delay.into()))
    }

    fn draw(&mut self, ram: &mut Ram, glyph: &Glyph, position: Point) {
        glyph.draw(ram, &self.style, position);
        self.cycles += if self.style.outline.is_some() { 2 * CYCLES_PER_GLYPH } else { CYCLES_PER_GLYPH };
    }

    /// Moves the cursor past a cell of this size.
    #[inline(always)]
    fn pass(&mut self, (width, height): (i32, i32)) {
        self.line_height = self.line_height.max(Some(height));
        self.bottom = self.bottom.max(self.y + height);
        self.x = (self.x + width).min(CURSOR_LIMIT);
        self.right = self.right.max(self.x);
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.x = x.clamp(-CURSOR_LIMIT, CURSOR_LIMIT);
        self.y = y.clamp(-CURSOR_LIMIT, CURSOR_LIMIT);
        self.right = self.right.max(self.x);
        self.bottom = self.bottom.max(self.y);
    }

    #[inline(always)]
    fn newline(&mut self, ram: &mut Ram) {
        let height = self.line_height.take().unwrap_or_else(|| self.style.character_size().1);
        self.x = self.home.0;
        self.y = (self.y + height).min(CURSOR_LIMIT);
        self.bottom = self.bottom.max(self.y);
        if self.overflow(ram, height) > 0 {
            self.scroll(ram, height);
        }
    }

    /// By how much the screen would have to scroll for a cell of this height to fit.
    #[inline(always)]
    fn overflow(&self, ram: &Ram, height: i32) -> i32 {
        if self.scrolls { self.y - camera(ram).1 + height - SIDE } else { 0 }
    }

    #[cold]
    fn scroll(&mut self, ram: &mut Ram, distance: i32) {
        let (rows, lost) = (screen(ram), distance.min(SIDE) as usize);
        rows.copy_within(lost.., 0);
        rows[SIDE as usize - lost..].as_flattened_mut().fill(0);
        self.y -= distance;
    }
}

impl Stored for Printer {
    fn transfer(&mut self, archive: &mut Archive) {
        /// Beyond any cell of any font.
        const LARGEST_CELL: i32 = 1 << 10;
        // A call that waits has handed its cycles over.
        let Self { next, repeats, x, y, home, scrolls, line_height, last_advance, right, bottom, cycles: _, style } =
            self;
        archive.within(next, 0..=i32::MAX as usize);
        for coordinate in [x, y, &mut home.0, &mut home.1, right, bottom] {
            archive.within(coordinate, -2 * CURSOR_LIMIT..=2 * CURSOR_LIMIT);
        }
        archive.within(last_advance, -LARGEST_CELL..=LARGEST_CELL);
        archive.each(&mut [repeats, scrolls, line_height, style]);
        archive.require(line_height.is_none_or(|height| (0..=LARGEST_CELL).contains(&height)));
    }
}

#[cfg(test)]
mod tests;

//! Checking a whole input file. Its cues stay text until they are played, so it takes no more memory than its size.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use kart8_console::Clock;

use super::line::{Cue, Line};

const MAX_SAVES: usize = 10_000;
/// The bytes from one bookmark to the next, and so the most that a seek has to read.
const BOOKMARK_INTERVAL: usize = 16 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The default has no input in it.
#[derive(Debug, Default)]
pub struct Recording {
    pub header: Header,
    pub(super) text: Vec<u8>,
    /// In rising order. The first is at the first cue.
    pub(super) bookmarks: Vec<Bookmark>,
    /// The first frame after the last restart or choice of a cart, or the frame of the last end.
    pub(super) outlasts_until: u64,
}

/// What the lines without a frame number say.
#[derive(Debug, Default)]
pub struct Header {
    pub seed: Option<u32>,
    pub clock: Option<Clock>,
    pub parameter: Option<String>,
    pub volume: Option<u8>,
    /// A line says so, or a cue names a cart.
    pub has_library: bool,
    /// If present, the run sees these saves alone and stores none.
    pub saves: Option<BTreeMap<String, Vec<u8>>>,
}

/// The start of a cue's line, and all that is needed to read on from there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark {
    pub frame: u64,
    pub offset: usize,
    pub mouse: (i16, i16),
}

impl Recording {
    /// Room for a day of mouse movement.
    pub const MAX_SIZE: u64 = 128 << 20;

    /// `name` is for messages.
    pub fn parse(mut text: Vec<u8>, name: &str) -> Result<Self> {
        if text.starts_with(BYTE_ORDER_MARK) {
            text.drain(..BYTE_ORDER_MARK.len());
        }
        end_lines_with_line_feeds(&mut text);
        let mut recording = Self::default();
        let mut previous = Cue::default();
        let mut offset = 0;
        for (number, line) in (1u64..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            let place = || format!("{name}, line {number}");
            match Line::parse(line, &previous).with_context(place)? {
                Line::Cue(cue) => {
                    recording.note_cue(&cue, offset, &previous);
                    previous = cue;
                }
                other => recording.header.add(other).with_context(place)?,
            }
            offset += line.len();
        }
        recording.note_outlasting(&previous);
        Ok(Self { text, ..recording })
    }

    fn note_cue(&mut self, cue: &Cue, offset: usize, previous: &Cue) {
        self.header.has_library |= cue.cart.is_some();
        // Of several lines for one frame, the last counts.
        if cue.frame > previous.frame {
            self.note_outlasting(previous);
        }
        if self.bookmarks.last().is_none_or(|last| offset >= last.offset + BOOKMARK_INTERVAL) {
            let mouse = (previous.input.mouse.x, previous.input.mouse.y);
            self.bookmarks.push(Bookmark { frame: cue.frame, offset, mouse });
        }
    }

    fn note_outlasting(&mut self, cue: &Cue) {
        if cue.end {
            self.outlasts_until = cue.frame;
        } else if cue.restart || cue.cart.is_some() {
            self.outlasts_until = cue.frame.saturating_add(1);
        }
    }
}

/// A carriage return ends a line by itself too.
fn end_lines_with_line_feeds(text: &mut [u8]) {
    for index in 0..text.len() {
        if text[index] == b'\r' && text.get(index + 1) != Some(&b'\n') {
            text[index] = b'\n';
        }
    }
}

impl Header {
    fn add(&mut self, line: Line) -> Result<()> {
        match line {
            Line::Empty | Line::Cue(_) => {}
            Line::Seed(seed) => self.seed = Some(seed),
            Line::Clock(clock) => self.clock = Some(clock),
            Line::Parameter(parameter) => self.parameter = Some(parameter),
            Line::Volume(volume) => self.volume = Some(volume),
            Line::Library => self.has_library = true,
            Line::Isolated => {
                self.saves.get_or_insert_default();
            }
            Line::Save { path, contents } => {
                let saves = self.saves.get_or_insert_default();
                saves.insert(path, contents);
                ensure!(saves.len() <= MAX_SAVES, "the limit is {MAX_SAVES} saves in an input file");
            }
        }
        Ok(())
    }
}

//! Walking through an input file, a frame at a time.

use super::line::{Cue, Line};
use super::parse::{Bookmark, Recording};

pub struct Playback {
    recording: Recording,
    current: Cue,
    /// The first cue that has not been reached.
    next: Option<Cue>,
    /// The cue on the line after `next`, which has been read to see that it is for a later frame.
    following: Option<Cue>,
    /// Where reading goes on.
    offset: usize,
}

impl Playback {
    pub fn new(recording: Recording) -> Self {
        let mut playback = Self { recording, current: Cue::default(), next: None, following: None, offset: 0 };
        playback.seek(0);
        playback
    }

    /// The cue for `frame`, which must be the one after the last asked for.
    pub fn advance(&mut self, frame: u64) -> &Cue {
        match self.next.take_if(|next| next.frame <= frame) {
            Some(cue) => {
                self.current = cue;
                self.read_next();
            }
            None => self.current.keep_only_held(),
        }
        &self.current
    }

    /// Makes `frame` the next to be asked for.
    pub fn seek(&mut self, frame: u64) {
        let bookmarks = &self.recording.bookmarks;
        let earlier = bookmarks.partition_point(|bookmark| bookmark.frame < frame);
        let Some(&Bookmark { offset, mouse, .. }) = bookmarks.get(earlier.saturating_sub(1)) else { return };
        let mut previous = Cue::default();
        (previous.input.mouse.x, previous.input.mouse.y) = mouse;
        self.offset = offset;
        self.current = Cue::default();
        self.following = self.read_cue(&previous);
        self.read_next();
        while let Some(cue) = self.next.take_if(|next| next.frame < frame) {
            self.current = cue;
            self.read_next();
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.next.is_none()
    }

    /// Whether `frame` is to be run even if the cart has stopped, because a restart or the end is still to come.
    pub fn outlasts_the_cart(&self, frame: u64) -> bool {
        frame < self.recording.outlasts_until
    }

    pub fn ends_at(&self, frame: u64) -> bool {
        self.next.as_ref().is_some_and(|cue| cue.end && cue.frame == frame)
    }

    /// Of several lines for one frame, the last counts.
    fn read_next(&mut self) {
        self.next = None;
        while let Some(cue) =
            self.following.take_if(|cue| self.next.as_ref().is_none_or(|next| next.frame == cue.frame))
        {
            self.following = self.read_cue(&cue);
            self.next = Some(cue);
        }
    }

    fn read_cue(&mut self, previous: &Cue) -> Option<Cue> {
        for line in self.recording.text[self.offset..].split_inclusive(|&byte| byte == b'\n') {
            self.offset += line.len();
            // Every line has been checked already.
            if let Ok(Line::Cue(cue)) = Line::parse(line, previous) {
                return Some(cue);
            }
        }
        None
    }
}

//! All that comes out of a session.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use kart8_console::{CartError, FileWrite, Picture};

use crate::capture::Captured;
use crate::profile::Profile;
use crate::recording::RecordedText;
use crate::stop::Stopped;

/// A cart can cause any number of different warnings.
const MAX_WARNINGS: usize = 50;

#[derive(Debug)]
pub enum Event {
    Frame(Frame),
    /// For standard output, from `printh` or `serial`. It may hold any byte.
    Print(Vec<u8>),
    /// Bytes sent to the output file channel of `serial`.
    SerialOutput(Vec<u8>),
    /// Text from `printh` for a file, whose path is relative to the cart's folder.
    Log {
        path: String,
        text: String,
        overwrite: bool,
    },
    /// The cart would write a file in its own folder, which the host may refuse.
    Write(FileWrite),
    /// What the cart wrote to `@clip`.
    ClipboardOffer(String),
    Notice(Notice),
    /// The cart has stopped with this error, or an edit was refused for it.
    Failure(CartError),
    /// The values of a [`Command::Evaluate`](crate::Command::Evaluate), or its error.
    Answer(Result<Vec<String>, CartError>),
    /// A command has left the run at this frame.
    Position(Position, u64),
    Capture(Captured),
    Recording(RecordedText),
    /// A profiled game is over, or its profile has been asked for.
    Profile(Profile),
    /// The debugger has stopped the game.
    Stopped(Stopped),
    /// Something other than the debugger has taken the game on from its stop.
    Continued,
    /// An edit has been taken in, so breakpoints may lie on other lines.
    Reloaded,
}

/// One sixtieth of a second that has been played.
#[derive(Debug)]
pub struct Frame {
    pub number: u64,
    /// It comes in the same `Arc` for as long as it looks the same.
    pub picture: Arc<Picture>,
    pub samples: Vec<i16>,
}

/// Something to tell the player. Its texts may hold a cart's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub severity: Severity,
    /// To show over the picture.
    pub brief: Option<String>,
    /// For a terminal or a log.
    pub full: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Information,
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Paused,
    Resumed,
    QuickSaved,
    QuickLoaded,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Paused => "paused at",
            Self::Resumed => "resumed at",
            Self::QuickSaved => "quick-saved",
            Self::QuickLoaded => "quick-loaded",
        })
    }
}

/// The events that the host has yet to take. Its own notices join them, so that all are shown alike and in order.
#[derive(Default)]
pub struct Events {
    waiting: VecDeque<Event>,
    warned_of: BTreeSet<String>,
}

impl Events {
    pub(crate) fn push(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    pub(crate) fn pop(&mut self) -> Option<Event> {
        self.waiting.pop_front()
    }

    pub fn answer(&mut self, answer: Result<Vec<String>, CartError>) {
        self.push(Event::Answer(answer));
    }

    /// Shows `text` over the picture only.
    pub fn flash(&mut self, text: impl Into<String>) {
        self.notice(Severity::Information, Some(text.into()), None);
    }

    /// Puts `text` in the log only.
    pub fn log(&mut self, severity: Severity, text: impl Into<String>) {
        self.notice(severity, None, Some(text.into()));
    }

    /// Shows `brief` over the picture and puts `full` in the log.
    pub fn tell(&mut self, brief: impl Into<String>, full: impl Into<String>) {
        self.notice(Severity::Information, Some(brief.into()), Some(full.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.notice(Severity::Warning, Some(text.clone()), Some(text));
    }

    /// Warns unless there has been a warning on `topic` already.
    pub fn warn_once(&mut self, topic: &str, text: impl Into<String>) {
        if self.warned_of.len() < MAX_WARNINGS && self.warned_of.insert(topic.to_owned()) {
            self.warn(text);
            if self.warned_of.len() == MAX_WARNINGS {
                self.log(Severity::Warning, "too many warnings; later ones are not shown");
            }
        }
    }

    fn notice(&mut self, severity: Severity, brief: Option<String>, full: Option<String>) {
        self.push(Event::Notice(Notice { severity, brief, full }));
    }
}

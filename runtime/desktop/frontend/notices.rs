//! Everything that the player is told while a cart runs, on standard error and over the picture.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::platform::terminal;

const SHOWN_FOR: Duration = Duration::from_millis(2500);
const WARNING_SHOWN_FOR: Duration = Duration::from_secs(5);
/// A cart can cause any number of different warnings.
const MAX_WARNINGS: usize = 50;

#[derive(Default)]
pub struct Notices {
    latest: Option<(Notice, Instant)>,
    warned_of: HashSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

impl Notices {
    /// Shows `text` over the picture only.
    pub fn flash(&mut self, text: impl Into<String>) {
        self.latest = Some((Notice { text: text.into(), is_warning: false }, Instant::now() + SHOWN_FOR));
    }

    /// Shows `brief` over the picture and `full` on standard error.
    pub fn tell(&mut self, brief: impl Into<String>, full: &str) {
        terminal::say(full);
        self.flash(brief);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        terminal::say(&format!("warning: {text}"));
        self.latest = Some((Notice { text, is_warning: true }, Instant::now() + WARNING_SHOWN_FOR));
    }

    /// Warns unless there has been a warning on `topic` already.
    pub fn warn_once(&mut self, topic: &str, text: impl Into<String>) {
        if self.warned_of.len() < MAX_WARNINGS && self.warned_of.insert(topic.to_owned()) {
            self.warn(text);
            if self.warned_of.len() == MAX_WARNINGS {
                terminal::say("warning: too many warnings; later ones are not shown");
            }
        }
    }

    pub fn showing(&self) -> Option<&Notice> {
        self.latest.as_ref().filter(|(_, until)| Instant::now() < *until).map(|(notice, _)| notice)
    }
}

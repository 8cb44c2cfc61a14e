//! The host's clipboard, which a cart reads or replaces only when the player presses the key for it.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::frontend::notices::Notices;

const MAX_PASTE_SIZE: usize = 1 << 20;
/// Many carts write their text in answer to the copy key, and so a few frames after it.
const ANSWER_TIME: Duration = Duration::from_millis(500);
/// A cart that writes more often than this is announced only once.
const QUIET_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Clipboard {
    /// Opened when first needed, and kept because on X11 its owner serves the text.
    host: Option<arboard::Clipboard>,
    /// What the cart last wrote to `@clip`, and when.
    offered: Option<(String, Instant)>,
    copy_pressed_at: Option<Instant>,
    pasted: Option<String>,
}

impl Clipboard {
    pub fn offer(&mut self, text: String, notices: &mut Notices) {
        let earlier = self.offered.replace((text, Instant::now()));
        if self.copy_pressed_at.is_some_and(|pressed| pressed.elapsed() < ANSWER_TIME) {
            self.hand_over(notices);
        } else if earlier.is_none_or(|(_, written)| written.elapsed() > QUIET_TIME) {
            notices.flash("ctrl-c copies the cart's text");
        }
    }

    pub fn copy(&mut self, notices: &mut Notices) {
        self.copy_pressed_at = Some(Instant::now());
        self.hand_over(notices);
    }

    pub fn paste(&mut self, notices: &mut Notices) {
        match self.read() {
            Ok(text) => self.pasted = Some(text),
            Err(error) => notices.warn(format!("cannot paste: {error}")),
        }
    }

    /// The text for the next frame's input.
    pub fn take_pasted(&mut self) -> Option<String> {
        self.pasted.take()
    }

    fn hand_over(&mut self, notices: &mut Notices) {
        let Some((text, _)) = self.offered.clone() else { return };
        match self.host().and_then(|host| host.set_text(text)) {
            Ok(()) => notices.flash("copied"),
            Err(error) => notices.warn_once("copying", format!("cannot copy: {error}")),
        }
    }

    fn read(&mut self) -> Result<String> {
        let text = match self.host()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => String::new(),
            text => text?,
        };
        ensure!(text.len() <= MAX_PASTE_SIZE, "the text is over the limit of {} MiB", MAX_PASTE_SIZE >> 20);
        Ok(text.replace("\r\n", "\n"))
    }

    fn host(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let host = self.host.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.host.insert(host))
    }
}

//! Giving the terminal back. The editor does so after each line, but a run can end in the middle of one.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

#[cfg(unix)]
use nix::sys::termios::{self, SetArg, Termios};

use crate::platform::terminal;

/// Time for the editor's thread to show the last of the output.
const LAST_WORDS: Duration = Duration::from_millis(50);
/// Erases the prompt and turns bracketed paste off.
const TIDY_UP: &[u8] = b"\r\x1b[K\x1b[?2004l";

/// Restores the mode when it is dropped.
pub struct TerminalMode {
    #[cfg(unix)]
    saved: Option<Termios>,
}

impl TerminalMode {
    pub fn save() -> Self {
        Self {
            #[cfg(unix)]
            saved: termios::tcgetattr(io::stdin()).ok(),
        }
    }
}

// A terminal that refuses any of this has gone away.
impl Drop for TerminalMode {
    fn drop(&mut self) {
        thread::sleep(LAST_WORDS);
        terminal::set_prompt(None);
        if io::stderr().is_terminal() {
            let _ = io::stderr().write_all(TIDY_UP);
        }
        #[cfg(unix)]
        let _ = self.saved.as_ref().map(|saved| termios::tcsetattr(io::stdin(), SetArg::TCSANOW, saved));
    }
}

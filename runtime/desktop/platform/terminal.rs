//! Standard output and standard error, kept safe from a cart's text.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::SyncSender;

use indicatif::ProgressBar;
pub use kart8_player::escape_controls;

/// The bar that other output must step around. There is one terminal, so there is one bar.
static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Where text goes to be shown above the REPL's prompt, while there is one.
static PROMPT: Mutex<Option<SyncSender<String>>> = Mutex::new(None);

/// What a cart prints, gathered so that a frame costs one write at most.
pub struct CartOutput {
    pending: Vec<u8>,
    to_terminal: bool,
}

impl CartOutput {
    pub fn new() -> Self {
        Self { pending: Vec::new(), to_terminal: io::stdout().is_terminal() }
    }

    /// Pipes and files get the exact bytes.
    pub fn push(&mut self, bytes: &[u8]) {
        if self.to_terminal {
            self.pending.extend(escape_controls(&String::from_utf8_lossy(bytes)).as_bytes());
        } else {
            self.pending.extend(bytes);
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let write = || io::stdout().write_all(&self.pending).and_then(|()| io::stdout().flush());
        let result = match self.to_terminal {
            true if shows_above_prompt(|| String::from_utf8_lossy(&self.pending).into_owned()) => Ok(()),
            true => around_progress(write),
            false => write(),
        };
        self.pending.clear();
        result
    }
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a line of any origin to standard error.
pub fn say(text: &str) {
    say_styled(&escape_controls(text));
}

/// Writes a line to standard error, escape sequences and all.
pub fn say_styled(text: &str) {
    if io::stderr().is_terminal() && shows_above_prompt(|| format!("{text}\n")) {
        return;
    }
    // With standard error closed there is nobody left to tell.
    let _ = around_progress(|| writeln!(io::stderr(), "{text}"));
}

/// Makes later output step around `bar`.
pub fn set_progress(bar: Option<ProgressBar>) {
    if let Ok(mut progress) = PROGRESS.lock() {
        *progress = bar;
    }
}

/// Sends later output for the terminal to `printer`.
pub fn set_prompt(printer: Option<SyncSender<String>>) {
    if let Ok(mut prompt) = PROMPT.lock() {
        *prompt = printer;
    }
}

fn shows_above_prompt(text: impl FnOnce() -> String) -> bool {
    PROMPT.lock().is_ok_and(|prompt| prompt.as_ref().is_some_and(|printer| printer.try_send(text()).is_ok()))
}

fn around_progress<T>(write: impl FnOnce() -> T) -> T {
    match PROGRESS.lock().ok().and_then(|bar| bar.clone()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_pictures() {
        assert_eq!(escape_controls("\x1b[2J\x07\r\u{9b}ok\t♥\n"), "␛[2J␇␍\u{fffd}ok\t♥\n");
    }
}

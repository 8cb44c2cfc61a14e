//! The lines of `--repl`, read on a thread of their own so that the game never waits for them.

mod debugging;
mod entry;
mod line_editor;
mod message;
mod terminal_mode;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::thread;

use kart8_console::cart::MAX_FILE_SIZE;

pub use debugging::Debugging;
pub use entry::{Entry, help, parse_entry};
pub use message::Message;
use terminal_mode::TerminalMode;

const HISTORY_FILE: &str = "repl-history.txt";
/// How far a pipe is read ahead.
const WAITING_LINES: usize = 64;

pub struct Repl {
    messages: Receiver<Message>,
    /// Lets the editor show its next prompt.
    prompt: Option<Sender<()>>,
    owes_prompt: bool,
    _terminal_mode: Option<TerminalMode>,
}

impl Repl {
    pub fn open(data_folder: &Path) -> Self {
        let (sender, messages) = mpsc::sync_channel(WAITING_LINES);
        if !io::stdin().is_terminal() {
            thread::spawn(move || read_pipe(&sender));
            return Self { messages, prompt: None, owes_prompt: false, _terminal_mode: None };
        }
        let terminal_mode = TerminalMode::save();
        let history = data_folder.join(HISTORY_FILE);
        let (prompt, prompts) = mpsc::channel();
        thread::spawn(move || line_editor::run(&sender, &prompts, &history));
        Self { messages, prompt: Some(prompt), owes_prompt: true, _terminal_mode: Some(terminal_mode) }
    }

    /// Asking shows that the last line has been dealt with.
    pub fn next(&mut self) -> Option<Message> {
        if std::mem::take(&mut self.owes_prompt)
            && let Some(prompt) = &self.prompt
        {
            // If the editor has gone, the end of its messages says so.
            let _ = prompt.send(());
        }
        let message = match self.messages.try_recv() {
            Ok(message) => message,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Message::End,
        };
        self.owes_prompt = matches!(message, Message::Line(_));
        Some(message)
    }
}

fn read_pipe(messages: &SyncSender<Message>) {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    while stdin.by_ref().take(MAX_FILE_SIZE as u64).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
        && messages.send(Message::Line(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())).is_ok()
    {
        line.clear();
    }
}

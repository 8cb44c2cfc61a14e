//! The lines of `--repl`, read on a thread of their own so that the game never waits for them.

mod editor;
mod terminal_mode;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::thread;

use kart8_console::cart::MAX_FILE_SIZE;

use super::Command;
use terminal_mode::TerminalMode;

const HISTORY_FILE: &str = "repl-history.txt";
/// How far a pipe is read ahead.
const WAITING_LINES: usize = 64;

/// Each command's name, the argument that it may have, and its meaning.
const COMMANDS: [(&str, &str, &str); 10] = [
    (":pause", "", "stop the game's time"),
    (":resume", "", "let it run on"),
    (":step", "[N]", "pause, and run N of the cart's frames (default 1)"),
    (":rewind", "[N]", "pause, and go back N of them (default a second's worth)"),
    (":save", "", "quick-save"),
    (":load", "", "quick-load"),
    (":replay", "", "run the present code from the start, through your input, to this frame"),
    (":restart", "", "start the present code afresh"),
    (":help", "", "show this list"),
    (":quit", "", "end the run"),
];

pub struct Repl {
    messages: Receiver<Message>,
    /// Lets the editor show its next prompt.
    prompt: Option<Sender<()>>,
    owes_prompt: bool,
    _terminal_mode: Option<TerminalMode>,
}

pub enum Message {
    Line(String),
    /// The editor wants the names that may follow `path`.
    Complete {
        path: Vec<String>,
        reply: Sender<Vec<String>>,
    },
    /// A pipe has run out.
    End,
}

impl Repl {
    pub fn open(data_folder: &Path) -> Self {
        let (sender, messages) = mpsc::sync_channel(WAITING_LINES);
        if !io::stdin().is_terminal() {
            thread::spawn(move || read_pipe(&sender));
            return Self { messages, prompt: None, owes_prompt: false, _terminal_mode: None };
        }
        let (terminal_mode, history) = (TerminalMode::save(), data_folder.join(HISTORY_FILE));
        let (prompt, prompts) = mpsc::channel();
        thread::spawn(move || editor::run(&sender, &prompts, &history));
        Self { messages, prompt: Some(prompt), owes_prompt: true, _terminal_mode: Some(terminal_mode) }
    }

    /// Asking shows that the last line has been dealt with.
    pub fn next(&mut self) -> Option<Message> {
        if std::mem::take(&mut self.owes_prompt) {
            // If the editor has gone, the end of its messages says so.
            let _ = self.prompt.as_ref().map(|prompt| prompt.send(()));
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

/// `None` for a line of Lua, in which only a label begins with a colon.
pub fn parse_command(line: &str) -> Option<Result<Command, String>> {
    let mut words = line.split_whitespace();
    let name = words.next().filter(|word| word.starts_with(':') && !word.starts_with("::"))?;
    let count = words.next().map(|word| word.parse().ok().filter(|&count| count > 0 && words.next().is_none()));
    Some(Ok(match (name, count) {
        (":pause", None) => Command::Pause,
        (":resume", None) => Command::Resume,
        (":step", None | Some(Some(_))) => Command::Step(count.flatten().unwrap_or(1)),
        (":rewind", None | Some(Some(_))) => Command::Rewind(count.flatten()),
        (":save", None) => Command::QuickSave,
        (":load", None) => Command::QuickLoad,
        (":replay", None) => Command::Replay,
        (":restart", None) => Command::Restart,
        (":help", None) => Command::Help,
        (":quit", None) => Command::Quit,
        _ => {
            return Some(Err(match COMMANDS.iter().find(|(known, ..)| *known == name) {
                Some((_, "", _)) => format!("{name} takes no argument"),
                Some(_) => format!("{name} takes a number of frames, from 1"),
                None => format!("there is no command {name:.40}; :help lists them"),
            }));
        }
    }))
}

pub fn help() -> String {
    let row = |(name, argument, meaning)| format!("\n  {:13}{meaning}", format!("{name} {argument}"));
    format!("Type an expression to see its value, statements to run them, or:{}", COMMANDS.map(row).concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_command_works_and_is_in_the_manual() {
        for (name, ..) in COMMANDS {
            assert!(matches!(parse_command(name), Some(Ok(_))), "{name}");
            assert!(include_str!("../../../../../docs/live-coding.md").contains(&format!("`{name}")), "{name}");
        }
    }

    #[test]
    fn counts_are_checked_and_labels_are_lua() {
        assert_eq!(parse_command(" :step 12 "), Some(Ok(Command::Step(12))));
        for line in [":step 0", ":step -1", ":step 1 2", ":pause 1", ":stop"] {
            assert!(matches!(parse_command(line), Some(Err(_))), "{line}");
        }
        assert_eq!(parse_command("::top:: x=1"), None);
    }
}

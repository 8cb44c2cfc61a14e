//! The prompt on a terminal: line editing, history, completion and entries of several lines.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use kart8_console::Machine;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, CompletionType, Config, Context, Editor, ExternalPrinter, Helper};

use super::entry::all_commands;
use super::message::Message;
use crate::platform::terminal;

const HISTORY_LENGTH: usize = 1000;
/// The game answers between frames, unless it is busy with a replay.
const COMPLETION_TIMEOUT: Duration = Duration::from_millis(500);
/// Output piles up while the editor asks a question of its own. This is a minute of it.
const WAITING_TEXTS: usize = 3600;

/// Reads a line whenever `prompts` allows, until the user quits or the game is over.
pub fn run(messages: &SyncSender<Message>, prompts: &Receiver<()>, history: &Path) {
    if let Err(error) = read_lines(messages, prompts, history) {
        terminal::say(&format!("warning: the REPL cannot use the terminal: {error}"));
    }
}

fn read_lines(messages: &SyncSender<Message>, prompts: &Receiver<()>, history: &Path) -> rustyline::Result<()> {
    let config = Config::builder().behavior(Behavior::PreferTerm).completion_type(CompletionType::List);
    let mut editor = Editor::<_, DefaultHistory>::with_config(config.max_history_size(HISTORY_LENGTH)?.build())?;
    editor.set_helper(Some(Assistant { messages: messages.clone(), line_is_empty: Cell::new(true) }));
    let above_prompt = editor.create_external_printer().ok().map(print_on_thread);
    // A history that cannot be read or kept is no reason to refuse entries.
    let _ = editor.load_history(history);
    let _ = history.parent().map(fs::create_dir_all);
    terminal::say("Type Lua, or :help for the commands.");
    while prompts.recv().is_ok() {
        terminal::set_prompt(above_prompt.clone());
        let read = editor.readline("> ");
        terminal::set_prompt(None);
        let line = match read {
            Ok(line) => {
                if editor.add_history_entry(&line)? {
                    let _ = editor.append_history(history);
                }
                line
            }
            Err(ReadlineError::Interrupted) if editor.helper().is_some_and(|helper| !helper.line_is_empty.get()) => {
                String::new()
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => ":quit".to_owned(),
            Err(error) => return Err(error),
        };
        if messages.send(Message::Line(line)).is_err() {
            break;
        }
    }
    Ok(())
}

/// The printer blocks while the editor is busy, and the game must not.
fn print_on_thread(mut printer: impl ExternalPrinter + Send + 'static) -> SyncSender<String> {
    let (sender, texts) = mpsc::sync_channel::<String>(WAITING_TEXTS);
    thread::spawn(move || {
        while let Ok(first) = texts.recv()
            && printer.print(std::iter::once(first).chain(texts.try_iter()).collect()).is_ok()
        {}
    });
    sender
}

struct Assistant {
    messages: SyncSender<Message>,
    /// Ctrl-C clears a line, and quits only when there is none.
    line_is_empty: Cell<bool>,
}

impl Assistant {
    fn names_in(&self, path: Vec<String>) -> Option<Vec<String>> {
        let (reply, names) = mpsc::channel();
        self.messages.send(Message::Complete { path, reply }).ok()?;
        names.recv_timeout(COMPLETION_TIMEOUT).ok()
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let (stem, mut names) = if typed.starts_with(':') {
            (typed, all_commands().map(|(name, ..)| name.to_owned()).collect())
        } else {
            let (path, stem) = split_name(typed);
            (stem, self.names_in(path).unwrap_or_default())
        };
        names.retain(|name| name.starts_with(stem));
        Ok((cursor - stem.len(), names))
    }
}

/// The tables and the unfinished name with which `code` ends: `hero`, `bag` and `k` for `1+hero.bag.k`.
fn split_name(code: &str) -> (Vec<String>, &str) {
    let is_outside =
        |character: char| character.is_ascii() && !character.is_alphanumeric() && !"_.:".contains(character);
    let chain = code.rsplit(is_outside).next().and_then(|chain| chain.rsplit("..").next()).unwrap_or_default();
    let mut parts = chain.split(['.', ':']);
    let stem = parts.next_back().unwrap_or_default();
    (parts.map(str::to_owned).collect(), stem)
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let is_unfinished = Machine::is_unfinished_entry(context.input());
        Ok(if is_unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Hinter for Assistant {
    type Hint = String;

    /// Nothing else shows the line as it is typed.
    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<String> {
        self.line_is_empty.set(line.is_empty());
        None
    }
}

impl Highlighter for Assistant {}

impl Helper for Assistant {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completion_follows_fields_and_methods() {
        assert_eq!(split_name("1+hero.bag:k"), (vec!["hero".to_owned(), "bag".to_owned()], "k"));
        assert_eq!(split_name("name..sc"), (vec![], "sc"));
        assert_eq!(split_name("max("), (vec![], ""));
    }
}

//! Commands that come from outside the game: saves in an editor, and lines at the prompt.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};
use kart8_player::{Command, Deadline, Session};

use super::repl::{self, Entry, Message, Repl};
use crate::platform::pacing::Slice;
use crate::platform::terminal;
use crate::platform::watcher::Watcher;
use crate::project::OfferedCarts;

pub struct Live {
    carts: Rc<OfferedCarts>,
    watcher: Option<Watcher>,
    repl: Option<Repl>,
}

impl Live {
    /// Watches the cart's files if the session expects that.
    pub fn new(session: &Session, carts: Rc<OfferedCarts>) -> Result<Self> {
        let mut watcher = None;
        if session.is_watched() {
            let files = dependencies(session, &carts);
            ensure!(
                session.has_picker() || !files.is_empty(),
                "a bundled cart has no files to watch; name a cart's file"
            );
            watcher = Some(Watcher::new(files, Instant::now()));
        }
        Ok(Self { carts, watcher, repl: None })
    }

    /// Takes over standard input, until this is dropped.
    pub fn open_repl(&mut self, data_folder: &Path) {
        self.repl = Some(Repl::open(data_folder));
    }

    /// Whether an edit or an entry may yet come.
    pub fn is_attended(&self) -> bool {
        self.watcher.is_some() || self.repl.is_some()
    }

    pub fn look_for_saves(&mut self, session: &mut Session) {
        if let Some(watcher) = &mut self.watcher
            && watcher.has_news(|| dependencies(session, &self.carts), Instant::now())
        {
            session.send(Command::Reload);
            watcher.look(dependencies(session, &self.carts), Instant::now());
        }
    }

    /// Takes one message from the prompt, once the one before has had its whole effect. Tells whether it did, and the
    /// session's events must then be handled, so that an answer comes before the next prompt.
    pub fn serve_repl(&mut self, session: &mut Session, slice: &Slice) -> bool {
        let Some(repl) = &mut self.repl else { return false };
        if !session.is_ready_for_command() || slice.has_passed() {
            return false;
        }
        match repl.next() {
            Some(Message::Line(line)) => match repl::parse_entry(&line) {
                Ok(Entry::Command(command)) => session.send(command),
                Ok(Entry::Help) => terminal::say(&repl::help()),
                Ok(Entry::Blank) => {}
                Err(mistake) => terminal::say(&format!("error: {mistake}")),
            },
            Some(Message::Complete { path, reply }) => {
                let path: Vec<_> = path.iter().map(String::as_str).collect();
                // The line editor may have given up waiting.
                let _ = reply.send(session.names_in(&path));
            }
            Some(Message::End) => self.repl = None,
            None => return false,
        }
        true
    }
}

/// Where the files are that the cart has read or looked for. A bundled cart has none.
fn dependencies(session: &Session, carts: &OfferedCarts) -> Vec<PathBuf> {
    let (Some(machine), Some(folder)) = (session.machine(), carts.folder()) else { return Vec::new() };
    machine.dependencies().iter().map(|path| folder.root().join(path)).collect()
}

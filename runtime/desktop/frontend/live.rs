//! Commands that come from outside the game: saves in an editor, lines at the prompt, and a debugger's requests.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use anyhow::{Result, ensure};
use kart8_player::{Command, Deadline, Event, Session};

use super::dap::Adapter;
use super::repl::{self, Debugging, Entry, Message, Repl};
use crate::platform::pacing::Slice;
use crate::platform::terminal;
use crate::platform::watcher::Watcher;
use crate::project::OfferedCarts;

pub struct Live {
    carts: Rc<OfferedCarts>,
    watcher: Option<Watcher>,
    repl: Option<Repl>,
    debugging: Debugging,
    adapter: Option<Rc<RefCell<Adapter>>>,
}

impl Live {
    /// Watches the cart's files if the session expects that.
    pub fn new(session: &Session, carts: Rc<OfferedCarts>) -> Result<Self> {
        let mut watcher = None;
        if session.is_watched() {
            let files = dependencies(session, &carts);
            ensure!(
                session.has_picker() || !files.is_empty(),
                "a bundled cart has no files to watch, nor has one in a zip; name a cart's file"
            );
            watcher = Some(Watcher::new(files, Instant::now()));
        }
        Ok(Self { carts, watcher, repl: None, debugging: Debugging::default(), adapter: None })
    }

    /// Takes over standard input, until this is dropped.
    pub fn open_repl(&mut self, data_folder: &Path) {
        self.repl = Some(Repl::open(data_folder));
    }

    /// Gives the place to send the session's events to.
    pub fn attach(&mut self, adapter: Rc<RefCell<Adapter>>, session: &mut Session) -> Sender<Event> {
        let folder = self.carts.folder().and_then(|_| std::path::absolute(self.carts.shown_folder().join(".")).ok());
        self.adapter.insert(adapter).borrow_mut().attach(session, folder)
    }

    pub fn is_debugged(&self) -> bool {
        self.adapter.is_some()
    }

    pub fn serve_adapter(&self, session: &mut Session) {
        if let Some(adapter) = &self.adapter {
            adapter.borrow_mut().serve(session);
        }
    }

    pub fn wait_for_adapter(&self) {
        if let Some(adapter) = &self.adapter {
            adapter.borrow_mut().idle();
        }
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
        if self.debugging.is_waiting(session) || !session.is_ready_for_command() || slice.has_passed() {
            return false;
        }
        match repl.next() {
            Some(Message::Line(line)) => match repl::parse_entry(&line) {
                Ok(Entry::Command(Command::Evaluate(code))) if self.debugging.takes_entries(session) => {
                    let answer = self.debugging.enter(&code, session);
                    session.events().answer(answer);
                }
                Ok(Entry::Debug { name, argument }) => {
                    if let Err(mistake) = self.debugging.obey(name, &argument, session, &self.carts.shown_folder()) {
                        terminal::say(&format!("error: {mistake}"));
                    }
                }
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
            Some(Message::End) => {
                self.repl = None;
                session.detach_debugger();
            }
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

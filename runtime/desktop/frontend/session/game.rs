//! A machine with the cart that the user chose in it.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use kart8_console::{Area, Button, Buttons, CartError, Files, Input, Machine, Options, Status};

use super::saves::Saves;
use crate::frontend::controls::anyones;
use crate::frontend::diagnostics;
use crate::frontend::live::profile::Profile;
use crate::platform::terminal;
use crate::project::CartFiles;

pub struct Game {
    pub machine: Machine,
    pub source: CartFiles,
    pub profile: Option<Profile>,
    failure_reported: bool,
    ignored: Buttons,
    pause_held: bool,
}

impl Game {
    pub fn start(source: CartFiles, saves: &Rc<RefCell<Saves>>, options: Options) -> Result<Self> {
        let files = Surroundings { source: source.clone(), saves: Rc::clone(saves) };
        let machine = source.trusting_includes(|| Machine::new(files, &source.cart, options))?;
        Ok(Self { machine, source, profile: None, failure_reported: false, ignored: Buttons(0), pause_held: false })
    }

    /// Hides each button from the cart until it has been up, so that the press that chose the cart goes no further.
    pub fn ignore_held_buttons(&mut self) {
        self.ignored = Buttons(u8::MAX);
    }

    /// Runs a frame, and tells whether pause was newly pressed in it. `input` is left as the cart saw it.
    pub fn step(&mut self, input: &mut Input, frame: u64) -> bool {
        self.ignored.0 &= anyones(input).0;
        input.buttons.iter_mut().for_each(|held| held.0 &= !self.ignored.0);
        match self.profile.as_mut().filter(|_| *self.machine.status() == Status::Running) {
            Some(profile) => profile.step(&mut self.machine, input, frame),
            None => self.machine.step(input),
        }
        let was_held = std::mem::replace(&mut self.pause_held, anyones(input).contains(Button::Pause));
        self.pause_held && !was_held
    }

    /// Reads the cart afresh. If it cannot be read, the old one runs on.
    pub fn restart(&mut self) -> Result<()> {
        self.source.trusting_includes(|| self.machine.restart())?;
        self.failure_reported = false;
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        matches!(self.machine.status(), Status::Running)
    }

    pub fn failure(&self) -> Option<&CartError> {
        match self.machine.status() {
            Status::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// Shows the cart's error on standard error, once.
    pub fn report_failure(&mut self) {
        if let Some(error) = self.failure().filter(|_| !self.failure_reported) {
            diagnostics::report(error, &self.source.shown_folder);
        }
        self.failure_reported = self.failure().is_some();
    }

    pub fn expect_new_failure(&mut self) {
        self.failure_reported = false;
    }

    pub fn report_profile(&mut self) {
        if let Some(profile) = &self.profile {
            terminal::say(&profile.report(&self.machine.profile(), &self.source.shown_folder));
        }
    }

    /// The file of the cart now running, unless it is bundled.
    pub fn file(&self) -> Option<PathBuf> {
        self.source.disk()?.folder().find(self.machine.cart_path()).ok()
    }
}

/// All that a cart can read.
struct Surroundings {
    source: CartFiles,
    saves: Rc<RefCell<Saves>>,
}

impl Files for Surroundings {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        match area {
            Area::Data => self.saves.borrow_mut().read(path),
            _ => self.source.read(area, path),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.source.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.saves.borrow_mut().identify_folder(self.source.folder_identity())
    }
}

//! A machine with the cart that the user chose in it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use kart8_console::saves::states_folder;
use kart8_console::{Area, Button, Buttons, Files, Input, LoadError, Machine, Options, Status};

use crate::carts::{Carts, trust_includes, trusting_includes};
use crate::event::{Event, Events};
use crate::input::anyones;
use crate::profile::Profile;
use crate::saves::RunSaves;

pub struct Game {
    pub machine: Machine,
    pub profile: Option<Profile>,
    /// Whether the cart itself has asked to end.
    pub has_shut_down: bool,
    carts: Rc<dyn Carts>,
    /// Of the cart that the user chose, which may since have loaded another.
    path: String,
    failure_is_reported: bool,
    ignored: Buttons,
    pause_held: bool,
}

impl Game {
    pub fn start(files: GameFiles, path: String, options: Options) -> Result<Self, LoadError> {
        let carts = Rc::clone(&files.carts);
        let machine = trusting_includes(&*carts, || Machine::new(files, &path, options))?;
        Ok(Self {
            machine,
            profile: None,
            has_shut_down: false,
            carts,
            path,
            failure_is_reported: false,
            ignored: Buttons(0),
            pause_held: false,
        })
    }

    /// Hides each button from the cart until it has been up, so that the press that chose the cart goes no further.
    pub fn ignore_held_buttons(&mut self) {
        self.ignored = Buttons(u8::MAX);
    }

    /// Runs a frame, and tells whether pause was newly pressed in it. `input` is left as the cart saw it.
    pub fn step(&mut self, input: &mut Input, frame: u64) -> bool {
        self.hide_ignored_buttons(input);
        match &mut self.profile {
            Some(profile) if *self.machine.status() == Status::Running => profile.step(&mut self.machine, input, frame),
            _ => self.machine.step(input),
        }
        let was_held = std::mem::replace(&mut self.pause_held, anyones(input).contains(Button::Pause));
        self.pause_held && !was_held
    }

    pub fn hide_ignored_buttons(&mut self, input: &mut Input) {
        self.ignored.0 &= anyones(input).0;
        for held in &mut input.buttons {
            held.0 &= !self.ignored.0;
        }
    }

    /// Reads the cart afresh. If it cannot be read, the old one runs on.
    pub fn restart(&mut self) -> Result<(), LoadError> {
        trusting_includes(&*self.carts, || self.machine.restart())?;
        self.failure_is_reported = false;
        Ok(())
    }

    /// Lets the cart include what it names now, for a reload, which runs cart code and so must stay confined.
    pub fn trust_includes(&self) {
        trust_includes(&*self.carts, &self.path);
    }

    pub fn is_running(&self) -> bool {
        *self.machine.status() == Status::Running
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.machine.status(), Status::Failed(_))
    }

    /// Where its save states are kept in the store.
    pub fn states_folder(&self) -> String {
        states_folder(&self.carts.folder_identity(), &self.path)
    }

    /// Reports each failure once.
    pub fn report_failure(&mut self, events: &mut Events) {
        match self.machine.status() {
            Status::Failed(_) if self.failure_is_reported => {}
            Status::Failed(error) => {
                events.push(Event::Failure(error.clone()));
                self.failure_is_reported = true;
            }
            _ => self.failure_is_reported = false,
        }
    }

    pub fn report_profile(&mut self, events: &mut Events) {
        if let Some(profile) = self.profile.take() {
            events.push(Event::Profile(profile.so_far(&self.machine)));
        }
    }
}

/// All that a cart can read.
#[derive(Clone)]
pub struct GameFiles {
    pub carts: Rc<dyn Carts>,
    pub saves: Rc<RefCell<RunSaves>>,
}

impl Files for GameFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        match area {
            Area::Data => self.saves.borrow_mut().read(path),
            _ => self.carts.read(area, path),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.carts.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.saves.borrow_mut().identify_folder(self.carts.folder_identity())
    }
}

//! The files of an edit as they were when it was read, for when they have been spoilt since.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use kart8_console::{Area, Files};

use crate::carts::{Carts, ChosenCart, Includes};

/// A cart with its includes and pictures.
#[derive(Clone, Default)]
pub struct Edition(HashMap<(Area, String), Rc<[u8]>>);

/// It stands between the machine and the host's carts, and at most times only passes reads on.
pub struct Editions {
    carts: Rc<dyn Carts>,
    mode: RefCell<Mode>,
    last_good: RefCell<Edition>,
}

enum Mode {
    Passing,
    Recording(Edition),
    Serving(Edition),
}

impl Editions {
    pub fn new(carts: Rc<dyn Carts>) -> Self {
        Self { carts, mode: RefCell::new(Mode::Passing), last_good: RefCell::default() }
    }

    /// Runs `read`, and also gives the files that it read.
    pub fn record<T>(&self, read: impl FnOnce() -> T) -> (T, Edition) {
        self.mode.replace(Mode::Recording(Edition::default()));
        let result = read();
        match self.mode.replace(Mode::Passing) {
            Mode::Recording(edition) => (result, edition),
            Mode::Passing | Mode::Serving(_) => (result, Edition::default()),
        }
    }

    /// Runs `read` with an edition's files in place of the host's.
    pub fn serve<T>(&self, edition: &Edition, read: impl FnOnce() -> T) -> T {
        self.mode.replace(Mode::Serving(edition.clone()));
        let result = read();
        self.mode.replace(Mode::Passing);
        result
    }

    /// Notes that an edition has gone into the run. A game of several carts keeps the last good one of each.
    pub fn accept(&self, edition: Edition) {
        self.last_good.borrow_mut().0.extend(edition.0);
    }

    pub fn last_good(&self) -> Edition {
        self.last_good.borrow().clone()
    }
}

#[warn(clippy::missing_trait_methods, reason = "each must be passed on")]
impl Carts for Editions {
    fn titles(&self) -> Vec<String> {
        self.carts.titles()
    }

    fn choose(&self, index: usize) -> io::Result<ChosenCart> {
        self.last_good.take();
        self.carts.choose(index)
    }

    fn choose_path(&self, path: &str) -> io::Result<ChosenCart> {
        self.last_good.take();
        self.carts.choose_path(path)
    }

    fn gather_saves(&self) {
        self.carts.gather_saves();
    }

    fn set_includes(&self, includes: Includes) {
        self.carts.set_includes(includes);
    }
}

#[warn(clippy::missing_trait_methods, reason = "each must be passed on")]
impl Files for Editions {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        match &mut *self.mode.borrow_mut() {
            Mode::Passing => self.carts.read(area, path),
            Mode::Recording(edition) => {
                let bytes = self.carts.read(area, path)?;
                edition.0.insert((area, path.to_owned()), bytes.as_slice().into());
                Ok(bytes)
            }
            Mode::Serving(edition) => match edition.0.get(&(area, path.to_owned())) {
                Some(bytes) => Ok(bytes.to_vec()),
                None => self.carts.read(area, path),
            },
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.carts.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.carts.folder_identity()
    }
}

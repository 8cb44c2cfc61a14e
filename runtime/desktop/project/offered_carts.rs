//! The carts that a run was given: one, or those of a folder to choose among.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use kart8_console::{Area, Files};
use kart8_disk::DataFolder;
use kart8_player::{Carts, ChosenCart, Includes};

use super::cart_files::CartFiles;
use super::cstore;
use super::target::Target;
use super::title::title;
use crate::platform::folder::Folder;
use crate::platform::terminal;

pub struct OfferedCarts {
    /// Empty if there is just one.
    choices: Vec<PathBuf>,
    chosen: RefCell<Option<CartFiles>>,
    data: DataFolder,
    /// The carts whose `cstore` data is known to be remembered. `None` while the run leaves the player's saves alone.
    remembered: RefCell<Option<BTreeSet<String>>>,
}

impl OfferedCarts {
    pub fn new(target: Target, data: DataFolder) -> Self {
        let (choices, chosen) = match target {
            Target::Cart(files) => (Vec::new(), Some(files)),
            Target::Folder(choices) => (choices, None),
        };
        Self { choices, chosen: RefCell::new(chosen), data, remembered: RefCell::new(None) }
    }

    /// Has the `cstore` data of a cart that the chosen one has stored into follow it when it moves.
    pub fn remember_stored(&self, cart: &str) {
        let is_new = self.remembered.borrow_mut().as_mut().is_some_and(|carts| carts.insert(cart.to_owned()));
        if is_new {
            self.remember_all(&[cart.to_owned()]);
        }
    }

    /// Does so for those of `paths` that have data, and notes what the chosen cart looks like now.
    pub fn remember_all(&self, paths: &[String]) {
        if self.remembered.borrow().is_some()
            && let Some(files) = self.chosen()
        {
            // A data folder that cannot be written has been reported by the save itself.
            let _ = cstore::remember(&self.data, &files, paths);
        }
    }

    pub fn chosen(&self) -> Option<CartFiles> {
        self.chosen.borrow().clone()
    }

    /// The chosen cart's folder, unless the cart is part of the program.
    pub fn folder(&self) -> Option<Folder> {
        Some(self.chosen.borrow().as_ref()?.disk()?.folder().clone())
    }

    /// Where a file of that folder is.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        self.folder()?.find(path).ok()
    }

    /// That folder as the user would write it, for messages.
    pub fn shown_folder(&self) -> PathBuf {
        self.chosen.borrow().as_ref().map(|files| files.shown_folder.clone()).unwrap_or_default()
    }
}

impl Carts for OfferedCarts {
    fn titles(&self) -> Vec<String> {
        self.choices.iter().map(title).collect()
    }

    fn choose(&self, index: usize) -> io::Result<ChosenCart> {
        if let Some(path) = self.choices.get(index) {
            let files = CartFiles::on_disk(path).map_err(|error| io::Error::other(error.root_cause().to_string()))?;
            self.chosen.replace(Some(files));
        }
        self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.choose(0)
    }

    fn gather_saves(&self) {
        let Some(files) = self.chosen() else { return };
        if let Err(error) = cstore::follow(&self.data, &files) {
            terminal::say(&format!("warning: {error:#}"));
        }
        self.remembered.replace(Some(BTreeSet::new()));
        self.remember_all(&[]);
    }

    fn set_includes(&self, includes: Includes) {
        if let Some(files) = &*self.chosen.borrow() {
            files.set_includes(includes);
        }
    }
}

impl Files for OfferedCarts {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.chosen.borrow().as_ref().map(Files::folder_identity).unwrap_or_default()
    }
}

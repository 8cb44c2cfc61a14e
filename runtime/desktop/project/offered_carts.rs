//! The carts that a run was given: one, or those of a folder to choose among.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use kart8_console::{Area, Files};
use kart8_player::{Carts, ChosenCart, Includes};

use super::cart_files::CartFiles;
use super::target::Target;
use super::title::title;
use crate::platform::folder::Folder;

pub struct OfferedCarts {
    /// Empty if there is just one.
    choices: Vec<PathBuf>,
    chosen: RefCell<Option<CartFiles>>,
}

impl OfferedCarts {
    pub fn new(target: Target) -> Self {
        match target {
            Target::Cart(files) => Self { choices: Vec::new(), chosen: RefCell::new(Some(files)) },
            Target::Folder(choices) => Self { choices, chosen: RefCell::new(None) },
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

//! The carts that a run was given: one, or those of a folder or a zip to choose among.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use kart8_console::{Area, Files};
use kart8_disk::DataFolder;
use kart8_player::{Carts, ChosenCart, Includes};

use super::cart_files::CartFiles;
use super::collection::{Collection, Parts};
use super::cstore;
use super::target::Target;
use super::title::title;
use crate::platform::folder::Folder;
use crate::platform::terminal;

pub struct OfferedCarts {
    /// `None` if there is just one.
    collection: Option<Collection>,
    /// What the picker lists, if there is one.
    choices: OnceCell<Vec<PathBuf>>,
    parts: RefCell<Parts>,
    chosen: RefCell<Option<CartFiles>>,
    data: DataFolder,
    /// The carts whose `cstore` data is known to be remembered. `None` while the run leaves the player's saves alone.
    remembered: RefCell<Option<BTreeSet<String>>>,
}

impl OfferedCarts {
    pub fn new(target: Target, data: DataFolder) -> Self {
        let (collection, chosen) = match target {
            Target::Cart(files) => (None, Some(files)),
            Target::Collection(collection) => (Some(collection), None),
        };
        Self {
            collection,
            choices: OnceCell::new(),
            parts: RefCell::default(),
            chosen: RefCell::new(chosen),
            data,
            remembered: RefCell::new(None),
        }
    }

    /// Lets `load("#id")` find these too.
    pub fn with_parts(self, parts: Parts) -> Self {
        Self { parts: RefCell::new(parts), ..self }
    }

    pub fn collection(&self) -> Option<&Collection> {
        self.collection.as_ref()
    }

    fn choices(&self) -> &[PathBuf] {
        self.choices.get_or_init(|| self.collection.as_ref().map(Collection::picker_carts).unwrap_or_default())
    }

    fn switch_to(&self, cart: &Path) -> io::Result<ChosenCart> {
        let files = CartFiles::on_disk(cart).map_err(|error| io::Error::other(error.root_cause().to_string()))?;
        self.parts.borrow_mut().forget();
        self.chosen.borrow_mut().insert(files).choose(0)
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
        self.choices().iter().map(title).collect()
    }

    fn choose(&self, index: usize) -> io::Result<ChosenCart> {
        match self.choices().get(index) {
            Some(cart) => self.switch_to(cart),
            None => self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.choose(0),
        }
    }

    fn choose_path(&self, path: &str) -> io::Result<ChosenCart> {
        self.switch_to(&self.collection.as_ref().ok_or(ErrorKind::NotFound)?.place(path)?)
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
        let id = path.strip_prefix('#').and_then(|name| name.strip_suffix(".p8.png"));
        match (self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.read(area, path), id) {
            (Err(error), Some(id)) if area == Area::Cart => self.parts.borrow().read(id).ok_or(error),
            (read, _) => read,
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.chosen.borrow().as_ref().ok_or(ErrorKind::NotFound)?.list(folder)
    }

    fn folder_identity(&self) -> String {
        self.chosen.borrow().as_ref().map(Files::folder_identity).unwrap_or_default()
    }
}

//! The files of the data folder as a run sees them, and when the host hears of changes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Board;
use super::cart_data::{CartData, is_cart_data_path};
use super::cstore::UnsentStore;
use super::stored::{anonymise, resolve_stored};
use crate::Request;
use crate::archive::Archive;
use crate::saves::{StoredData, cart_data};

/// The most `cstore` files in a save state: many times what one run may write.
const MOST_STORED_FILES: usize = 1024;

/// What a run has saved.
#[derive(Clone, Default)]
pub struct WrittenSaves {
    /// Files of the data folder that have changed during this run; `None` for one that was set aside.
    written: BTreeMap<String, Option<Rc<[u8]>>>,
    /// Those of them that the host has yet to hear of.
    unsent: BTreeSet<String>,
    pub(super) cart_data: CartData,
    /// By the path of the cart that was stored into.
    pub(super) unsent_stores: BTreeMap<String, UnsentStore>,
    /// The carts whose `cstore` files are among those written.
    stored_carts: BTreeSet<String>,
}

impl WrittenSaves {
    pub(super) fn write(&mut self, path: String, contents: Vec<u8>) {
        self.written.insert(path.clone(), Some(contents.into()));
        self.unsent.insert(path);
    }

    /// Changes a file for the run alone.
    pub(super) fn overlay(&mut self, path: String, contents: Rc<[u8]>) {
        self.written.insert(path, Some(contents));
    }

    pub(super) fn write_store(&mut self, cart_path: &str, path: String, data: &StoredData) {
        self.stored_carts.insert(cart_path.to_owned());
        self.write(path, data.to_file());
    }

    /// What the next cart starts with.
    pub fn closed(&self) -> Self {
        Self { written: self.written.clone(), stored_carts: self.stored_carts.clone(), ..Self::default() }
    }

    pub(super) fn written_paths(&self) -> impl Iterator<Item = &String> {
        self.written.keys()
    }
}

impl Board {
    /// What the run has made of a file by now, if it has changed it, whether or not the host has heard.
    pub fn written_save(&self, path: &str) -> Option<Option<Rc<[u8]>>> {
        match self.changed_cart_data() {
            Some((open, contents)) if open == path => Some(Some(contents.into())),
            _ => self.saves.written.get(path).cloned(),
        }
    }

    /// Hands the host whatever has changed.
    pub fn flush_saves(&mut self) {
        self.write_cart_data();
        for path in std::mem::take(&mut self.saves.unsent) {
            if let Some(Some(contents)) = self.saves.written.get(&path) {
                self.requests.push(Request::Save { path, contents: contents.to_vec() });
            }
        }
        self.send_stores();
    }

    /// The files that the run has written, once they are flushed. Those of a state lie over the host's without
    /// replacing them. A `cstore` file goes by its cart, since its own name depends on where that lies.
    pub(super) fn transfer_saves(&mut self, archive: &mut Archive, first_cart: &str) {
        self.transfer_cart_data(archive);
        let file = |name: &String, path: &String| Some((name.clone(), self.saves.written.get(path)?.clone()?));
        let numbers = self.saves.written_paths().filter(|path| is_cart_data_path(path));
        let mut numbers: Vec<_> = numbers.filter_map(|path| file(path, path)).collect();
        let stores = self.saves.stored_carts.iter();
        let mut stores: Vec<_> = stores.filter_map(|cart| file(cart, &self.cstore_path(cart))).collect();
        for (cart, _) in &mut stores {
            anonymise(cart, first_cart);
        }
        archive.each(&mut [&mut numbers, &mut stores]);
        if !archive.is_reading() {
            return;
        }
        for (path, contents) in numbers {
            archive.require(is_cart_data_path(&path) && cart_data::parse(&contents).is_some());
            self.saves.overlay(path, contents);
        }
        archive.require(stores.len() <= MOST_STORED_FILES);
        for (mut cart, contents) in stores {
            if archive.check().is_err() {
                return;
            }
            resolve_stored(archive, &mut cart, first_cart);
            archive.require(StoredData::parse(&contents).is_some());
            self.saves.overlay(self.cstore_path(&cart), contents);
            self.saves.stored_carts.insert(cart);
        }
    }

    /// Looks for the saves of a state that has been loaded, as its own run once did.
    pub fn adopt_saves(&mut self) {
        self.adopt_cart_data();
        for path in self.saves.written_paths() {
            let _ = self.library.save(path);
        }
    }

    /// A damaged save counts as none, and is set aside rather than saved over.
    pub(super) fn read_save<T>(&mut self, path: &str, parse: fn(&[u8]) -> Option<T>) -> Option<T> {
        let found = match self.saves.written.get(path) {
            Some(contents) => Ok(contents.clone()),
            None => self.library.save(path),
        };
        let parsed = match found {
            Ok(None) => return None,
            Ok(Some(contents)) => parse(&contents),
            Err(_) => None,
        };
        if parsed.is_none() {
            self.requests.push(Request::SetAside { path: path.to_owned() });
            self.saves.written.insert(path.to_owned(), None);
        }
        parsed
    }
}

//! The files of the data folder as a run sees them, and when the host hears of changes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Board;
use super::cart_data::CartData;
use super::cstore::UnsentStore;
use crate::Request;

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
}

impl WrittenSaves {
    pub(super) fn write(&mut self, path: String, contents: Vec<u8>) {
        self.written.insert(path.clone(), Some(contents.into()));
        self.unsent.insert(path);
    }

    /// What the next cart starts with.
    pub fn closed(&self) -> Self {
        Self { written: self.written.clone(), ..Self::default() }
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

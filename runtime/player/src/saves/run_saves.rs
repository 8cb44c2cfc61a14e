//! The saves as one run sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use kart8_console::SaveFile;

use super::store::SaveStore;
use crate::event::Events;

/// How many different saves one cart, with those that it loads, may write in a run.
const MAX_SAVES: usize = 256;
const MAX_SAVE_SIZE: usize = 1 << 20;
const FOLDER_IDENTITY: &str = "cstore/folder";

pub struct RunSaves {
    /// `None` in a replay, which must neither see nor change the player's own saves.
    store: Option<Box<dyn SaveStore>>,
    /// What the run has stored, or `None` for what it has set aside. The run reads back from here, so that a
    /// failing disk does not change how it goes.
    stored: BTreeMap<String, Option<Vec<u8>>>,
    counted: BTreeSet<String>,
    unwritten: BTreeSet<String>,
    failed: BTreeSet<String>,
    /// Damaged files that could not be moved, and so must not be written over.
    protected: BTreeSet<String>,
    read_before: BTreeSet<String>,
    first_reads: Vec<(String, Vec<u8>)>,
}

impl RunSaves {
    pub fn kept_in(store: Box<dyn SaveStore>) -> Self {
        Self { store: Some(store), ..Self::isolated(BTreeMap::new()) }
    }

    pub fn isolated(saves: BTreeMap<String, Vec<u8>>) -> Self {
        Self {
            store: None,
            stored: saves.clone().into_iter().map(|(path, contents)| (path, Some(contents))).collect(),
            counted: BTreeSet::new(),
            unwritten: BTreeSet::new(),
            failed: BTreeSet::new(),
            protected: BTreeSet::new(),
            read_before: BTreeSet::new(),
            first_reads: saves.into_iter().collect(),
        }
    }

    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(stored) = self.stored.get(path) {
            return stored.clone().ok_or(ErrorKind::NotFound.into());
        }
        let contents = self.store.as_ref().ok_or(ErrorKind::NotFound)?.read(path)?;
        if self.read_before.insert(path.to_owned()) {
            self.first_reads.push((path.to_owned(), contents.clone()));
        }
        Ok(contents)
    }

    /// The names of `cstore` saves depend on the cart's folder. A recording keeps that folder's identity as if it were
    /// a save, so that a replay elsewhere finds the others.
    pub fn identify_folder(&mut self, actual: String) -> String {
        if let Some(Some(recorded)) = self.stored.get(FOLDER_IDENTITY) {
            return String::from_utf8_lossy(recorded).into_owned();
        }
        if self.read_before.insert(FOLDER_IDENTITY.to_owned()) {
            self.first_reads.push((FOLDER_IDENTITY.to_owned(), actual.clone().into_bytes()));
        }
        actual
    }

    /// The saves from before the run that it has come to depend on since the last call.
    pub fn take_first_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.first_reads)
    }

    /// Takes a save, which reaches the disk in [`Self::write_out`].
    pub fn save(&mut self, path: String, contents: Vec<u8>, events: &mut Events) {
        if contents.len() > MAX_SAVE_SIZE {
            events.warn_once("save size", format!("{path} is not saved: the limit is {} MiB", MAX_SAVE_SIZE >> 20));
        } else if self.counted.len() >= MAX_SAVES && !self.counted.contains(&path) {
            events.warn_once("save count", format!("{path} is not saved: the limit is {MAX_SAVES} save files a run"));
        } else {
            self.counted.insert(path.clone());
            self.unwritten.insert(path.clone());
            self.stored.insert(path, Some(contents));
        }
    }

    /// After a move in time, makes the saves that the run has written what they are at the new moment.
    pub fn agree_with(&mut self, files: Vec<SaveFile>, events: &mut Events) {
        for SaveFile { path, contents, is_written } in files {
            let is_ours = self.counted.contains(&path);
            let is_same = self.stored.get(&path).is_some_and(|stored| stored.as_deref() == contents.as_deref());
            match contents {
                Some(contents) if !is_same && (is_ours || is_written) => self.save(path, contents.to_vec(), events),
                None if !is_same && is_ours => self.withdraw(path, events),
                _ => {}
            }
        }
        self.write_out(events);
    }

    /// Removes a save that this run has made.
    fn withdraw(&mut self, path: String, events: &mut Events) {
        if let Some(store) = &self.store
            && !self.protected.contains(&path)
            && let Err(error) = store.remove(&path)
            && error.kind() != ErrorKind::NotFound
        {
            events.warn_once("saving", format!("cannot remove {}: {error}", store.describe(&path)));
        }
        self.stored.insert(path, None);
    }

    /// Gives the next cart from the picker an allowance of its own.
    pub fn renew_allowance(&mut self) {
        self.counted.clear();
    }

    /// Has the next [`Self::write_out`] try again where the disk failed.
    pub fn retry(&mut self) {
        self.unwritten.append(&mut self.failed);
    }

    pub fn write_out(&mut self, events: &mut Events) {
        while let Some(path) = self.unwritten.pop_first() {
            let (Some(store), Some(Some(contents))) = (&self.store, self.stored.get(&path)) else { continue };
            let written = if self.protected.contains(&path) {
                Err(io::Error::other("a damaged save is in the way"))
            } else {
                store.write(&path, contents)
            };
            self.failed.remove(&path);
            if let Err(error) = written {
                events.warn_once("saving", format!("cannot save {}: {error}", store.describe(&path)));
                self.failed.insert(path);
            }
        }
    }

    pub fn set_aside(&mut self, path: &str, events: &mut Events) {
        self.stored.insert(path.to_owned(), None);
        let Some(store) = &self.store else { return };
        let outcome = match store.set_aside(path) {
            Ok(name) => format!("set aside as {name}"),
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => {
                self.protected.insert(path.to_owned());
                format!("it cannot be set aside: {error}")
            }
        };
        events.warn_once(path, format!("the save {} is damaged; {outcome}", store.describe(path)));
    }
}

//! The saves as one run sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use kart8_console::SaveFile;

use super::shared_save::SharedSave;
use super::store::SaveStore;
use crate::event::{Events, Severity};

/// How many different saves one cart, with those that it loads, may write in a run.
const MAX_SAVES: usize = 256;
const MAX_SAVE_SIZE: usize = 1 << 20;
/// A cart can look for any number of saves that are not there.
const MAX_REMEMBERED: usize = 4096;
const FOLDER_IDENTITY: &str = "cstore/folder";

pub struct RunSaves {
    /// `None` in a replay, which must neither see nor change the player's own saves.
    store: Option<Box<dyn SaveStore>>,
    /// What the run has read or saved, or `None` where there is no file. The run reads back from here, so that neither
    /// a failing disk nor another run changes how it goes.
    known: BTreeMap<String, Option<Vec<u8>>>,
    shared: BTreeMap<String, SharedSave>,
    counted: BTreeSet<String>,
    unwritten: BTreeSet<String>,
    failed: BTreeSet<String>,
    /// Damaged files that could not be moved, and so must not be written over.
    protected: BTreeSet<String>,
    first_reads: Vec<(String, Vec<u8>)>,
    /// What the running game was chosen by.
    choice: String,
    /// The folders' identities that have been recorded, by the paths that stand for them.
    identities: BTreeMap<String, String>,
}

impl RunSaves {
    pub fn kept_in(store: Box<dyn SaveStore>) -> Self {
        Self { store: Some(store), ..Self::isolated(BTreeMap::new()) }
    }

    pub fn isolated(saves: BTreeMap<String, Vec<u8>>) -> Self {
        Self {
            store: None,
            known: saves.clone().into_iter().map(|(path, contents)| (path, Some(contents))).collect(),
            shared: BTreeMap::new(),
            counted: BTreeSet::new(),
            unwritten: BTreeSet::new(),
            failed: BTreeSet::new(),
            protected: BTreeSet::new(),
            first_reads: saves.into_iter().collect(),
            choice: String::new(),
            identities: BTreeMap::new(),
        }
    }

    pub fn is_isolated(&self) -> bool {
        self.store.is_none()
    }

    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(known) = self.known.get(path) {
            return known.clone().ok_or(ErrorKind::NotFound.into());
        }
        let found = self.store.as_ref().ok_or(ErrorKind::NotFound)?.read(path);
        match &found {
            Ok(contents) => {
                self.known.insert(path.to_owned(), Some(contents.clone()));
                self.shared.insert(path.to_owned(), SharedSave::found(path, Some(contents.clone())));
                self.first_reads.push((path.to_owned(), contents.clone()));
            }
            Err(error) if error.kind() == ErrorKind::NotFound && self.known.len() < MAX_REMEMBERED => {
                self.known.insert(path.to_owned(), None);
            }
            Err(_) => {}
        }
        found
    }

    /// The names of `cstore` saves depend on the cart's folder. A recording keeps that folder's identity as if it were
    /// a save, so that a replay elsewhere finds the others. A later game from another folder gets an entry of its own.
    pub fn identify_folder(&mut self, actual: String) -> String {
        let own_path = format!("{FOLDER_IDENTITY} {}", self.choice);
        if let Some(Some(recorded)) = self.known.get(&own_path).or(self.known.get(FOLDER_IDENTITY)) {
            return String::from_utf8_lossy(recorded).into_owned();
        }
        let is_elsewhere = self.identities.get(FOLDER_IDENTITY).is_some_and(|first| *first != actual);
        let path = if is_elsewhere { own_path } else { FOLDER_IDENTITY.to_owned() };
        if self.identities.insert(path.clone(), actual.clone()).is_none() {
            self.first_reads.push((path, actual.clone().into_bytes()));
        }
        actual
    }

    /// Must come before a game starts. `choice` tells it from the others on offer.
    pub fn note_choice(&mut self, choice: String) {
        self.choice = choice;
    }

    /// The saves from before the run that it has come to depend on since the last call.
    pub fn take_first_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.first_reads)
    }

    /// Takes a save, which reaches the store in [`Self::write_out`].
    pub fn save(&mut self, path: String, contents: Vec<u8>, events: &mut Events) {
        if contents.len() > MAX_SAVE_SIZE {
            events.warn_once("save size", format!("{path} is not saved: the limit is {} MiB", MAX_SAVE_SIZE >> 20));
        } else if self.count(&path, events) {
            self.unwritten.insert(path.clone());
            self.known.insert(path, Some(contents));
        }
    }

    /// Tells whether the run may write this save.
    fn count(&mut self, path: &str, events: &mut Events) -> bool {
        if self.counted.len() >= MAX_SAVES && !self.counted.contains(path) {
            events.warn_once("save count", format!("{path} is not saved: the limit is {MAX_SAVES} save files a run"));
            return false;
        }
        self.counted.insert(path.to_owned());
        true
    }

    /// After a move in time, makes the saves that the run has written what they are at the new moment.
    pub fn agree_with(&mut self, files: Vec<SaveFile>, events: &mut Events) {
        self.write_out(events);
        for SaveFile { path, contents, is_written } in files {
            let contents = contents.as_deref();
            let is_same = self.known.get(&path).and_then(Option::as_deref) == contents;
            let is_ours = self.counted.contains(&path) || (is_written && contents.is_some());
            if !is_same && is_ours && self.count(&path, events) {
                self.move_in_time(&path, contents, events);
                self.known.insert(path, contents.map(<[u8]>::to_vec));
            }
        }
    }

    /// Takes the saves of a state that has been loaded for the run's own, and leaves the store as it is.
    pub fn adopt(&mut self, files: Vec<SaveFile>) {
        for SaveFile { path, contents, .. } in files {
            let Some(contents) = contents else { continue };
            if self.known.get(&path).and_then(Option::as_deref) != Some(&contents) {
                self.shared.entry(path.clone()).or_insert_with(|| SharedSave::found(&path, None)).adopt(&contents);
                self.known.insert(path, Some(contents.to_vec()));
            }
        }
    }

    fn move_in_time(&mut self, path: &str, contents: Option<&[u8]>, events: &mut Events) {
        let Some(store) = self.store.as_deref() else { return };
        if self.protected.contains(path) {
            return;
        }
        let save = self.shared.entry(path.to_owned()).or_insert_with(|| SharedSave::found(path, None));
        match save.move_in_time(store, contents) {
            Ok(Some(backup)) => events.log(Severity::Information, format!("the undone save is kept as {backup}")),
            Ok(None) => {}
            Err(error) => events.warn_once("saving", format!("cannot undo {}: {error}", store.describe(path))),
        }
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
            let mut written = self.write(&path);
            if written.as_ref().is_err_and(|error| error.kind() == ErrorKind::InvalidData) {
                self.move_damaged_file(&path, events);
                written = self.write(&path);
            }
            self.failed.remove(&path);
            if let Ok(Some(backup)) = &written {
                events.log(
                    Severity::Information,
                    format!("the save from before the state was loaded is kept as {backup}"),
                );
            }
            if let (Err(error), Some(store)) = (written, &self.store) {
                events.warn_once("saving", format!("cannot save {}: {error}", store.describe(&path)));
                self.failed.insert(path);
            }
        }
    }

    /// Gives the name of a backup, if it took one.
    fn write(&mut self, path: &str) -> io::Result<Option<String>> {
        let (Some(store), Some(Some(contents))) = (self.store.as_deref(), self.known.get(path)) else {
            return Ok(None);
        };
        if self.protected.contains(path) {
            return Err(io::Error::other("a damaged save is in the way"));
        }
        self.shared.entry(path.to_owned()).or_insert_with(|| SharedSave::found(path, None)).write(store, contents)
    }

    pub fn set_aside(&mut self, path: &str, events: &mut Events) {
        self.known.insert(path.to_owned(), None);
        self.move_damaged_file(path, events);
    }

    fn move_damaged_file(&mut self, path: &str, events: &mut Events) {
        self.shared.remove(path);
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

//! One save in a store that other runs may be writing too. A run changes only the slots that its own cart has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use kart8_console::saves::Slots;

use super::store::SaveStore;

pub struct SharedSave {
    path: String,
    /// The save as this run's cart had it when it was last read or written.
    own: Option<Vec<u8>>,
    /// The file as this run last found or left it.
    last_seen: Option<Vec<u8>>,
    /// Whether anyone else has written the file since this run first read it.
    is_shared: bool,
    /// The slots that hold what another run has written.
    foreign: BTreeSet<usize>,
    /// By slot, the values of other runs that this one has saved over.
    displaced: BTreeMap<usize, u32>,
    /// Whether the file holds something of this run's that no backup does.
    needs_backup: bool,
    /// Whether the cart's save has come from a save state, and has not been written since.
    is_adopted: bool,
}

impl SharedSave {
    pub fn found(path: &str, contents: Option<Vec<u8>>) -> Self {
        Self {
            path: path.to_owned(),
            own: contents.clone(),
            last_seen: contents,
            is_shared: false,
            foreign: BTreeSet::new(),
            displaced: BTreeMap::new(),
            needs_backup: false,
            is_adopted: false,
        }
    }

    pub fn adopt(&mut self, contents: &[u8]) {
        self.own = Some(contents.to_vec());
        self.is_adopted = true;
        // Going to that moment again, as a quick-load does, would write over the file.
        self.needs_backup = true;
    }

    /// Saves what the cart has changed. Gives the backup's name, if it took one.
    pub fn write(&mut self, store: &dyn SaveStore, contents: &[u8]) -> io::Result<Option<String>> {
        let _lock = store.lock();
        let current = self.read_afresh(store)?;
        let mut merged = contents.to_vec();
        let mut backup = None;
        if self.is_adopted {
            // A save that mixed two moments of a game might make no sense to it, so the state's takes the whole file.
            if current.is_some() && current != self.own {
                backup = Some(store.back_up(&self.path)?);
            }
            self.foreign.clear();
            self.displaced.clear();
        } else if self.is_shared && current.is_some() {
            let before = self.slots(self.own.as_deref())?;
            let after = self.slots(Some(contents))?;
            let mut file = self.slots(current.as_deref())?;
            for (slot, value) in file.values_mut().iter_mut().enumerate() {
                let (before, after) = (before.values()[slot], after.values()[slot]);
                if before == after {
                    continue;
                }
                if self.foreign.remove(&slot) {
                    self.displaced.insert(slot, *value);
                }
                *value = after;
            }
            merged = file.to_file();
        }
        if current.as_ref() != Some(&merged) {
            store.write(&self.path, &merged)?;
            self.needs_backup = true;
        }
        self.own = Some(contents.to_vec());
        self.last_seen = Some(merged);
        self.is_adopted = false;
        Ok(backup)
    }

    /// Makes this run's part of the file what it is at another moment. Gives the backup's name, if it took one.
    pub fn move_in_time(&mut self, store: &dyn SaveStore, contents: Option<&[u8]>) -> io::Result<Option<String>> {
        let _lock = store.lock();
        let current = self.read_afresh(store)?;
        let wanted = match &current {
            _ if !self.is_shared => contents.map(<[u8]>::to_vec),
            Some(current) => Some(self.undo_own_slots(current, contents)?),
            None => None,
        };
        let mut backup = None;
        if wanted != current {
            // A rewind undoes one save after another, and the first is the one worth keeping.
            if self.needs_backup && current.is_some() {
                backup = Some(store.back_up(&self.path)?);
                self.needs_backup = false;
            }
            match &wanted {
                Some(wanted) => store.write(&self.path, wanted)?,
                None => store.remove(&self.path)?,
            }
        }
        self.own = contents.map(<[u8]>::to_vec);
        self.last_seen = wanted;
        self.is_adopted = false;
        Ok(backup)
    }

    fn undo_own_slots(&mut self, current: &[u8], contents: Option<&[u8]>) -> io::Result<Vec<u8>> {
        let before = self.slots(self.own.as_deref())?;
        let after = self.slots(contents)?;
        let found = self.slots(Some(current))?;
        let mut file = found.clone();
        for (slot, value) in file.values_mut().iter_mut().enumerate() {
            let (before, after) = (before.values()[slot], after.values()[slot]);
            if before == after || self.foreign.contains(&slot) {
                continue;
            }
            *value = after;
            if let Some(displaced) = self.displaced.remove(&slot) {
                *value = displaced;
                self.foreign.insert(slot);
            }
        }
        Ok(if file == found { current.to_vec() } else { file.to_file() })
    }

    /// Reads the file, and notes which slots others have changed in it.
    fn read_afresh(&mut self, store: &dyn SaveStore) -> io::Result<Option<Vec<u8>>> {
        let current = match store.read(&self.path) {
            Ok(contents) => Some(contents),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if current != self.last_seen {
            let before = self.slots(self.last_seen.as_deref())?;
            let after = self.slots(current.as_deref())?;
            let slots = 0..after.values().len();
            self.foreign.extend(slots.filter(|&slot| before.values()[slot] != after.values()[slot]));
            self.is_shared = true;
            self.last_seen = current.clone();
        }
        Ok(current)
    }

    fn slots(&self, file: Option<&[u8]>) -> io::Result<Slots> {
        let Some(file) = file else { return Ok(Slots::empty(&self.path)) };
        Slots::parse(&self.path, file).ok_or_else(|| io::Error::new(ErrorKind::InvalidData, "it is damaged"))
    }
}

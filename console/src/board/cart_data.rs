//! `cartdata`: the 64 numbers in RAM that outlive a run.

use super::Board;
use crate::archive::Archive;
use crate::hardware::address::{CART_DATA, CART_DATA_SIZE};
use crate::saves::cart_data::{self, Numbers};

/// PICO-8's own limits.
const MOST_IDS: usize = 4;
const LONGEST_ID: usize = 64;

#[derive(Clone, Default)]
pub struct CartData {
    /// The path of the save that is open, and its numbers as they were last written.
    open: Option<(String, Numbers)>,
    /// Whether they have been otherwise at the end of a frame since, when a host may have seen them.
    has_changed: bool,
    /// Of every save that the running cart has opened.
    paths: Vec<String>,
}

fn is_id(id: &[u8]) -> bool {
    let is_allowed = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    (1..=LONGEST_ID).contains(&id.len()) && id.iter().all(is_allowed)
}

/// Whether a cart could have asked for this file.
pub(super) fn is_cart_data_path(path: &str) -> bool {
    let id = path.split(['/', '.']).nth(1).unwrap_or_default();
    is_id(id.as_bytes()) && cart_data::path(id) == path
}

impl Board {
    /// Tells whether there was a save.
    pub fn open_cart_data(&mut self, id: &[u8]) -> Result<bool, String> {
        if !is_id(id) {
            return Err(format!("a cartdata id has 1 to {LONGEST_ID} characters from a-z, 0-9, _ and -"));
        }
        let path = cart_data::path(&String::from_utf8_lossy(id));
        let CartData { open, paths, .. } = &mut self.saves.cart_data;
        if !paths.contains(&path) {
            if paths.len() == MOST_IDS {
                return Err(format!("a cart may use at most {MOST_IDS} cartdata ids"));
            }
            paths.push(path.clone());
        }
        if open.as_ref().is_some_and(|(open, _)| *open != path) {
            self.flush_saves();
        }
        let saved = self.read_save(&path, cart_data::parse);
        let numbers = saved.unwrap_or([0; _]);
        self.ram[CART_DATA..][..CART_DATA_SIZE].copy_from_slice(&numbers);
        self.saves.cart_data.open = Some((path, numbers));
        Ok(saved.is_some())
    }

    /// The open save's path and new contents, if its numbers have changed since it was last written.
    pub(super) fn changed_cart_data(&self) -> Option<(String, Vec<u8>)> {
        let (path, _) = self.saves.cart_data.open.as_ref()?;
        self.has_cart_data_changed().then(|| (path.clone(), cart_data::format(&self.numbers())))
    }

    fn has_cart_data_changed(&self) -> bool {
        let CartData { open, has_changed, .. } = &self.saves.cart_data;
        *has_changed || open.as_ref().is_some_and(|(_, last)| self.ram[CART_DATA..][..CART_DATA_SIZE] != *last)
    }

    /// Called at the end of each frame.
    pub fn watch_cart_data(&mut self) {
        self.saves.cart_data.has_changed = self.has_cart_data_changed();
    }

    pub(super) fn write_cart_data(&mut self) {
        if let Some((path, contents)) = self.changed_cart_data() {
            self.saves.cart_data.open = Some((path.clone(), self.numbers()));
            self.saves.cart_data.has_changed = false;
            self.saves.write(path, contents);
        }
    }

    /// The numbers in RAM count as written, so the save's file is left alone until the cart changes one.
    pub(super) fn transfer_cart_data(&mut self, archive: &mut Archive) {
        let numbers = self.numbers();
        let CartData { open, has_changed: _, paths } = &mut self.saves.cart_data;
        let mut open_path = open.take().map(|(path, _)| path);
        archive.each(&mut [&mut open_path, paths]);
        archive.require(paths.len() <= MOST_IDS && open_path.as_deref().is_none_or(is_cart_data_path));
        *open = open_path.map(|path| (path, numbers));
    }

    /// Has the open save read as its numbers stand in RAM, whatever the host has, without writing it.
    pub(super) fn adopt_cart_data(&mut self) {
        let Some((path, numbers)) = self.saves.cart_data.open.clone() else { return };
        let found = self.library.save(&path).ok().flatten();
        let file = self.written_save(&path).unwrap_or(found);
        if file.map_or(Some([0; _]), |file| cart_data::parse(&file)) != Some(numbers) {
            self.saves.overlay(path, cart_data::format(&numbers).into());
        }
    }

    fn numbers(&self) -> Numbers {
        std::array::from_fn(|index| self.ram[CART_DATA + index])
    }
}

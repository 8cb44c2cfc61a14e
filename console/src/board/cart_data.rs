//! `cartdata`: the 64 numbers in RAM that outlive a run.

use super::Board;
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

impl Board {
    /// Tells whether there was a save.
    pub fn open_cart_data(&mut self, id: &[u8]) -> Result<bool, String> {
        let is_allowed = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if !(1..=LONGEST_ID).contains(&id.len()) || !id.iter().all(is_allowed) {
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

    fn numbers(&self) -> Numbers {
        std::array::from_fn(|index| self.ram[CART_DATA + index])
    }
}

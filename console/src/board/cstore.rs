//! `cstore`: bytes that lie over a cart's data from one run to the next.

use std::rc::Rc;

use super::{Board, Rom};
use crate::cart::Cart;
use crate::saves::{CSTORE_FOLDER, StoredData, cstore_path};
use crate::{FileWrite, Files, Request};

/// PICO-8's own limit for one run.
const MOST_STORED_CARTS: usize = 64;

/// What a cart's own file would need in order to catch up with `cstore`.
#[derive(Clone)]
pub struct UnsentStore(Rc<StoredData>);

impl Board {
    /// A cart's data with its stored bytes over it. `None` if there is neither the cart nor anything stored.
    pub fn stored_rom(&mut self, path: &str, cart: Option<&Cart>) -> Option<Rom> {
        let stored = self.stored_data(path, cart);
        let mut rom = match cart {
            Some(cart) => *cart.data,
            None if stored.is_some() => *Cart::default().data,
            None => return None,
        };
        if let Some(stored) = stored {
            stored.apply(&mut rom);
        }
        Some(rom)
    }

    pub fn store_in_cart(&mut self, path: &str, address: usize, bytes: &[u8]) -> Result<(), String> {
        let save = self.cstore_path(path);
        let others = self.saves.written_paths().filter(|other| other.starts_with(CSTORE_FOLDER) && **other != save);
        if others.count() >= MOST_STORED_CARTS {
            return Err(format!("cstore may write to at most {MOST_STORED_CARTS} carts in one run"));
        }
        let cart = self.library.cart(path).ok();
        let mut stored = self.stored_data(path, cart.as_deref()).unwrap_or_default();
        stored.store(address, bytes, &cart.unwrap_or_default().data);
        self.saves.write_store(path, save, &stored);

        let unsent = self.saves.unsent_stores.entry(path.to_owned()).or_insert_with(|| UnsentStore(Rc::new(stored)));
        Rc::make_mut(&mut unsent.0).force(address, bytes);
        if path == self.cart.path {
            Rc::make_mut(&mut self.cart.rom)[address..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }

    pub(super) fn send_stores(&mut self) {
        for (path, UnsentStore(data)) in std::mem::take(&mut self.saves.unsent_stores) {
            let save = self.cstore_path(&path);
            let is_running = path == self.cart.path;
            let data = Rc::unwrap_or_clone(data);
            self.requests.push(Request::Write(FileWrite::Cstore { path, save, is_running, data }));
        }
    }

    /// Saves what the cart's later edits have changed, so that undoing one does not bring a stored byte back.
    fn stored_data(&mut self, path: &str, cart: Option<&Cart>) -> Option<StoredData> {
        let save = self.cstore_path(path);
        let found = self.read_save(&save, StoredData::parse)?;
        let Some(cart) = cart else { return Some(found) };
        let mut stored = found.clone();
        let given_way = stored.catch_up_with(&cart.data);
        if given_way > 0 {
            let text = format!(
                "{path} was edited since cstore wrote to it: the edit replaces {given_way} of the stored bytes"
            );
            self.requests.push(Request::Warning(text));
        }
        if stored != found {
            self.saves.write_store(path, save, &stored);
        }
        Some(stored)
    }

    pub(super) fn cstore_path(&self, cart_path: &str) -> String {
        cstore_path(&self.library.folder_identity(), cart_path)
    }
}

//! What `cstore` has kept in the data folder for a cart, seen from outside a run.

mod moving;
mod record;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use kart8_console::cart::{self, Cart, Format};
use kart8_console::saves::{StoredData, cstore_path};
use kart8_console::{Area, Files};
use kart8_disk::DataFolder;
use kart8_player::SaveStore;

pub use moving::{follow, remember};

use super::cart_files::CartFiles;
use super::settings;
use crate::platform::folder::Folder;
use crate::platform::{disk, terminal};
use record::Record;

/// The data for one cart.
pub struct Stored {
    /// From the first cart's folder. There need be no such file.
    pub cart: String,
    /// In the data folder.
    pub save: String,
    pub data: StoredData,
    /// How many of the cart's bytes it changes.
    pub changed: usize,
}

/// The data for this cart, and for the others that its runs have used.
pub fn find(data: &DataFolder, files: &CartFiles) -> Result<Vec<Stored>> {
    follow(data, files)?;
    let mut names = Record::earlier_of(data, files).map_or_else(BTreeSet::new, |record| record.stored);
    names.insert(files.cart.clone());
    let mut found = Vec::new();
    for name in names {
        let save = cstore_path(&files.folder_identity(), &name);
        let file = match data.read(&save) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            file => file.with_context(|| format!("cannot read {}", data.describe(&save)))?,
        };
        let stored =
            StoredData::parse(&file).with_context(|| format!("the save {} is damaged", data.describe(&save)))?;
        let cart = files.read(Area::Cart, &name).ok().and_then(|file| Cart::read(&name, &file).ok());
        let changed = stored.apply(&mut cart.unwrap_or_default().data);
        found.push(Stored { cart: name, save, data: stored, changed });
    }
    Ok(found)
}

/// Warns that what a command has made of the cart lacks its `cstore` data, if it has any.
pub fn warn_if_left_out(data_dir: Option<&Path>, files: &CartFiles) {
    let Ok(data) = settings::data_folder(data_dir) else { return };
    let found = match find(&data, files) {
        Ok(found) => found,
        Err(error) => return terminal::say(&format!("warning: {error:#}")),
    };
    let names: Vec<_> = found.iter().filter(|stored| stored.changed > 0).map(|stored| stored.cart.as_str()).collect();
    if !names.is_empty() {
        let mut command = format!("kart8 cstore {}", files.shown_folder.join(&files.cart).display());
        if let Some(data_dir) = data_dir {
            command += &format!(" --data-dir {}", data_dir.display());
        }
        terminal::say(&format!(
            "warning: what cstore has written to {} is only in the data folder, and is left out. \
             `{command} --write` puts it in the cart, and --clear discards it",
            names.join(", ")
        ));
    }
}

/// Puts the bytes into a cart's own file, which is made if need be, and gives the cart as it then is.
pub fn write_into_cart(folder: &Folder, name: &str, stored: &StoredData) -> Result<Cart> {
    let file = folder.place(name)?;
    let old = if file.exists() { disk::read_file(&file)? } else { Vec::new() };
    let new = if old.is_empty() { new_cart(&file, stored)? } else { edited_cart(&file, &old, stored)? };
    if new != old {
        disk::write_atomically(&file, &new)?;
    }
    Ok(Cart::read(&file.to_string_lossy(), &new)?)
}

fn new_cart(file: &Path, stored: &StoredData) -> Result<Vec<u8>> {
    let format = Format::of(&file.to_string_lossy()).filter(|format| *format != Format::Lua);
    let mut cart = Cart::default();
    stored.apply(&mut cart.data);
    Ok(cart.write(format.context("it is not named as a cart")?)?)
}

fn edited_cart(file: &Path, old: &[u8], stored: &StoredData) -> Result<Vec<u8>> {
    let apply = |cart: &mut Cart| {
        stored.apply(&mut cart.data);
    };
    Ok(cart::edit(&file.to_string_lossy(), old, apply)?)
}

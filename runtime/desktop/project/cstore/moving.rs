//! Bringing `cstore` data along when a cart or its folder is moved or renamed.

use std::collections::BTreeMap;
use std::fs;
use std::io;

use anyhow::{Context, Result};
use kart8_console::Files;
use kart8_console::saves::cstore_path;
use kart8_disk::DataFolder;
use kart8_player::SaveStore;

use super::record::Record;
use crate::platform::terminal;
use crate::project::cart_files::CartFiles;

/// Finds the data of the carts that have moved into this cart's folder. Tells the user of each.
///
/// A cart that is still in its old place has been copied, and keeps its data.
pub fn follow(data: &DataFolder, files: &CartFiles) -> Result<()> {
    let Some(folder) = files.place() else { return Ok(()) };
    let mut carts_here = BTreeMap::new();
    for old in Record::all(data) {
        // The data may be that of a level, stored by an editor that has moved with it.
        for name in [&files.cart, &old.cart] {
            let here = carts_here.entry(name.clone()).or_insert_with(|| Record::of_file(&folder, name));
            let Some(new) = here.as_ref().filter(|new| new.folder == folder && old.is_same_cart(new)) else { continue };
            // A cart that only looks the same does not take the data of a vanished twin in place of its own.
            let has_its_own = data.read(&cstore_path(&new.folder_identity, &new.cart)).is_ok();
            let has_moved = (&old.folder, &old.cart) != (&new.folder, &new.cart);
            if has_moved && (old.is_surely(new) || (!has_its_own && !old.is_in_place())) {
                adopt(data, &old, new.clone()).context("cannot move cstore data to the cart's new place")?;
                let from = old.folder.join(&old.cart);
                terminal::say(&format!("the cstore data of {} has followed it from {}", new.cart, from.display()));
                break;
            }
        }
    }
    Ok(())
}

fn adopt(data: &DataFolder, old: &Record, mut new: Record) -> io::Result<()> {
    let _lock = data.lock();
    // The carts that stay behind may share a cart that serves as a save.
    let others_remain = old.folder.exists() && !old.is_same_folder(&new);
    for old_name in &old.stored {
        let is_own = *old_name == old.cart;
        let new_name = if is_own { new.cart.clone() } else { old_name.clone() };
        let from = cstore_path(&old.folder_identity, old_name);
        let to = cstore_path(&new.folder_identity, &new_name);
        new.stored.insert(new_name);
        let saved_at = |path| data.locate(path).and_then(fs::metadata).and_then(|file| file.modified()).ok();
        if from == to || saved_at(&from).is_none() || (!is_own && saved_at(&from) <= saved_at(&to)) {
            continue;
        }
        if saved_at(&to).is_some() {
            data.back_up(&to)?;
        }
        data.write(&to, &data.read(&from)?)?;
        if is_own || !others_remain {
            data.remove(&from)?;
        }
    }
    new.write(data)?;
    old.remove(data)
}

/// Notes where the cart is, if there is data for it or for any of `others`, which are paths from its folder.
pub fn remember(data: &DataFolder, files: &CartFiles, others: &[String]) -> io::Result<()> {
    let identity = files.folder_identity();
    let has_data = |name: &String| data.locate(&cstore_path(&identity, name)).is_ok_and(|file| file.exists());
    let earlier = Record::earlier_of(data, files);
    let mut stored = earlier.as_ref().map(|record| record.stored.clone()).unwrap_or_default();
    stored.insert(files.cart.clone());
    stored.extend(others.iter().cloned());
    stored.retain(has_data);
    if stored.is_empty() {
        return earlier.map_or(Ok(()), |earlier| earlier.remove(data));
    }
    let Some(mut record) = Record::of(files) else { return Ok(()) };
    record.stored = stored;
    // A cart that has moved away during its run is best known as it was.
    let is_there = files.zip().unwrap_or(&record.folder.join(&record.cart)).exists();
    if is_there && earlier.as_ref() != Some(&record) {
        record.write(data)?;
    }
    Ok(())
}

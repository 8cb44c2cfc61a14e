//! Where a cart that has `cstore` data was last seen, and how to know it elsewhere.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use kart8_console::cart::{Cart, Source};
use kart8_console::{Area, Files};
use kart8_disk::DataFolder;
use kart8_player::SaveStore;
use serde::{Deserialize, Serialize};

use crate::platform::file_id::file_id;
use crate::project::cart_files::CartFiles;

const FOLDER: &str = "cstore-carts";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub folder: PathBuf,
    pub folder_identity: String,
    pub cart: String,
    /// The carts that its runs have found or left data for, by their paths from its folder.
    pub stored: BTreeSet<String>,
    folder_id: Option<String>,
    file_id: Option<String>,
    /// Checksums. The code's takes in the includes, and a cart without code has none.
    code: Option<u32>,
    data: Option<u32>,
}

impl Record {
    /// The cart as it is now, with nothing stored. `None` for one that is part of the program, or is seen from a folder
    /// above its own, which is no move.
    pub fn of(files: &CartFiles) -> Option<Self> {
        if files.cart.contains('/') {
            return None;
        }
        let folder = &files.place()?;
        let file = files.read(Area::Cart, &files.cart).ok();
        let cart = file.and_then(|file| Cart::read(&files.cart, &file).ok());
        let source = cart.as_ref().and_then(|cart| Source::expand(cart, &files.cart, files).ok());
        let code = source.as_ref().map(|source| source.text().trim_ascii()).filter(|code| !code.is_empty());
        Some(Self {
            version: VERSION,
            folder: folder.to_owned(),
            folder_identity: files.folder_identity(),
            cart: files.cart.clone(),
            stored: BTreeSet::new(),
            folder_id: file_id(folder),
            file_id: file_id(&folder.join(&files.cart)),
            code: code.map(crc32fast::hash),
            data: cart.map(|cart| crc32fast::hash(&cart.data[..])),
        })
    }

    /// Like [`Self::of`], for a cart that may not exist.
    pub fn of_file(folder: &Path, name: &str) -> Option<Self> {
        Self::of(&CartFiles::on_disk(&folder.join(name)).ok()?)
    }

    /// Whether both are of one cart, which may have been moved, renamed or edited in between.
    pub fn is_same_cart(&self, other: &Self) -> bool {
        let has_same_code = is_known_and_equal(&self.code, &other.code);
        self.is_surely(other) || (has_same_code && (self.cart == other.cart || self.data == other.data))
    }

    /// Whether the file system vouches for it. It cannot once a cart has been moved to another disk.
    pub fn is_surely(&self, other: &Self) -> bool {
        is_known_and_equal(&self.file_id, &other.file_id)
            || (self.cart == other.cart && is_known_and_equal(&self.folder_id, &other.folder_id))
    }

    pub fn is_same_folder(&self, other: &Self) -> bool {
        self.folder == other.folder || is_known_and_equal(&self.folder_id, &other.folder_id)
    }

    /// Whether the cart is still where it was last seen, even if checked out afresh, and not another of its name.
    pub fn is_in_place(&self) -> bool {
        let Some(present) = Self::of_file(&self.folder, &self.cart) else { return false };
        present.folder == self.folder && (self.folder_id == present.folder_id || self.code == present.code)
    }

    pub fn all(data: &DataFolder) -> Vec<Self> {
        let entries = data.locate(FOLDER).and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.filter_map(|entry| Self::read(data, &format!("{FOLDER}/{}", entry.file_name().display()))).collect()
    }

    /// What was last written for the cart of this name in this folder.
    pub fn earlier_of(data: &DataFolder, files: &CartFiles) -> Option<Self> {
        Self::read(data, &path_of(&files.folder_identity(), &files.cart))
    }

    fn read(data: &DataFolder, path: &str) -> Option<Self> {
        toml::from_slice(&data.read(path).ok()?).ok().filter(|record: &Self| record.version == VERSION)
    }

    pub fn write(&self, data: &DataFolder) -> io::Result<()> {
        data.write(&self.path(), toml::to_string(self).map_err(io::Error::other)?.as_bytes())
    }

    pub fn remove(&self, data: &DataFolder) -> io::Result<()> {
        data.remove(&self.path())
    }

    fn path(&self) -> String {
        path_of(&self.folder_identity, &self.cart)
    }
}

fn path_of(folder_identity: &str, cart: &str) -> String {
    format!("{FOLDER}/{folder_identity}-{:08x}.toml", crc32fast::hash(cart.as_bytes()))
}

fn is_known_and_equal<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_some() && one == other
}

//! A cart that the user chose, with the files around it.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use kart8_console::cart::{Cart, Source};
use kart8_console::{Area, Files};

use super::bundled::{self, BundledFiles};
use super::disk_files::DiskFiles;
use super::package::Package;

#[derive(Clone)]
pub struct CartFiles {
    /// The cart's path among the files.
    pub cart: String,
    /// The cart's folder as the user wrote it, for messages.
    pub shown_folder: PathBuf,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    Disk(DiskFiles),
    Bundled,
    Packed(Rc<Package>),
}

impl CartFiles {
    pub fn on_disk(path: &Path) -> Result<Self> {
        let (files, cart) = DiskFiles::around(path).with_context(|| format!("cannot read {}", path.display()))?;
        let shown_folder = match path.parent() {
            Some(parent) if !path.is_symlink() => parent,
            _ => files.folder().root(),
        };
        Ok(Self { cart, shown_folder: shown_folder.to_owned(), storage: Storage::Disk(files) })
    }

    pub fn bundled(name: &str) -> Option<Self> {
        Some(Self { cart: bundled::find(name)?, shown_folder: PathBuf::new(), storage: Storage::Bundled })
    }

    pub fn packed(package: Package) -> Self {
        Self { cart: package.cart.clone(), shown_folder: PathBuf::new(), storage: Storage::Packed(Rc::new(package)) }
    }

    /// `None` for a cart that is part of the program.
    pub fn disk(&self) -> Option<&DiskFiles> {
        match &self.storage {
            Storage::Disk(disk) => Some(disk),
            Storage::Bundled | Storage::Packed(_) => None,
        }
    }

    /// Runs `load`, which must run no cart code, with includes free to leave the folder.
    pub fn trusting_includes<T>(&self, load: impl FnOnce() -> T) -> T {
        let Some(disk) = self.disk() else { return load() };
        disk.confine_includes(false);
        let loaded = load();
        disk.confine_includes(true);
        loaded
    }

    /// Lets the cart include what it names now, and confines includes to those and the folder from then on.
    pub fn trust_includes(&self) {
        self.trusting_includes(|| {
            // Whoever loads the cart next reports what is wrong with it.
            if let Ok(bytes) = self.read(Area::Cart, &self.cart)
                && let Ok(cart) = Cart::read(&self.cart, &bytes)
            {
                let _ = Source::expand(&cart, &self.cart, self);
            }
        });
    }

    fn files(&self) -> &dyn Files {
        match &self.storage {
            Storage::Disk(disk) => disk,
            Storage::Bundled => &BundledFiles,
            Storage::Packed(package) => &**package,
        }
    }
}

impl Files for CartFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.files().read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files().list(folder)
    }

    fn folder_identity(&self) -> String {
        self.files().folder_identity()
    }
}

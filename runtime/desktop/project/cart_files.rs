//! A cart that the user chose, with the files around it.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use kart8_console::{Area, Files};
use kart8_disk::DiskFiles;
use kart8_player::package::Package;
use kart8_player::{Carts, ChosenCart, Includes};

use super::archive;
use super::bundled::{self, BundledFiles};
use super::title::title;
use super::zip_files::ZipFiles;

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
    Zip(ZipFiles),
    Bundled,
    Packed(Rc<Package>),
}

impl CartFiles {
    /// A zip file on the way to the cart stands for a folder.
    pub fn on_disk(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        if let Some((zip, cart)) = archive::split(path) {
            let (files, cart) = ZipFiles::open(zip).and_then(|top| top.around(&cart)).with_context(cannot_read)?;
            let shown_folder = path.parent().unwrap_or(zip).to_owned();
            return Ok(Self { cart, shown_folder, storage: Storage::Zip(files) });
        }
        let (files, cart) = DiskFiles::around(path).with_context(cannot_read)?;
        let shown_folder = match path.parent() {
            Some(parent) if !path.is_symlink() => parent,
            _ => files.folder().root(),
        };
        Ok(Self { cart, shown_folder: shown_folder.to_owned(), storage: Storage::Disk(files) })
    }

    /// The same cart with all of `root` within its reach, if it lies below that.
    pub fn seen_from(self, root: &Path) -> Self {
        let (Some(disk), Ok(real_root)) = (self.disk(), root.canonicalize()) else { return self };
        let place = disk.folder().root().join(&self.cart);
        let Some(cart) = place.strip_prefix(&real_root).ok().filter(|cart| cart.to_str().is_some()) else {
            return self;
        };
        let storage = Storage::Disk(DiskFiles::new(real_root.clone()));
        Self { cart: archive::with_slashes(cart), shown_folder: root.to_owned(), storage }
    }

    pub fn bundled(name: &str) -> Option<Self> {
        Some(Self { cart: bundled::find(name)?, shown_folder: PathBuf::new(), storage: Storage::Bundled })
    }

    pub fn packed(package: Package) -> Self {
        Self { cart: package.cart.clone(), shown_folder: PathBuf::new(), storage: Storage::Packed(Rc::new(package)) }
    }

    /// `None` for a cart that is part of the program or of a zip, where nothing can be written.
    pub fn disk(&self) -> Option<&DiskFiles> {
        match &self.storage {
            Storage::Disk(disk) => Some(disk),
            Storage::Zip(_) | Storage::Bundled | Storage::Packed(_) => None,
        }
    }

    /// The zip file that holds the cart, if one does.
    pub fn zip(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Zip(files) => Some(files.zip()),
            Storage::Disk(_) | Storage::Bundled | Storage::Packed(_) => None,
        }
    }

    /// Where the cart's folder really is, on disk or in a zip.
    pub fn place(&self) -> Option<PathBuf> {
        match &self.storage {
            Storage::Disk(disk) => Some(disk.folder().root().to_owned()),
            Storage::Zip(files) => Some(files.place()),
            Storage::Bundled | Storage::Packed(_) => None,
        }
    }

    /// Runs `load`, which must run no cart code, with includes free to leave the folder.
    pub fn trusting_includes<T>(&self, load: impl FnOnce() -> T) -> T {
        kart8_player::trusting_includes(self, load)
    }

    /// Confines includes to the folder and the files that the cart names now.
    pub fn trust_includes(&self) {
        kart8_player::trust_includes(self, &self.cart);
    }

    fn files(&self) -> &dyn Files {
        match &self.storage {
            Storage::Disk(disk) => disk,
            Storage::Zip(files) => files,
            Storage::Bundled => &BundledFiles,
            Storage::Packed(package) => &**package,
        }
    }
}

impl Carts for CartFiles {
    fn choose(&self, _index: usize) -> io::Result<ChosenCart> {
        let title = match &self.storage {
            Storage::Packed(package) => package.name.clone(),
            Storage::Disk(_) | Storage::Zip(_) | Storage::Bundled => title(&self.cart),
        };
        Ok(ChosenCart { path: self.cart.clone(), title })
    }

    fn set_includes(&self, includes: Includes) {
        if let Some(disk) = self.disk() {
            disk.confine_includes(includes == Includes::Confined);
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

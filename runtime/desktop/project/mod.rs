//! A user's carts and the files that belong to them.

mod bundled;
mod cart_files;
mod disk_files;
pub mod overwrite;
pub mod package;
pub mod reference;
mod target;

pub use cart_files::CartFiles;
pub use target::{Target, title};

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kart8_console::cart::Cart;
use kart8_console::{Area, Files};

/// A cart as its author keeps it.
pub struct Project {
    pub files: CartFiles,
    pub cart: Cart,
}

impl Project {
    /// `path` is a cart, or a folder that stands for one.
    pub fn open(path: &Path) -> Result<Self> {
        let files = match Target::resolve(Some(path))? {
            Target::Cart(source) => source,
            Target::Folder(carts) if carts.len() == 1 => CartFiles::on_disk(&carts[0])?,
            Target::Folder(_) => bail!("the folder {} holds several carts: name one of them", path.display()),
        };
        let cannot_read = || format!("cannot read {}", files.shown_folder.join(&files.cart).display());
        let file = files.read(Area::Cart, &files.cart).with_context(cannot_read)?;
        let cart = Cart::read(&files.cart, &file).with_context(cannot_read)?;
        Ok(Self { files, cart })
    }

    /// The cart's folder as the user would write it.
    pub fn folder(&self) -> &Path {
        self.files.shown_folder.strip_prefix(".").unwrap_or(&self.files.shown_folder)
    }

    pub fn path(&self) -> PathBuf {
        self.folder().join(&self.files.cart)
    }
}

//! `kart8 new`, `check` and `test`: the tools of someone who is writing a cart.

mod check;
mod new;
mod test;

pub use check::{CheckArgs, check};
pub use new::{NewArgs, new};
pub use test::{TestArgs, test};

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kart8_console::cart::Cart;
use kart8_console::{Area, Files};

use crate::source::{Source, Target};

/// A cart as its author keeps it.
pub struct Project {
    pub files: Source,
    pub cart: Cart,
}

impl Project {
    /// `path` is a cart, or a folder that stands for one.
    pub fn open(path: &Path) -> Result<Self> {
        let files = match Target::resolve(Some(path))? {
            Target::Cart(source) => source,
            Target::Shelf(carts) if carts.len() == 1 => Source::on_disk(&carts[0])?,
            Target::Shelf(_) => bail!("the folder {} holds several carts: name one of them", path.display()),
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

/// `1 test`, `2 tests`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

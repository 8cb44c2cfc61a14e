//! A cart that a command works on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kart8_console::assets::{AssetError, Assets, ImportTarget, Imports};
use kart8_console::cart::{Cart, Source};
use kart8_console::{Area, CartError, Files};

use super::cart_files::CartFiles;
use super::target::Target;
use crate::platform::terminal;

/// A cart as its author keeps it.
pub struct Project {
    pub files: CartFiles,
    /// As its file stores it. [`Self::assets`] has it as the game sees it.
    pub cart: Cart,
}

impl Project {
    /// `path` is a cart, or a folder or a zip that stands for one.
    pub fn open(path: &Path) -> Result<Self> {
        let files = match Target::resolve(Some(path))? {
            Target::Cart(files) => files,
            Target::Collection(collection) => match &collection.own_carts()[..] {
                [cart] => CartFiles::on_disk(cart)?,
                [] if path.is_dir() => bail!("the folder {} holds no carts at its top: name one", path.display()),
                [] => bail!("{0} holds several carts: name one of them, as {0}/CART", path.display()),
                _ => bail!("the folder {} holds several carts: name one of them", path.display()),
            },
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

    /// The code with its includes in place.
    pub fn source(&self) -> Result<Source, CartError> {
        let source = self.files.trusting_includes(|| Source::expand(&self.cart, &self.files.cart, &self.files));
        source.map_err(|error| self.with_shown_path(error))
    }

    pub fn imports(&self) -> Result<Imports> {
        self.files.trust_includes();
        match Imports::find(self.files.clone(), &self.files.cart) {
            Err(AssetError::Code(error)) => Err(self.with_shown_path(error).into()),
            found => Ok(found?),
        }
    }

    /// The cart with the pictures that it imports as it starts. Warns of those that cannot be read, as a run would.
    pub fn assets(&self) -> Result<Assets> {
        let imports = self.imports()?;
        for call in &imports.calls {
            if let ImportTarget::Failing(warning) = &call.target {
                self.warn_at(&self.source()?, call.range.start, warning);
            }
        }
        Ok(Assets::read(&self.files, &self.files.cart, &imports.at_start)?)
    }

    /// `error` with its file named as the user would name it.
    pub fn with_shown_path(&self, mut error: CartError) -> CartError {
        if let Some(location) = &mut error.location {
            location.file = self.folder().join(&location.file).display().to_string();
        }
        error
    }

    pub fn warn_at(&self, source: &Source, offset: usize, message: &str) {
        let place = source.locate(offset);
        let file = self.folder().join(place.file);
        terminal::say(&format!("warning: {}:{}: {}", file.display(), place.line, source.restore_typed(message)));
    }

    /// Where one of the cart's files really is, if `..` or a link leads out of the cart's folder.
    pub fn outside_path(&self, name: &str) -> Option<PathBuf> {
        let folder = self.files.disk()?.folder().root();
        let real = folder.join(name).canonicalize().ok()?;
        if real.starts_with(folder) { None } else { Some(real) }
    }
}

//! What the CART argument stands for.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kart8_console::cart::Format;

use super::archive::{self, is_zip_name};
use super::bundled;
use super::cart_files::CartFiles;
use super::collection::Collection;
use super::title::file_name;
use super::zipped_game;

/// The cart that stands for its folder.
const MAIN_CART: &str = "game.p8";

pub enum Target {
    Cart(CartFiles),
    /// Carts to choose among. There is at least one.
    Collection(Collection),
}

impl Target {
    /// A file of that name, or a folder with carts of its own, comes before a bundled cart.
    pub fn resolve(argument: Option<&Path>) -> Result<Self> {
        let Some(path) = argument else {
            return CartFiles::bundled(bundled::DEFAULT_CART)
                .map(Self::Cart)
                .context("this build has no bundled racer");
        };
        let bundled = path.to_str().and_then(CartFiles::bundled).map(Self::Cart);
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => match bundled {
                Some(bundled) if Collection::new(path).own_carts().is_empty() => Ok(bundled),
                _ => Self::folder(path),
            },
            Ok(_) if is_zip_name(path) => match zipped_game::first_cart(path)? {
                Some(cart) => CartFiles::on_disk(&path.join(cart)).map(Self::Cart),
                None => Ok(Self::Collection(Collection::new(path))),
            },
            Err(error) if error.kind() == ErrorKind::NotFound && archive::split(path).is_none() => {
                bundled.with_context(|| format!("cannot read {}: no such file or folder{}", path.display(), hint(path)))
            }
            _ => CartFiles::on_disk(path).map(Self::Cart),
        }
    }

    /// All the carts of a folder or a zip, even if one of them would stand for it.
    pub fn collection(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        if fs::metadata(path).with_context(cannot_read)?.is_dir() {
            fs::read_dir(path).with_context(cannot_read)?;
            let has_carts = Collection::new(path).has_carts() || !Collection::new(path).own_carts().is_empty();
            ensure!(has_carts, "the folder {} holds no carts (.p8, .p8.png or .p8.rom files)", path.display());
        } else if is_zip_name(path) {
            zipped_game::first_cart(path)?;
        } else {
            bail!("a library is a folder or a zip file, which {} is not", path.display());
        }
        Ok(Self::Collection(Collection::new(path)))
    }

    fn folder(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let paths = entries.flatten().map(|entry| entry.path());
        match paths.filter(|path| file_name(path).eq_ignore_ascii_case(MAIN_CART) && path.is_file()).min() {
            Some(main) => CartFiles::on_disk(&main).map(Self::Cart),
            None => Self::collection(folder),
        }
    }
}

fn hint(missing: &Path) -> String {
    let mut completed =
        [Format::Text, Format::Png].into_iter().map(|format| format!("{}{}", missing.display(), format.extension()));
    if let Some(existing) = completed.find(|path| Path::new(path).is_file()) {
        format!("; did you mean {existing}?")
    } else if missing.extension().is_none() && missing.components().count() == 1 {
        let names = bundled::names().collect::<Vec<_>>().join(", ");
        format!("; nor is it a bundled cart ({names}) or a command (see --help)")
    } else {
        String::new()
    }
}

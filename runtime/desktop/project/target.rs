//! What the CART argument stands for.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kart8_console::cart::Format;

use super::bundled;
use super::cart_files::CartFiles;
use super::title::file_name;

/// The cart that stands for its folder.
const MAIN_CART: &str = "game.p8";

pub enum Target {
    Cart(CartFiles),
    /// The carts of a folder, to choose among. There is at least one.
    Folder(Vec<PathBuf>),
}

impl Target {
    /// A file of that name, or a folder with carts, comes before a bundled cart.
    pub fn resolve(argument: Option<&Path>) -> Result<Self> {
        let Some(path) = argument else {
            return CartFiles::bundled(bundled::DEFAULT_CART)
                .map(Self::Cart)
                .context("this build has no bundled racer");
        };
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => Self::folder(path)
                .or_else(|error| path.to_str().and_then(CartFiles::bundled).map(Self::Cart).ok_or(error)),
            Err(error) if error.kind() == ErrorKind::NotFound => match path.to_str().and_then(CartFiles::bundled) {
                Some(files) => Ok(Self::Cart(files)),
                None => bail!("cannot read {}: no such file or folder{}", path.display(), hint(path)),
            },
            _ => CartFiles::on_disk(path).map(Self::Cart),
        }
    }

    fn folder(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        // A .lua file among carts is far more often an include than a game.
        let is_cart =
            |path: &PathBuf| Format::of(&file_name(path)).is_some_and(|format| format != Format::Lua) && path.is_file();
        let mut carts: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_cart).collect();
        carts.sort_by_cached_key(|path| (file_name(path).to_lowercase(), path.clone()));
        if let Some(main) = carts.iter().find(|path| file_name(path).eq_ignore_ascii_case(MAIN_CART)) {
            return CartFiles::on_disk(main).map(Self::Cart);
        }
        if carts.is_empty() {
            bail!("the folder {} holds no carts (.p8, .p8.png or .p8.rom files)", folder.display());
        }
        Ok(Self::Folder(carts))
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

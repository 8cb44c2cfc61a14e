//! What the CART argument stands for.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kart8_console::cart::{self, Cart, Format};
use kart8_console::{Area, Files};

use crate::bundled::{self, BundledFiles};
use crate::disk::DiskFiles;

/// The cart that stands for its folder.
const MAIN_CART: &str = "game.p8";

pub enum Target {
    Cart(Source),
    /// The carts of a folder, to choose among. There is at least one.
    Shelf(Vec<PathBuf>),
}

impl Target {
    /// A file of that name, or a folder with carts, comes before a bundled cart.
    pub fn resolve(argument: Option<&Path>) -> Result<Self> {
        if let Some(game) = crate::standalone::game() {
            return Ok(Self::Cart(Source { cart: game.cart.clone(), shown_folder: PathBuf::new(), disk: None }));
        }
        let Some(path) = argument else {
            return Source::bundled(bundled::DEFAULT_CART).map(Self::Cart).context("this build has no bundled racer");
        };
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => {
                Self::folder(path).or_else(|error| path.to_str().and_then(Source::bundled).map(Self::Cart).ok_or(error))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => match path.to_str().and_then(Source::bundled) {
                Some(source) => Ok(Self::Cart(source)),
                None => bail!("cannot read {}: no such file or folder{}", path.display(), hint(path)),
            },
            _ => Source::on_disk(path).map(Self::Cart),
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
            return Source::on_disk(main).map(Self::Cart);
        }
        if carts.is_empty() {
            bail!("the folder {} holds no carts (.p8, .p8.png or .p8.rom files)", folder.display());
        }
        Ok(Self::Shelf(carts))
    }
}

/// A cart that the user chose, with the files around it.
#[derive(Clone, Debug)]
pub struct Source {
    /// The cart's path among the files.
    pub cart: String,
    /// The cart's folder as the user wrote it, for messages.
    pub shown_folder: PathBuf,
    /// `None` for a bundled cart.
    pub disk: Option<DiskFiles>,
}

impl Source {
    pub fn on_disk(path: &Path) -> Result<Self> {
        let (files, cart) = DiskFiles::around(path).with_context(|| format!("cannot read {}", path.display()))?;
        let shown_folder = path.parent().filter(|_| !path.is_symlink()).unwrap_or(files.folder().root()).to_owned();
        Ok(Self { cart, shown_folder, disk: Some(files) })
    }

    fn bundled(name: &str) -> Option<Self> {
        Some(Self { cart: bundled::find(name)?, shown_folder: PathBuf::new(), disk: None })
    }

    /// Runs `load`, which must run no cart code, with includes free to leave the folder.
    pub fn trusting_includes<T>(&self, load: impl FnOnce() -> T) -> T {
        self.disk.iter().for_each(|disk| disk.confine_includes(false));
        let loaded = load();
        self.disk.iter().for_each(|disk| disk.confine_includes(true));
        loaded
    }

    /// Lets the cart include what it names now, for a reload, which runs cart code and so must stay confined.
    pub fn trust_includes(&self) {
        let cart = self.read(Area::Cart, &self.cart).ok().and_then(|bytes| Cart::read(&self.cart, &bytes).ok());
        // The reload itself reports whatever is wrong.
        let _ = cart.map(|cart| self.trusting_includes(|| cart::Source::expand(&cart, &self.cart, self)));
    }

    fn files(&self) -> &dyn Files {
        let built_in = crate::standalone::game().map_or::<&dyn Files, _>(&BundledFiles, |game| game);
        self.disk.as_ref().map_or(built_in, |disk| disk)
    }
}

impl Files for Source {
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

/// A cart's name without its folder and extension.
pub fn title(path: impl AsRef<Path>) -> String {
    let mut name = file_name(path.as_ref());
    name.truncate(name.len() - Format::of(&name).map_or(0, |format| format.extension().len()));
    name
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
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

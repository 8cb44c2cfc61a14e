//! The carts that are part of the program.

use std::io::{self, ErrorKind};

use include_dir::{Dir, DirEntry, include_dir};
use kart8_console::{Area, Files};

/// What a bare `kart8` plays.
pub const DEFAULT_CART: &str = "racer";

static CARTS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/carts");

/// The `carts` folder as it was when the program was built.
#[derive(Clone, Copy, Debug)]
pub struct BundledFiles;

/// The path of the bundled cart called `name`.
pub fn find(name: &str) -> Option<String> {
    names().any(|known| known == name).then(|| format!("{name}.p8"))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    CARTS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".p8"))
}

impl Files for BundledFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        let file = CARTS.get_file(path).filter(|_| area != Area::Data);
        Ok(file.ok_or(ErrorKind::NotFound)?.contents().to_vec())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let folder = if folder.is_empty() { &CARTS } else { CARTS.get_dir(folder).ok_or(ErrorKind::NotFound)? };
        let name = |entry: &DirEntry<'_>| {
            let suffix = if entry.as_dir().is_some() { "/" } else { "" };
            Some(format!("{}{suffix}", entry.path().file_name()?.to_str()?))
        };
        Ok(folder.entries().iter().filter_map(name).collect())
    }
}

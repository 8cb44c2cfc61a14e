//! The one way in for files. Writes leave as [`Request`](crate::Request)s.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// What a path is relative to, and so what the host may allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// The folder of the first cart. Nothing outside it may be read.
    Cart,
    /// The same folder, for an `#include`, whose path may begin with `..`.
    Include,
    /// The data folder, which holds saves.
    Data,
}

/// Read access to a cart's surroundings. Paths are relative, with `/` between their parts.
pub trait Files {
    /// A whole file. One that does not exist must give [`io::ErrorKind::NotFound`].
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder of [`Area::Cart`] (`""` is its top), those of folders ending in `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// What tells the cart's folder from any other, such as its full path, so that two carts called `game.p8` keep
    /// their `cstore` data apart. Carts never see it.
    fn folder_identity(&self) -> String {
        String::new()
    }
}

/// Files held in memory, for bundled carts, embedding and tests.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    carts: BTreeMap<String, Vec<u8>>,
    saves: BTreeMap<String, Vec<u8>>,
}

impl MemoryFiles {
    /// Adds a file to the cart's folder.
    #[must_use]
    pub fn with(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.insert(Area::Cart, path, contents);
        self
    }

    /// Adds a file to any area, or replaces it.
    pub fn insert(&mut self, area: Area, path: &str, contents: impl Into<Vec<u8>>) {
        let folder = if area == Area::Data { &mut self.saves } else { &mut self.carts };
        folder.insert(path.to_owned(), contents.into());
    }
}

impl Files for MemoryFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        let folder = if area == Area::Data { &self.saves } else { &self.carts };
        folder.get(path).cloned().ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "no such file"))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.carts.keys().filter_map(|path| path.strip_prefix(&prefix));
        let names: BTreeSet<_> = inside.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        Ok(names.into_iter().map(str::to_owned).collect())
    }
}

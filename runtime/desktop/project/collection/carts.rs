//! The carts of a collection, known by their paths from its top.

use std::fs;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use kart8_console::cart::Format;

use super::walk::{Search, walk};
use crate::platform::disk;
use crate::platform::folder::descent;
use crate::project::archive::{self, Archive};
use crate::project::title::file_name;

#[derive(Clone, Debug)]
pub struct Collection {
    /// As the user wrote it.
    top: PathBuf,
}

impl Collection {
    pub fn new(top: impl Into<PathBuf>) -> Self {
        Self { top: top.into() }
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Where a cart is, with a zip standing for a folder. `path` may not lead above the top.
    pub fn place(&self, path: &str) -> io::Result<PathBuf> {
        let outside = |error: io::Error| io::Error::new(error.kind(), "it lies outside the library");
        Ok(self.top.join(descent(path).map_err(outside)?))
    }

    pub fn has_carts(&self) -> bool {
        let mut has_carts = false;
        walk(&self.top, Search::Thorough, &mut |_| {
            has_carts = true;
            ControlFlow::Break(())
        });
        has_carts
    }

    pub fn all_carts(&self) -> Vec<String> {
        self.list(Search::Thorough)
    }

    pub(super) fn list(&self, search: Search) -> Vec<String> {
        let mut paths = Vec::new();
        walk(&self.top, search, &mut |path| {
            paths.push(path);
            ControlFlow::Continue(())
        });
        paths
    }

    /// The files at the top that are named as carts. Input files count on this very choice and order.
    pub fn own_carts(&self) -> Vec<PathBuf> {
        let is_cart =
            |path: &PathBuf| Format::of(&file_name(path)).is_some_and(|format| format != Format::Lua) && path.is_file();
        let entries = fs::read_dir(&self.top).into_iter().flatten().flatten();
        let mut carts: Vec<_> = entries.map(|entry| entry.path()).filter(is_cart).collect();
        carts.sort_by_cached_key(|path| (file_name(path).to_lowercase(), path.clone()));
        carts
    }

    /// What the picker lists: its own carts, or else all.
    pub fn picker_carts(&self) -> Vec<PathBuf> {
        let own = self.own_carts();
        if own.is_empty() { self.all_carts().iter().map(|path| self.top.join(path)).collect() } else { own }
    }
}

/// Reads files on disk and in zips, and keeps the last zip open.
#[derive(Default)]
pub struct Reader {
    open: Option<(PathBuf, Archive)>,
}

impl Reader {
    pub fn read(&mut self, place: &Path) -> io::Result<Vec<u8>> {
        let Some((zip, path)) = archive::split(place) else { return disk::read_file(place) };
        let (_, archive) = match self.open.take().filter(|(open, _)| open == zip) {
            Some(open) => self.open.insert(open),
            None => self.open.insert((zip.to_owned(), Archive::open(zip)?)),
        };
        archive.read(&path)
    }
}

/// `celeste` for `old/Celeste.p8.png`, and for the `celeste.p8 (1).png` that a browser makes of it.
pub fn bare_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let stem = name.split_once(".p8").map(|(stem, _)| stem).or(name.strip_suffix(".png")).unwrap_or(&name);
    let copy_number = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match copy_number {
        Some((original, number)) if number.parse::<u32>().is_ok() => original.trim_end().to_owned(),
        _ => stem.to_owned(),
    }
}

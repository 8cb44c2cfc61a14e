//! Finding the carts that include a file.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use kart8_console::cart::{Cart, Format, Source};
use walkdir::{DirEntry, WalkDir};

use super::documents::{Documents, identity};
use super::uri;

/// How many folders above a file are looked in.
const HIGHEST: usize = 4;
/// How far an open folder is searched, since it may be a whole home folder.
const DEEPEST: usize = 6;
const MOST_ENTRIES: usize = 20_000;
const SKIPPED_FOLDERS: [&str; 2] = ["node_modules", "target"];

#[derive(Default)]
pub struct Search {
    /// What [`list`] gave.
    listings: HashMap<(PathBuf, usize), Vec<PathBuf>>,
    /// The identities of all that each of them includes.
    includes: HashMap<PathBuf, BTreeSet<PathBuf>>,
    /// Those that have no `#include`, with the time of their last change. Most are so, and need not be read again.
    plain: HashMap<PathBuf, SystemTime>,
}

impl Search {
    /// Anything on the disk may have changed.
    pub fn forget_all(&mut self) {
        self.listings.clear();
        self.includes.clear();
    }

    /// The file with this identity has been edited.
    pub fn forget(&mut self, file: &Path) {
        self.includes.retain(|includer, included| !included.contains(file) && includer.file_name() != file.file_name());
    }

    /// The files that include `file` at any depth, each with how many it includes.
    pub fn includers(&mut self, file: &Path, roots: &[PathBuf], documents: &Documents) -> Vec<(PathBuf, usize)> {
        let mut candidates: BTreeSet<_> = documents.0.values().map(|document| uri::to_path(&document.uri)).collect();
        // The second folder up is searched a level deeper, for a cart that includes `../library/file.lua`.
        let above = file
            .ancestors()
            .skip(1)
            .take(HIGHEST)
            .zip(1..)
            .map(|(folder, height)| (folder, if height == 2 { 2 } else { 1 }));
        for (folder, depth) in above.chain(roots.iter().map(|root| (root.as_path(), DEEPEST))) {
            let listing = self.listings.entry((folder.to_owned(), depth)).or_insert_with(|| list(folder, depth));
            candidates.extend(listing.iter().cloned());
        }
        let real = identity(file);
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        for candidate in candidates {
            if !self.includes.contains_key(&candidate) {
                let included = self.read_includes(&candidate, documents);
                self.includes.insert(candidate.clone(), included);
            }
            let included = &self.includes[&candidate];
            if included.contains(&real) && seen.insert(identity(&candidate)) {
                found.push((candidate, included.len()));
            }
        }
        found
    }

    fn read_includes(&mut self, path: &Path, documents: &Documents) -> BTreeSet<PathBuf> {
        let is_open = documents.0.contains_key(&identity(path));
        let changed = path.metadata().and_then(|metadata| metadata.modified()).ok().filter(|_| !is_open);
        if changed.is_some() && self.plain.get(path) == changed.as_ref() {
            return BTreeSet::new();
        }
        let (files, name) = documents.around(path);
        let cart = documents.read(path).ok().and_then(|contents| Cart::read(&name, &contents).ok());
        let has_include = |cart: &Cart| cart.code.windows(8).any(|word| word.eq_ignore_ascii_case(b"#include"));
        let Some(cart) = cart.filter(has_include) else {
            self.plain.extend(changed.map(|changed| (path.to_owned(), changed)));
            return BTreeSet::new();
        };
        let Ok(source) = Source::expand_readable(&cart, &name, &files) else { return BTreeSet::new() };
        source.pieces().filter(|&(file, _)| file != name).map(|(file, _)| identity(&files.folder.join(file))).collect()
    }
}

/// The `.p8` and `.lua` files in a folder, to a depth.
pub fn list(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name))
    };
    let entries =
        WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_wanted).flatten().take(MOST_ENTRIES);
    let is_code = |path: &PathBuf| matches!(Format::of(&path.to_string_lossy()), Some(Format::Text | Format::Lua));
    entries.map(DirEntry::into_path).filter(is_code).collect()
}

//! Finding the carts below a folder, through links and into zip files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use kart8_console::cart::Format;

use crate::project::archive::{Archive, is_zip_name};

/// Of files and folders of any kind.
const MOST_ENTRIES: usize = 200_000;
/// Enough to tell a picture's size or a `.p8` header by.
const HEAD_SIZE: u64 = 64;
/// The width and the height of a `.p8.png`, as they stand in its header.
const CART_PICTURE_SIZE: [u8; 8] = [0, 0, 0, 160, 0, 0, 0, 205];

/// How files that are not named as carts are judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// By their first bytes, for browsers rename downloads.
    Thorough,
    /// None is opened, and every picture counts.
    Quick,
}

/// Gives `found` the path of each cart, from `top`: those of a folder in order of their names, and then those of each
/// folder in it. Tells what had to be left out.
pub fn walk(top: &Path, search: Search, found: &mut dyn FnMut(String) -> ControlFlow<()>) -> Option<String> {
    let mut walk = Walk { search, found, seen: HashSet::new(), entries: 0, unreadable: 0, first_problem: None };
    let mut waiting = vec![(top.to_owned(), String::new())];
    while let Some((place, prefix)) = waiting.pop() {
        match walk.visit(&place, &prefix) {
            Ok(ControlFlow::Continue(below)) => waiting.extend(below.into_iter().rev()),
            Ok(ControlFlow::Break(())) => break,
            Err(error) => walk.note_problem(&place, &error.to_string()),
        }
    }
    walk.left_out()
}

/// Whether the name alone makes it a cart, so that it is worth listing even if it is broken.
pub fn is_named_as_cart(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    [Format::Text, Format::Png, Format::Rom].iter().any(|format| path.ends_with(format.extension()))
}

struct Walk<'a> {
    search: Search,
    found: &'a mut dyn FnMut(String) -> ControlFlow<()>,
    /// Where the folders so far really are, so that links lead to each only once.
    seen: HashSet<PathBuf>,
    entries: usize,
    unreadable: usize,
    first_problem: Option<String>,
}

/// Folders and zips, each with the start of its carts' paths.
type Below = Vec<(PathBuf, String)>;

impl Walk<'_> {
    fn visit(&mut self, place: &Path, prefix: &str) -> io::Result<ControlFlow<(), Below>> {
        if !self.seen.insert(place.canonicalize()?) {
            Ok(ControlFlow::Continue(Vec::new()))
        } else if place.is_dir() {
            self.visit_folder(place, prefix)
        } else {
            Ok(self.visit_zip(Archive::open(place)?, prefix).map_continue(|()| Vec::new()))
        }
    }

    fn visit_folder(&mut self, folder: &Path, prefix: &str) -> io::Result<ControlFlow<(), Below>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)?.flatten().take(MOST_ENTRIES + 1) {
            match (entry.file_name().into_string(), entry.file_type()) {
                (Ok(name), _) if name.starts_with('.') || name == "__MACOSX" => {}
                (Ok(name), Ok(kind)) => entries.push((name.to_lowercase(), name, kind)),
                _ => self.note_problem(&entry.path(), "its name is not UTF-8"),
            }
        }
        entries.sort_unstable_by(|one, other| (&one.0, &one.1).cmp(&(&other.0, &other.1)));

        let mut below = Vec::new();
        for (_, name, mut kind) in entries {
            self.entries += 1;
            if self.entries > MOST_ENTRIES {
                return Ok(ControlFlow::Break(()));
            }
            if kind.is_symlink() {
                kind = fs::metadata(folder.join(&name)).map_or(kind, |target| target.file_type());
            }
            if kind.is_dir() || kind.is_file() && is_zip_name(&name) {
                below.push((folder.join(&name), format!("{prefix}{name}/")));
            } else if kind.is_file()
                && self.search.takes(&name, || File::open(folder.join(&name)).and_then(head))
                && (self.found)(format!("{prefix}{name}")).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(below))
    }

    fn visit_zip(&mut self, mut archive: Archive, prefix: &str) -> ControlFlow<()> {
        let mut paths: Vec<_> = archive.paths().map(str::to_owned).collect();
        paths.sort_by_cached_key(|path| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let parts = folder.split_terminator('/').map(|part| (part.to_lowercase(), part.to_owned()));
            (Vec::from_iter(parts), name.to_lowercase())
        });
        for path in paths {
            self.entries += 1;
            if self.entries > MOST_ENTRIES {
                return ControlFlow::Break(());
            }
            if self.search.takes(&path, || archive.reader(&path).and_then(head)) {
                (self.found)(format!("{prefix}{path}"))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn note_problem(&mut self, place: &Path, cause: &str) {
        self.unreadable += 1;
        self.first_problem.get_or_insert_with(|| format!("cannot read {}: {cause}", place.display()));
    }

    fn left_out(self) -> Option<String> {
        if self.entries > MOST_ENTRIES {
            return Some(format!("only the first {MOST_ENTRIES} files were looked through: open a smaller folder"));
        }
        let problem = self.first_problem?;
        Some(if self.unreadable > 1 { format!("{problem} (and {} more)", self.unreadable - 1) } else { problem })
    }
}

impl Search {
    /// A `.lua` file among carts is far more often an include than a game.
    fn takes(self, name: &str, head: impl FnOnce() -> io::Result<Vec<u8>>) -> bool {
        match Format::of(name) {
            Some(format) => format != Format::Lua,
            None if self == Self::Quick => name.to_ascii_lowercase().ends_with(".png"),
            None => head().is_ok_and(|head| match Format::detect(name, &head) {
                Ok(Format::Png) => head.get(16..24) == Some(&CART_PICTURE_SIZE),
                detected => detected.is_ok(),
            }),
        }
    }
}

fn head(file: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_SIZE as usize);
    file.take(HEAD_SIZE).read_to_end(&mut head)?;
    Ok(head)
}

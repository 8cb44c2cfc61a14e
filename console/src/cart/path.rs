//! From a name that a cart gives, as in an `#include` line, to a file.

use std::io;

use crate::{Area, Files};

/// The folder part of `path`, without a final slash.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

/// `name` in `folder`, with `/` between the parts, no `.`, and `..` only at the start.
pub fn join(folder: &str, name: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The real path and the contents of the first of `paths` that exists. Carts written on Windows or macOS often get
/// the case of a name wrong, so a file that differs only in case will do.
pub fn read_first(files: &dyn Files, paths: &[String]) -> io::Result<(String, Vec<u8>)> {
    for path in paths.iter().cloned().chain(paths.iter().filter_map(|path| match_case(files, path))) {
        match files.read(Area::Include, &path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            result => return result.map(|contents| (path, contents)),
        }
    }
    Err(io::Error::new(io::ErrorKind::NotFound, "no such file"))
}

fn match_case(files: &dyn Files, path: &str) -> Option<String> {
    let mut found = String::new();
    for part in path.split_inclusive('/') {
        let names = files.list(found.trim_end_matches('/')).ok()?;
        let lower_case = part.to_lowercase();
        let alike = names.iter().filter(|name| name.to_lowercase() == lower_case);
        found += alike.min_by_key(|&name| (name != part, name))?;
    }
    Some(found)
}

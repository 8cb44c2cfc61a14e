//! Paths that must stay inside one folder.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::disk::{not_a_file, read_file};

/// A folder that paths cannot leave, whether by `..`, from the root or through a link.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// The folder need not exist yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read_file(&self.find(path)?)
    }

    /// Where an existing file or folder really is.
    pub fn find(&self, path: &str) -> io::Result<PathBuf> {
        self.confine(&self.root.join(descent(path)?))
    }

    /// Where to write a plain file, in a folder that exists.
    pub fn place(&self, path: &str) -> io::Result<PathBuf> {
        let path = self.root.join(descent(path)?);
        if path.symlink_metadata().is_ok() {
            let existing = self.confine(&path)?;
            return if existing.is_file() { Ok(existing) } else { Err(not_a_file()) };
        }
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(not_a_file());
        };
        Ok(self.confine(parent)?.join(name))
    }

    /// Where `path` really is, unless that is outside.
    pub fn confine(&self, path: &Path) -> io::Result<PathBuf> {
        let real = path.canonicalize()?;
        if real.starts_with(self.root.canonicalize()?) { Ok(real) } else { Err(outside()) }
    }
}

/// `path` without `.` and `..`, provided that it never rises above its start.
pub fn descent(path: &str) -> io::Result<PathBuf> {
    let mut inside = PathBuf::new();
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) => inside.push(name),
            Component::CurDir => {}
            Component::ParentDir if inside.pop() => {}
            _ => return Err(outside()),
        }
    }
    Ok(inside)
}

fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "it lies outside the folders that a cart may use")
}

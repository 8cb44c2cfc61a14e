//! The files that are open in the editor, whose text outranks what is on the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use kart8_console::{Area, Files};
use lsp_types::Uri;

use super::uri;
use crate::platform::disk;

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub text: Rc<str>,
    pub version: i32,
}

/// By [`identity`]. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Documents(pub BTreeMap<PathBuf, Document>);

/// One path for all the ways to reach a file, which need not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

impl Documents {
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.0.get(&identity(path)) {
            Some(document) => Ok(document.text.as_bytes().to_vec()),
            None => disk::read_file(path),
        }
    }

    /// The address by which the editor knows a file, or would best open it.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        let real = identity(path);
        match self.0.get(&real) {
            Some(document) => Some(document.uri.clone()),
            None => uri::from_path(if path.iter().any(|part| part == "..") { &real } else { path }),
        }
    }

    /// The files around a cart, and the cart's name among them. A link stands for the cart that it leads to.
    pub fn around(&self, cart: &Path) -> (EditedFiles, String) {
        let cart = if cart.is_symlink() { identity(cart) } else { cart.to_owned() };
        let folder = cart.parent().unwrap_or(Path::new("")).to_owned();
        let name = cart.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (EditedFiles { folder, documents: self.clone() }, name)
    }
}

/// A cart's folder as it would be if everything were saved.
#[derive(Clone)]
pub struct EditedFiles {
    pub folder: PathBuf,
    documents: Documents,
}

impl Files for EditedFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        if area == Area::Data {
            return Err(io::ErrorKind::NotFound.into());
        }
        self.documents.read(&self.folder.join(path))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.folder.join(folder))?.flatten() {
            if let Ok(name) = entry.file_name().into_string() {
                names.push(if entry.path().is_dir() { name + "/" } else { name });
            }
        }
        names.sort();
        Ok(names)
    }
}

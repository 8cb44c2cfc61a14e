//! A cart's folder inside a zip file.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kart8_console::{Area, Files};

use super::archive::{Archive, with_slashes};
use crate::platform::folder::descent;

/// An include may come from anywhere in the zip, and nothing from outside it.
#[derive(Clone)]
pub struct ZipFiles {
    archive: Rc<RefCell<Archive>>,
    /// Where the zip really is.
    zip: PathBuf,
    /// With its final `/`, or empty at the top.
    folder: String,
}

impl ZipFiles {
    /// The top of the zip.
    pub fn open(zip: &Path) -> io::Result<Self> {
        let archive = Rc::new(RefCell::new(Archive::open(zip)?));
        Ok(Self { archive, zip: zip.canonicalize()?, folder: String::new() })
    }

    /// The folder that holds `cart`, which is a path from the top of the zip, and the cart's name in it.
    pub fn around(&self, cart: &str) -> io::Result<(Self, String)> {
        self.archive.borrow_mut().reader(cart)?;
        let (folder, name) = cart.split_at(cart.rfind('/').map_or(0, |slash| slash + 1));
        Ok((Self { folder: folder.to_owned(), ..self.clone() }, name.to_owned()))
    }

    pub fn zip(&self) -> &Path {
        &self.zip
    }

    /// The folder's path, as though the zip were a folder too.
    pub fn place(&self) -> PathBuf {
        self.folder.split_terminator('/').fold(self.zip.clone(), |place, part| place.join(part))
    }

    /// Of all the files in the zip.
    pub fn paths(&self) -> Vec<String> {
        self.archive.borrow().paths().map(str::to_owned).collect()
    }

    fn path_below(&self, path: &str) -> io::Result<String> {
        Ok(format!("{}{}", self.folder, with_slashes(&descent(path)?)))
    }
}

impl Files for ZipFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        let path = match area {
            Area::Cart => self.path_below(path)?,
            Area::Include => with_slashes(&descent(&format!("{}{path}", self.folder)).or(Err(ErrorKind::NotFound))?),
            Area::Data => return Err(ErrorKind::NotFound.into()),
        };
        self.archive.borrow_mut().read(&path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut prefix = self.path_below(folder)?;
        if !prefix.is_empty() && !prefix.ends_with('/') {
            prefix.push('/');
        }
        let archive = self.archive.borrow();
        let below = archive.paths().filter_map(|path| path.strip_prefix(&prefix));
        let names: BTreeSet<_> = below.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    /// A checksum, as for a folder on disk.
    fn folder_identity(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.place().as_os_str().as_encoded_bytes()))
    }
}

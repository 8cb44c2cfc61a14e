//! A cart's folder on disk, as much of it as the cart may see.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kart8_console::{Area, Files};

use crate::disk::{not_a_file, read_file};
use crate::folder::Folder;

/// A cart's folder on disk. It has no saves: [`Area::Data`] is always empty.
///
/// Clones share their record of includes.
#[derive(Clone, Debug)]
pub struct DiskFiles {
    folder: Folder,
    includes: Rc<RefCell<Includes>>,
}

#[derive(Debug, Default)]
struct Includes {
    confined: bool,
    trusted: BTreeSet<PathBuf>,
    /// Places that were tried in vain on the way to the trusted ones, and that must go on reading as empty.
    vacant: BTreeSet<String>,
}

impl DiskFiles {
    /// `folder` must have no links on its way.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder: Folder::new(folder), includes: Rc::default() }
    }

    /// The folder that holds `cart`, and the cart's name in it. A link stands for the cart that it leads to.
    pub fn around(cart: &Path) -> io::Result<(Self, String)> {
        let cart = cart.canonicalize()?;
        let (Some(folder), Some(name)) = (cart.parent(), cart.file_name()) else {
            return Err(not_a_file());
        };
        let name = name.to_str().ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "its name is not UTF-8"))?;
        Ok((Self::new(folder.to_owned()), name.to_owned()))
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// At first an `#include` may name any file, as befits a cart that the user chose. While includes are confined,
    /// one may leave the folder only for a file that was included before.
    pub fn confine_includes(&self, confined: bool) {
        self.includes.borrow_mut().confined = confined;
    }

    fn find_include(&self, path: &str) -> io::Result<PathBuf> {
        let mut includes = self.includes.borrow_mut();
        let target = self.folder.root().join(path).canonicalize();
        if includes.confined {
            let trusted = target.ok().filter(|target| includes.trusted.contains(target));
            let found = trusted.map_or_else(|| self.folder.find(path), Ok);
            return found
                .map_err(|error| if includes.vacant.contains(path) { ErrorKind::NotFound.into() } else { error });
        }
        if target.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            includes.vacant.insert(path.to_owned());
        }
        target.inspect(|target| {
            includes.trusted.insert(target.clone());
        })
    }
}

impl Files for DiskFiles {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        match area {
            Area::Cart => self.folder.read(path),
            Area::Include => read_file(&self.find_include(path)?),
            Area::Data => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(self.folder.find(folder)?)?.flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| {
                let name = entry.file_name().into_string().ok()?;
                let mut kind = entry.file_type().ok()?;
                if kind.is_symlink() {
                    kind = self.folder.confine(&entry.path()).and_then(fs::metadata).ok()?.file_type();
                }
                if kind.is_dir() { Some(name + "/") } else { kind.is_file().then_some(name) }
            })
            .collect();
        names.sort();
        Ok(names)
    }

    /// A checksum, because recordings hold it and should not give away the user's paths.
    fn folder_identity(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.folder.root().as_os_str().as_encoded_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `secret.lua` and `shared.lua` beside the folder `game`, which holds `game.p8` and `levels/1.p8`.
    fn scene() -> (tempfile::TempDir, DiskFiles) {
        let top = tempfile::tempdir().unwrap();
        fs::create_dir_all(top.path().join("game/levels")).unwrap();
        for name in ["secret.lua", "shared.lua", "game/game.p8", "game/levels/1.p8"] {
            fs::write(top.path().join(name), name).unwrap();
        }
        let (files, name) = DiskFiles::around(&top.path().join("game/game.p8")).unwrap();
        assert_eq!(name, "game.p8");
        (top, files)
    }

    #[test]
    fn paths_stay_inside_the_folder() {
        let (top, files) = scene();
        assert_eq!(files.read(Area::Cart, "levels/../levels/./1.p8").unwrap(), b"game/levels/1.p8");
        assert_eq!(files.list("").unwrap(), ["game.p8", "levels/"]);
        let absolute = top.path().join("secret.lua");
        // A missing file gets the same answer, so a cart cannot learn what exists outside.
        for path in ["../secret.lua", "levels/../../secret.lua", "../missing", absolute.to_str().unwrap()] {
            assert_eq!(files.read(Area::Cart, path).unwrap_err().kind(), ErrorKind::PermissionDenied, "{path}");
            assert_eq!(files.folder().place(path).unwrap_err().kind(), ErrorKind::PermissionDenied, "{path}");
        }
        assert!(files.list("..").is_err());
    }

    #[test]
    fn confined_includes_reach_only_what_was_included_before() {
        let (_top, files) = scene();
        assert!(files.read(Area::Include, "../shared.lua").is_ok());
        files.confine_includes(true);
        assert!(files.read(Area::Include, "levels/../../shared.lua").is_ok());
        assert!(files.read(Area::Include, "levels/1.p8").is_ok());
        assert!(files.read(Area::Include, "../secret.lua").is_err());
        assert!(files.read(Area::Cart, "../shared.lua").is_err());
    }

    #[cfg(unix)]
    #[test]
    fn links_may_not_lead_out() {
        let (top, files) = scene();
        for (link, target) in [("out.p8", "../secret.lua"), ("up", ".."), ("new.p8l", "../new"), ("in.p8", "game.p8")] {
            std::os::unix::fs::symlink(target, top.path().join("game").join(link)).unwrap();
        }
        assert_eq!(files.list("").unwrap(), ["game.p8", "in.p8", "levels/"]);
        assert_eq!(files.read(Area::Cart, "in.p8").unwrap(), b"game/game.p8");
        for path in ["out.p8", "up/secret.lua", "new.p8l", "up/made/file"] {
            assert!(files.read(Area::Cart, path).is_err(), "{path}");
            assert!(files.folder().place(path).is_err(), "{path}");
        }
        assert!(!top.path().join("made").exists());
    }

    #[test]
    fn an_oversized_file_is_refused_unread() {
        let (top, files) = scene();
        fs::File::create(top.path().join("game/big.p8"))
            .unwrap()
            .set_len(kart8_console::cart::MAX_FILE_SIZE as u64 + 1)
            .unwrap();
        assert_eq!(files.read(Area::Cart, "big.p8").unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}

//! The real file system, as much of it as a cart may see.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use kart8_console::{Area, Files, cart};

const MAX_FILE_SIZE: u64 = cart::MAX_FILE_SIZE as u64;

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
    /// The folder that holds `cart`, and the cart's name in it. A link stands for the cart that it leads to.
    pub fn around(cart: &Path) -> io::Result<(Self, String)> {
        let cart = cart.canonicalize()?;
        let (Some(folder), Some(name)) = (cart.parent(), cart.file_name()) else {
            return Err(not_a_file());
        };
        let name = name.to_str().ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "its name is not UTF-8"))?;
        Ok((Self { folder: Folder::new(folder), includes: Rc::default() }, name.to_owned()))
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
        let target = self.folder.root.join(path).canonicalize();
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
        format!("{:08x}", crc32fast::hash(self.folder.root.as_os_str().as_encoded_bytes()))
    }
}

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

    /// Like [`Self::place`], but makes the folders on the way.
    pub fn make_place(&self, path: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let mut folder = self.root.clone();
        for part in descent(path)?.parent().into_iter().flatten() {
            folder.push(part);
            if folder.symlink_metadata().is_err() {
                fs::create_dir_all(&folder)?;
            }
            folder = self.confine(&folder)?;
        }
        self.place(path)
    }

    fn confine(&self, path: &Path) -> io::Result<PathBuf> {
        let real = path.canonicalize()?;
        if real.starts_with(self.root.canonicalize()?) { Ok(real) } else { Err(outside()) }
    }
}

/// `path` without `.` and `..`, provided that it never rises above its start.
fn descent(path: &str) -> io::Result<PathBuf> {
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

/// Reads a plain file of at most [`MAX_FILE_SIZE`] bytes. Opening a pipe or a device could block for ever.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(not_a_file());
    }
    check_size(metadata.len())?;
    read_stream(File::open(path)?)
}

/// Reads to the end, which must come within [`MAX_FILE_SIZE`] bytes.
pub fn read_stream(source: impl Read) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    source.take(MAX_FILE_SIZE + 1).read_to_end(&mut contents)?;
    check_size(contents.len() as u64)?;
    Ok(contents)
}

fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_FILE_SIZE {
        let message = format!("it is larger than the file size limit of {} MiB", MAX_FILE_SIZE >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// Replaces a file so that a kill or a full disk leaves either the old contents or the new.
/// Links are followed and permissions kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device such as /dev/null must be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or_else(not_a_file)?;
    let mut draft = tempfile::Builder::new().prefix(".kart8-").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}

fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "it lies outside the folders that a cart may use")
}

fn not_a_file() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "it is not a plain file")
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
            assert_eq!(files.folder().make_place(path).unwrap_err().kind(), ErrorKind::PermissionDenied, "{path}");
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
            assert!(files.folder().make_place(path).is_err(), "{path}");
        }
        assert!(!top.path().join("made").exists());
    }

    #[test]
    fn an_oversized_file_is_refused_unread() {
        let (top, files) = scene();
        File::create(top.path().join("game/big.p8")).unwrap().set_len(MAX_FILE_SIZE + 1).unwrap();
        assert_eq!(files.read(Area::Cart, "big.p8").unwrap_err().kind(), ErrorKind::FileTooLarge);
    }

    #[cfg(unix)]
    #[test]
    fn an_atomic_write_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (top, _) = scene();
        let (link, target) = (top.path().join("link"), top.path().join("shared.lua"));
        symlink(&target, &link).unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

//! The folder that holds saves, captures and backups.
//!
//! No cart can make a link or choose a path in it, so the links in it are the user's own and are followed.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use kart8_player::SaveStore;

use crate::disk;
use crate::file_id::file_id;
use crate::folder::descent;

const BACKUPS: &str = "backups";
/// An empty file for each log or capture that a cart has made.
const CART_MADE: &str = "cart-made";
const LOCK: &str = "saves.lock";
/// Of each save.
const KEPT_BACKUPS: u64 = 20;
const MAX_LINKS: usize = 40;

#[derive(Clone, Debug)]
pub struct DataFolder {
    root: PathBuf,
}

impl DataFolder {
    /// The folder need not exist yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a file is, or would be, once its links are followed.
    pub fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let mut place = self.root.join(descent(path)?);
        for _ in 0..MAX_LINKS {
            let Ok(target) = fs::read_link(&place) else { return Ok(place) };
            place.pop();
            place.push(target);
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    /// Makes one of the folders in it, and gives its path.
    pub fn make_folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.locate(name)?;
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// Copies a file to `backups/NAME.N`, where N is above that of its earlier backups. Gives that path, and N.
    pub fn keep_copy(&self, file: &Path, name: &str) -> io::Result<(PathBuf, u64)> {
        let folder = self.make_folder(BACKUPS)?;
        let number_of = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix(name)?.strip_prefix('.')?.parse::<u32>().ok()
        };
        let number = u64::from(fs::read_dir(&folder)?.flatten().filter_map(number_of).max().unwrap_or(0)) + 1;
        let backup = folder.join(format!("{name}.{number}"));
        fs::copy(file, &backup)?;
        Ok((backup, number))
    }

    /// Whether a cart made this file, rather than a person or another program.
    pub fn is_cart_made(&self, file: &Path) -> bool {
        self.locate(&mark_of(file)).is_ok_and(|mark| mark.exists())
    }

    pub fn mark_cart_made(&self, file: &Path) {
        // Without its mark the file is only treated with more care.
        let _ = self.write(&mark_of(file), b"");
    }

    /// Writes a file for a cart, wholly or not at all.
    pub fn replace_cart_made(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        let old_mark = mark_of(file);
        disk::write_atomically(file, contents)?;
        let _ = self.remove(&old_mark);
        self.mark_cart_made(file);
        Ok(())
    }
}

/// On a disk that keeps no dates of creation, a file is known by its path.
fn mark_of(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    match file_id(file) {
        Some(id) => format!("{CART_MADE}/{:08x}-{id}", crc32fast::hash(name)),
        None => format!("{CART_MADE}/{:08x}", crc32fast::hash(file.as_os_str().as_encoded_bytes())),
    }
}

impl SaveStore for DataFolder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        disk::read_file(&self.locate(path)?).map_err(|error| match error.kind() {
            ErrorKind::NotADirectory => ErrorKind::NotFound.into(),
            _ => error,
        })
    }

    fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        self.make_folder(path.rsplit_once('/').map_or("", |(folder, _)| folder))?;
        let file = self.locate(path)?;
        if file.exists() && !file.is_file() {
            return Err(disk::not_a_file());
        }
        disk::write_atomically(&file, contents)
    }

    /// A link stays, ready for the next save.
    fn remove(&self, path: &str) -> io::Result<()> {
        fs::remove_file(self.locate(path)?)
    }

    fn set_aside(&self, path: &str) -> io::Result<String> {
        let damaged = self.locate(path)?;
        let mut aside = damaged.with_added_extension("damaged");
        for attempt in 2.. {
            if aside.symlink_metadata().is_err() {
                break;
            }
            aside = damaged.with_added_extension(format!("damaged-{attempt}"));
        }
        fs::rename(damaged, &aside)?;
        Ok(aside.strip_prefix(&self.root).unwrap_or(&aside).display().to_string())
    }

    fn back_up(&self, path: &str) -> io::Result<String> {
        let name = path.rsplit('/').next().unwrap_or(path);
        let (backup, number) = self.keep_copy(&self.locate(path)?, name)?;
        if let Some(oldest) = number.checked_sub(KEPT_BACKUPS) {
            let _ = fs::remove_file(backup.with_extension(oldest.to_string()));
        }
        Ok(backup.display().to_string())
    }

    /// A folder that cannot be locked is still worth saving in.
    fn lock(&self) -> Option<Box<dyn Any>> {
        let file =
            File::options().create(true).append(true).read(true).open(self.make_folder("").ok()?.join(LOCK)).ok()?;
        file.lock().ok()?;
        Some(Box::new(file))
    }

    fn describe(&self, path: &str) -> String {
        self.root.join(path).display().to_string()
    }
}

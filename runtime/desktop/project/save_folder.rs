//! The saves in the data folder.

use std::fs;
use std::io::{self, ErrorKind};

use kart8_player::SaveStore;

use crate::platform::disk;
use crate::platform::folder::Folder;

pub struct SaveFolder(pub Folder);

impl SaveStore for SaveFolder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path).map_err(|error| match error.kind() {
            ErrorKind::NotADirectory => ErrorKind::NotFound.into(),
            _ => error,
        })
    }

    fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        disk::write_atomically(&self.0.make_place(path)?, contents)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        fs::remove_file(self.0.find(path)?)
    }

    /// It takes the first free name of its kind.
    fn set_aside(&self, path: &str) -> io::Result<String> {
        let damaged = self.0.find(path)?;
        let mut name = format!("{path}.damaged");
        for attempt in 2.. {
            if self.0.root().join(&name).symlink_metadata().is_err() {
                break;
            }
            name = format!("{path}.damaged-{attempt}");
        }
        fs::rename(damaged, self.0.place(&name)?)?;
        Ok(name)
    }

    fn describe(&self, path: &str) -> String {
        self.0.root().join(path).display().to_string()
    }
}

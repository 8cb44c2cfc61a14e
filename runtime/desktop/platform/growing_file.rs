//! A file that grows as a run goes, and is whole after every update, however the program then ends.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct GrowingFile {
    /// What the next update adds.
    pub pending: Vec<u8>,
    file: File,
    path: PathBuf,
    was_created: bool,
    /// A pipe or a device can take nothing back.
    is_plain: bool,
    /// Of what has been added, without the ending.
    length: u64,
}

impl GrowingFile {
    /// A file that exists keeps its contents until the first update.
    pub fn open(path: &Path) -> io::Result<Self> {
        let was_created = !path.exists();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        let is_plain = file.metadata()?.is_file();
        Ok(Self { pending: Vec::new(), file, path: path.to_owned(), was_created, is_plain, length: 0 })
    }

    /// Leaves the disk as it was before [`Self::open`], provided that there has been no update.
    pub fn abandon(self) {
        if self.was_created {
            // The error that led here is the one to report.
            let _ = self.path.canonicalize().and_then(fs::remove_file);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Drops all that has been added. Only a plain file can do so after an update.
    pub fn start_over(&mut self) {
        self.pending.clear();
        self.length = 0;
    }

    /// Adds what is pending, then `ending`, which the next update takes back. A pipe must get an ending only once.
    pub fn update(&mut self, ending: &[u8]) -> io::Result<()> {
        if self.is_plain {
            self.file.seek(SeekFrom::Start(self.length))?;
        }
        self.length += self.pending.len() as u64;
        self.pending.extend(ending);
        self.file.write_all(&self.pending)?;
        self.pending.clear();
        if self.is_plain {
            self.file.set_len(self.length + ending.len() as u64)?;
        }
        Ok(())
    }

    /// Replaces the first bytes, where that is possible.
    pub fn correct_header(&mut self, header: &[u8]) -> io::Result<()> {
        if self.is_plain {
            self.file.rewind()?;
            self.file.write_all(header)?;
        }
        Ok(())
    }
}

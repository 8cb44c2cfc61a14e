//! The files that `printh` writes.

use std::collections::BTreeSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::platform::folder::Folder;

/// PICO-8's own limits, from its changelog.
const MAX_BYTES: usize = 10 << 20;
const MAX_FILES: usize = 64;
const PERIOD: Duration = Duration::from_secs(60);
/// No other kind of file can be written, so no cart, include or script can be changed.
const EXTENSIONS: [&str; 2] = [".p8l", ".txt"];

/// What has been written in the current minute.
pub struct Logs {
    since: Instant,
    bytes: usize,
    files: BTreeSet<String>,
}

impl Logs {
    pub fn new() -> Self {
        Self { since: Instant::now(), bytes: 0, files: BTreeSet::new() }
    }

    pub fn write(&mut self, folder: &Folder, path: &str, text: &str, overwrite: bool) -> Result<()> {
        self.charge(path, text.len(), Instant::now())?;
        let place = folder.place(path)?;
        let name = place.to_string_lossy().to_lowercase();
        ensure!(EXTENSIONS.iter().any(|extension| name.ends_with(extension)), "a log's name ends in .p8l or .txt");
        let mut file =
            OpenOptions::new().create(true).write(true).append(!overwrite).truncate(overwrite).open(place)?;
        Ok(file.write_all(text.as_bytes())?)
    }

    fn charge(&mut self, path: &str, bytes: usize, now: Instant) -> Result<()> {
        if now.duration_since(self.since) >= PERIOD {
            *self = Self { since: now, ..Self::new() };
        }
        ensure!(self.bytes + bytes <= MAX_BYTES, "the limit is {} MB of logs a minute", MAX_BYTES >> 20);
        if !self.files.contains(path) {
            ensure!(self.files.len() < MAX_FILES, "the limit is {MAX_FILES} log files a minute");
            self.files.insert(path.to_owned());
        }
        self.bytes += bytes;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_is_renewed_each_minute() {
        let mut logs = Logs::new();
        let start = logs.since;
        assert!(logs.charge("a", MAX_BYTES, start).is_ok());
        assert!(logs.charge("a", 1, start + PERIOD / 2).is_err());
        assert!(logs.charge("a", 1, start + PERIOD).is_ok());
    }
}

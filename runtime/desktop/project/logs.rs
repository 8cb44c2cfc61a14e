//! The files that `printh` writes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use kart8_disk::DataFolder;

use super::cart_files::CartFiles;
use super::cart_writes::{OPTION, Writes};
use super::overwrite::{self, OutputKind};
use crate::platform::folder::Folder;

/// PICO-8's own limits, from its changelog.
const MAX_BYTES: usize = 10 << 20;
const MAX_FILES: usize = 64;
const PERIOD: Duration = Duration::from_secs(60);
/// Where carts that have no folder of their own keep their logs.
const BUNDLED_LOGS: &str = "logs";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogMode {
    Append,
    Replace,
}

pub struct Logs {
    data: DataFolder,
    writes: Writes,
    allowance: Allowance,
    /// What has been decided about each `.txt` file that no cart made.
    verdicts: BTreeMap<(PathBuf, LogMode), Result<(), String>>,
}

impl Logs {
    pub fn new(data: DataFolder, writes: Writes) -> Self {
        Self { data, writes, allowance: Allowance::from(Instant::now()), verdicts: BTreeMap::new() }
    }

    /// A `.p8l` file is always a log. A `.txt` file is one if a cart made it, and may otherwise be an author's.
    pub fn write(&mut self, cart: &CartFiles, path: &str, text: &str, mode: LogMode) -> Result<()> {
        self.allowance.charge(path, text.len(), Instant::now())?;
        let place = match cart.disk() {
            Some(disk) => disk.folder().place(path)?,
            None => Folder::new(self.data.make_folder(BUNDLED_LOGS)?).place(path)?,
        };
        let name = place.to_string_lossy().to_lowercase();
        ensure!(name.ends_with(".p8l") || name.ends_with(".txt"), "a log's name ends in .p8l or .txt");
        let may_be_an_authors = name.ends_with(".txt") && cart.disk().is_some();
        let is_new = !place.exists();
        if may_be_an_authors && !is_new && !self.data.is_cart_made(&place) {
            self.ask_to_change(cart, &place, mode)?;
        }
        let mut options = OpenOptions::new();
        options.create(true).write(true).append(mode == LogMode::Append).truncate(mode == LogMode::Replace);
        let mut file = options.open(&place)?;
        if may_be_an_authors && is_new {
            self.data.mark_cart_made(&place);
            // This run knows it for its own even if the data folder cannot be written.
            self.verdicts.insert((place.clone(), LogMode::Append), Ok(()));
            self.verdicts.insert((place, LogMode::Replace), Ok(()));
        }
        Ok(file.write_all(text.as_bytes())?)
    }

    fn ask_to_change(&mut self, cart: &CartFiles, file: &Path, mode: LogMode) -> Result<()> {
        let key = (file.to_owned(), mode);
        if !self.verdicts.contains_key(&key) {
            let verdict = self.make_way(cart, file, mode).map_err(|error| format!("{error:#}"));
            self.verdicts.insert(key.clone(), verdict);
        }
        self.verdicts[&key].clone().map_err(|objection| anyhow!(objection))
    }

    fn make_way(&self, cart: &CartFiles, file: &Path, mode: LogMode) -> Result<()> {
        let advice = format!("To let this cart change it, run it with {OPTION}");
        match (self.writes, mode) {
            (Writes::Refused, LogMode::Replace) => Err(anyhow!("no cart made that file. {advice}")),
            (Writes::Refused, LogMode::Append) => overwrite::check(file, OutputKind::Other, cart, &[])
                .map_err(|_| anyhow!("a cart is made from it. {advice}")),
            (Writes::Allowed, LogMode::Replace) => {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                self.data.keep_copy(file, &name).context("it cannot be backed up")?;
                Ok(())
            }
            (Writes::Allowed, LogMode::Append) => Ok(()),
        }
    }
}

/// What has been written in the current minute.
struct Allowance {
    since: Instant,
    bytes: usize,
    files: BTreeSet<String>,
}

impl From<Instant> for Allowance {
    fn from(since: Instant) -> Self {
        Self { since, bytes: 0, files: BTreeSet::new() }
    }
}

impl Allowance {
    fn charge(&mut self, path: &str, bytes: usize, now: Instant) -> Result<()> {
        if now.duration_since(self.since) >= PERIOD {
            *self = Self::from(now);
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
        let start = Instant::now();
        let mut allowance = Allowance::from(start);
        assert!(allowance.charge("a", MAX_BYTES, start).is_ok());
        assert!(allowance.charge("a", 1, start + PERIOD / 2).is_err());
        assert!(allowance.charge("a", 1, start + PERIOD).is_ok());
    }
}

//! Noticing that files have been saved.
//!
//! It looks at the files by name, many times a second. Unlike the system's notifications, that needs no special case
//! for a save by rename, a link, a folder that comes and goes, or a network, container or WSL mount.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// A cart can ask for thousands of files, and looking must stay cheap.
const TIME_PER_FILE: Duration = Duration::from_micros(200);

/// How long the files must stay unchanged before a save counts as complete.
const QUIET: Duration = Duration::from_millis(25);
/// The same when one has shrunk, as it has while it is half written.
const QUIET_IF_SHRUNK: Duration = Duration::from_millis(100);
/// And when one is empty or gone, as many editors leave it for a moment.
const QUIET_IF_EMPTY: Duration = Duration::from_secs(1);

pub struct Watcher {
    files: BTreeMap<PathBuf, File>,
    next_look: Instant,
    /// When a change was last seen, until it has been reported.
    changed_at: Option<Instant>,
}

struct File {
    stamp: Option<Stamp>,
    /// At the last report.
    length: u64,
    has_changed: bool,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a file from another that was moved into its place with the same date.
    identity: (u64, i64, i64),
}

impl Watcher {
    pub fn new(paths: Vec<PathBuf>, now: Instant) -> Self {
        let mut watcher = Self { files: BTreeMap::new(), next_look: now, changed_at: None };
        watcher.look(paths, now);
        watcher
    }

    /// Whether a save has been completed since the last one that was reported. The paths may grow from call to call.
    pub fn has_news(&mut self, paths: impl FnOnce() -> Vec<PathBuf>, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.look(paths(), now);
        let quiet = self.files.values().filter(|file| file.has_changed).map(File::quiet_needed).max();
        if self.changed_at.take_if(|changed_at| Some(now - *changed_at) >= quiet).is_none() {
            return false;
        }
        for file in self.files.values_mut() {
            *file = File::new(file.stamp.take());
        }
        true
    }

    /// Should follow soon after files are first read, since that is when their changes begin to count.
    pub fn look(&mut self, paths: Vec<PathBuf>, now: Instant) {
        self.next_look = now + LOOK_INTERVAL.max(TIME_PER_FILE * paths.len() as u32);
        for path in paths {
            let stamp = Stamp::of(&path);
            match self.files.get_mut(&path) {
                Some(file) if file.stamp == stamp => {}
                Some(file) => {
                    file.stamp = stamp;
                    file.has_changed = true;
                    self.changed_at = Some(now);
                }
                None => {
                    self.files.insert(path, File::new(stamp));
                }
            }
        }
    }
}

impl File {
    fn new(stamp: Option<Stamp>) -> Self {
        Self { length: stamp.as_ref().map_or(0, |stamp| stamp.length), stamp, has_changed: false }
    }

    fn quiet_needed(&self) -> Duration {
        match self.stamp.as_ref().map_or(0, |stamp| stamp.length) {
            0 => QUIET_IF_EMPTY,
            length if length < self.length - self.length / 8 => QUIET_IF_SHRUNK,
            _ => QUIET,
        }
    }
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = Default::default();
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), identity })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_in_stages_is_reported_once_when_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("main.lua");
        fs::write(&path, "speed=1 score=0").unwrap();
        let mut now = Instant::now();
        let mut watcher = Watcher::new(vec![path.clone()], now);
        let mut reports_within = |milliseconds: u64| {
            let mut look = || {
                now += LOOK_INTERVAL;
                watcher.has_news(|| vec![path.clone()], now)
            };
            (0..milliseconds / 10).filter(|_| look()).count()
        };
        assert_eq!(reports_within(100), 0);
        fs::remove_file(&path).unwrap();
        assert_eq!(reports_within(500), 0);
        for (contents, milliseconds, reports) in
            [("", 500, 0), ("speed=2", 80, 0), ("speed=2 score=0", 50, 1), ("", 2000, 1)]
        {
            fs::write(&path, contents).unwrap();
            assert_eq!(reports_within(milliseconds), reports, "{contents:?}");
        }
    }
}

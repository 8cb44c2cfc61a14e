//! Telling a file or folder from all others, whatever it is called.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::UNIX_EPOCH;

/// A mark that stays with a file while it is renamed or moved on its disk, and that no copy has.
pub fn file_id(path: &Path) -> Option<String> {
    let metadata = fs::metadata(path).ok()?;
    // The number of a deleted file is soon given to another, which the time of its making tells apart.
    let made = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{}-{}", inode(&metadata), made.as_nanos()))
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> u64 {
    0
}

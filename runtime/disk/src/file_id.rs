//! Telling a file or folder from all others, whatever it is called.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// A mark that stays with a file while it is renamed or moved on its disk, and that no copy has.
pub fn file_id(path: &Path) -> Option<String> {
    // The number of a deleted file is soon given to another, which the time of its making tells apart.
    let made = fs::metadata(path).ok()?.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{}-{}", file_number(path)?, made.as_nanos()))
}

#[cfg(unix)]
fn file_number(path: &Path) -> Option<u64> {
    Some(std::os::unix::fs::MetadataExt::ino(&fs::metadata(path).ok()?))
}

/// The time alone would not do: Windows hands it on to a file that takes another's name.
#[cfg(windows)]
fn file_number(path: &Path) -> Option<u64> {
    let file = winapi_util::Handle::from_path_any(path).ok()?;
    Some(winapi_util::file::information(file).ok()?.file_index())
}

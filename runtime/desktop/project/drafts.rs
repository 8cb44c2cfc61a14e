//! Replacing several files, all or none.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::platform::disk::Draft;

/// Writes every file under a temporary name before any takes its place, so that a full disk changes none.
pub fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, contents) in files {
        drafts.push((path, Draft::write(path, contents).with_context(|| cannot_write(path))?));
    }
    for (path, draft) in drafts {
        draft.commit().with_context(|| cannot_write(path))?;
    }
    Ok(())
}

//! Replacing several files, all or none.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::platform::disk::not_a_file;

/// Writes every file under a temporary name before any takes its place, so that a full disk changes none.
pub fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, contents) in files {
        drafts.push(draft(path, contents).with_context(|| cannot_write(path))?);
    }
    for (draft, (path, contents)) in drafts.into_iter().zip(files) {
        match draft {
            Some((draft, real)) => draft.persist(real).map_err(io::Error::from),
            None => fs::write(path, contents),
        }
        .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<Option<(TempPath, PathBuf)>> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Ok(None),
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
    Ok(Some((draft.into_temp_path(), path)))
}

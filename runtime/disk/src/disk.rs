//! Reading and replacing whole files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

const MAX_FILE_SIZE: u64 = kart8_console::cart::MAX_FILE_SIZE as u64;

/// Reads a plain file of at most [`MAX_FILE_SIZE`] bytes. Opening a pipe or a device could block for ever.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(not_a_file());
    }
    check_size(metadata.len())?;
    read_stream(File::open(path)?)
}

/// Reads to the end, which must come within [`MAX_FILE_SIZE`] bytes.
pub fn read_stream(source: impl Read) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    source.take(MAX_FILE_SIZE + 1).read_to_end(&mut contents)?;
    check_size(contents.len() as u64)?;
    Ok(contents)
}

fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_FILE_SIZE {
        let message = format!("it is larger than the file size limit of {} MiB", MAX_FILE_SIZE >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// Replaces a file so that a kill or a full disk leaves either the old contents or the new.
/// Links are followed and permissions kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::write(path, bytes)?.commit()
}

/// A file's new contents, which have not yet taken its place. Dropping them leaves no trace.
pub enum Draft<'a> {
    Written {
        temporary: TempPath,
        target: PathBuf,
    },
    /// A device such as /dev/null must be written to, not replaced.
    ForDevice {
        device: &'a Path,
        bytes: &'a [u8],
    },
}

impl<'a> Draft<'a> {
    pub fn write(path: &'a Path, bytes: &'a [u8]) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
            Some(old) if !old.is_file() => return Ok(Self::ForDevice { device: path, bytes }),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            _ => {}
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or_else(not_a_file)?;
        let mut file = tempfile::Builder::new().prefix(".kart8-").make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_data()?;
        Ok(Self::Written { temporary: file.into_temp_path(), target })
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Written { temporary, target } => Ok(temporary.persist(target)?),
            Self::ForDevice { device, bytes } => fs::write(device, bytes),
        }
    }
}

pub fn not_a_file() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "it is not a plain file")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_atomic_write_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let top = tempfile::tempdir().unwrap();
        let (link, target) = (top.path().join("link"), top.path().join("shared.lua"));
        fs::write(&target, "old").unwrap();
        symlink(&target, &link).unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

//! `kart8 export --exe`.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kart8_console::cart::Format;

use super::gather::{gather, path_beside};
use crate::platform::disk;
use crate::platform::terminal;
use crate::project::Project;
use crate::project::package::Package;

/// Writes a program that plays `cart`. `extra` are files that it needs but does not name outright.
pub fn export(cart: &Path, output: &Path, extra: &[PathBuf]) -> Result<()> {
    let lacks_extension = output.extension().is_none_or(|extension| extension != EXE_EXTENSION);
    let output = if lacks_extension { output.with_added_extension(EXE_EXTENSION) } else { output.to_owned() };
    let cannot_write = || format!("cannot write {}", output.display());
    ensure!(!output.is_dir(), "{}: it is a folder", cannot_write());
    ensure!(Format::of(&output.to_string_lossy()).is_none(), "{}: that is a name for a cart", cannot_write());

    let source = Project::open(cart)?.files;
    let extra = extra.iter().map(|file| path_beside(&source, file)).collect::<Result<Vec<_>>>()?;
    let files = gather(&source, &extra)?;
    let is_packed = path_beside(&source, &output).is_ok_and(|path| files.contains_key(&path));
    ensure!(!is_packed, "{}: it is one of the game's files", cannot_write());

    let name = output.file_name().with_context(cannot_write)?.to_string_lossy();
    let name = name.trim_end_matches(".exe");
    let mut program = env::current_exe().and_then(fs::read).context("cannot read kart8's own program")?;
    program.extend(Package::encode(name, &source.cart, &files)?);
    disk::write_atomically(&output, &program).and_then(|()| make_executable(&output)).with_context(cannot_write)?;
    let packed = Vec::from_iter(files.into_keys()).join(", ");
    Ok(terminal::print(terminal::escape_controls(&format!("{} holds {packed}\n", output.display())).as_bytes())?)
}

/// Whoever may read it may run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let metadata = fs::metadata(path)?;
    let mode = metadata.permissions().mode();
    if metadata.is_file() {
        fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
    } else {
        Ok(())
    }
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

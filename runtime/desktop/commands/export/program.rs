//! `kart8 export --exe`.

use std::env::consts::{ARCH, EXE_EXTENSION, OS};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use kart8_console::cart::Format;

use crate::platform::{disk, terminal};
use crate::project::overwrite::{self, OutputKind};
use crate::project::package::Package;
use crate::project::{FileKind, Project, gather};

/// What other systems' programs, and PICO-8's exports, are named.
const FOREIGN_EXTENSIONS: [&str; 10] = ["exe", "app", "dmg", "apk", "bin", "zip", "html", "htm", "js", "wasm"];

/// Writes a program that plays `cart`. `extra` are files that it needs but does not name outright.
pub fn export(project: &Project, output: &Path, extra: &[PathBuf]) -> Result<()> {
    let lacks_extension = output.extension().is_none_or(|extension| extension != EXE_EXTENSION);
    let output = if lacks_extension { output.with_added_extension(EXE_EXTENSION) } else { output.to_owned() };
    let cannot_write = || format!("cannot write {}", output.display());
    ensure!(!output.is_dir(), "{}: it is a folder", cannot_write());
    ensure!(Format::of(&output.to_string_lossy()).is_none(), "{}: that is a name for a cart", cannot_write());

    let files = gather::gather(project, extra)?;
    let inputs: Vec<_> = files.keys().map(|name| project.folder().join(name)).collect();
    overwrite::check(&output, OutputKind::Other, &project.files, &Vec::from_iter(inputs.iter().map(PathBuf::as_path)))?;

    let name = output.file_name().with_context(cannot_write)?.to_string_lossy();
    let mut program = env::current_exe().and_then(fs::read).context("cannot read kart8's own program")?;
    program.extend(Package::encode(name.trim_end_matches(".exe"), &project.files.cart, &files)?);
    disk::write_atomically(&output, &program).with_context(cannot_write)?;
    make_executable(&output).with_context(cannot_write)?;

    if has_misleading_name(&output) {
        let system = match OS {
            "linux" => "Linux",
            "macos" => "macOS",
            other => other,
        };
        terminal::say(&format!(
            "warning: {} is a {system} program for {ARCH}, whatever its name says: --exe makes one for the kind of \
             computer that it runs on",
            output.display()
        ));
    }
    Ok(terminal::print(terminal::escape_controls(&gather::describe(project, &output, &files)).as_bytes())?)
}

fn has_misleading_name(program: &Path) -> bool {
    let extension = program.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    extension != EXE_EXTENSION && (FOREIGN_EXTENSIONS.contains(&extension.as_str()) || FileKind::of(program).is_some())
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

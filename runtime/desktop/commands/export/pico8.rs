//! Exports under the names and in the folders that PICO-8 gives them, where scripts look for them.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::platform::{disk, terminal};
use crate::project::overwrite;

#[derive(Debug, PartialEq, Eq)]
pub enum Pico8Form {
    /// A cart, a picture or a sound.
    File,
    Page,
    /// `NAME_html/index.html`.
    PageInFolder,
    /// `NAME.bin/`, with more files to lay beside the program.
    Programs {
        extras: Vec<PathBuf>,
    },
}

impl Pico8Form {
    /// Has `export` write the file that stands for `named`, and puts around it what belongs there.
    pub fn write(&self, named: &Path, export: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let stem = named.file_stem().unwrap_or_default().to_string_lossy();
        match self {
            Self::File => return export(named),
            Self::Page => export(named)?,
            Self::PageInFolder => {
                let folder = named.with_file_name(format!("{stem}_html"));
                in_folders(&folder, || export(&folder.join("index.html")))?;
            }
            Self::Programs { extras } => return write_programs(named, &stem, extras, export),
        }
        terminal::say(&format!("warning: the page holds the whole game, so there is no {stem}.js beside it"));
        Ok(())
    }
}

fn write_programs(top: &Path, name: &str, extras: &[PathBuf], export: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let (platform, folder) = if cfg!(windows) {
        ("windows", "windows".to_owned())
    } else if cfg!(target_os = "macos") {
        ("osx", format!("{name}.app/Contents/MacOS"))
    } else if matches!(ARCH, "arm" | "aarch64") {
        ("raspi", "raspi".to_owned())
    } else {
        ("linux", "linux".to_owned())
    };
    let folder = top.join(folder);
    let program = folder.join(format!("{name}{EXE_SUFFIX}"));
    let mut files = vec![program.clone()];
    for extra in extras {
        ensure!(extra.is_file(), "cannot read {}, which -e names: there is no such file", extra.display());
        let copy = folder.join(extra.file_name().unwrap_or_default());
        ensure!(!files.contains(&copy), "{} would take the place of another file in the export", extra.display());
        files.push(copy);
    }

    in_folders(&folder, || export(&program))?;
    for (extra, copy) in extras.iter().zip(&files[1..]).filter(|(extra, copy)| !overwrite::is_same_file(extra, copy)) {
        fs::copy(extra, copy).with_context(|| format!("cannot write {}", copy.display()))?;
    }
    let archive = top.join(format!("{name}_{platform}.zip"));
    let written = zip_of(name, &files).and_then(|zip| disk::write_atomically(&archive, &zip));
    written.with_context(|| format!("cannot write {}", archive.display()))?;
    terminal::say(&format!(
        "warning: {} holds the {platform} program alone: `kart8 export --exe --runtime` makes those for other computers",
        top.display()
    ));
    Ok(())
}

/// Makes `folder` for `write`, and leaves no empty ones behind if that fails.
fn in_folders(folder: &Path, write: impl FnOnce() -> Result<()>) -> Result<()> {
    let new: Vec<_> = folder.ancestors().take_while(|place| !place.exists()).collect();
    fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    write().inspect_err(|_| {
        for place in new {
            let _ = fs::remove_dir(place);
        }
    })
}

/// The first of `files` is the program.
fn zip_of(folder: &str, files: &[PathBuf]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, file) in files.iter().enumerate() {
        let options = SimpleFileOptions::default().unix_permissions(if index == 0 { 0o755 } else { 0o644 });
        zip.start_file(format!("{folder}/{}", file.file_name().unwrap_or_default().display()), options)?;
        io::copy(&mut File::open(file)?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

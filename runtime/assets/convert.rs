//! `kart8 convert`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use kart8_console::cart::{Cart, Format, Source};

use super::{read_cart, write};
use crate::disk::DiskFiles;

const EXAMPLES: &str = "\
Examples:
  kart8 convert game.p8 game.p8.png    one picture to share, with its includes inside
  kart8 convert game.p8.png game.p8    text to read and edit";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ConvertArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file
    pub input: PathBuf,
    /// The file to write, whose name chooses among the same formats
    pub output: PathBuf,
}

/// Writes the cart in the format that `output` is named for.
pub fn convert(input: &Path, output: &Path) -> Result<()> {
    let cannot_write = || format!("cannot write {}", output.display());
    let format = Format::of(&output.to_string_lossy());
    let format = format.context("its name must end in .p8, .p8.png, .p8.rom or .lua").with_context(cannot_write)?;
    let (mut cart, file) = read_cart(input)?;
    let input_format = Format::detect(&input.to_string_lossy(), &file)?;

    // An `#include` line stays only where it would still find its file.
    let keeps_includes = format == Format::Text && folder_of(input) == folder_of(output);
    let has_includes = matches!(input_format, Format::Text | Format::Lua);
    let code = if has_includes && !keeps_includes { flatten(&cart, input)? } else { cart.code.clone() };
    if format == input_format && code == cart.code {
        return write(output, &file);
    }
    cart.code = code;
    write(output, &cart.write(format).with_context(cannot_write)?)
}

fn flatten(cart: &Cart, path: &Path) -> Result<Vec<u8>> {
    let (files, name) = DiskFiles::around(path).with_context(|| format!("cannot read {}", path.display()))?;
    let source = Source::expand(cart, &name, &files).map_err(|mut error| {
        if let Some(location) = &mut error.location {
            location.file = path.with_file_name(&location.file).display().to_string();
        }
        error
    })?;
    Ok(source.text().to_vec())
}

fn folder_of(file: &Path) -> Option<PathBuf> {
    file.canonicalize().or_else(|_| std::path::absolute(file)).ok()?.parent()?.canonicalize().ok()
}

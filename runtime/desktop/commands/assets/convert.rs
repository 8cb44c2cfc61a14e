//! `kart8 convert`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use kart8_console::cart::{Cart, Format};

use super::{flatten, read_cart, write};
use crate::project::CartFiles;

const EXAMPLES: &str = "\
Examples:
  kart8 convert game.p8 game.p8.png    one picture to share, with its includes and imports inside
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
    let (cart, file) = read_cart(input)?;
    let input_format = Format::detect(&input.to_string_lossy(), &file)?;

    // Includes and imports stay only where they would still find their files.
    let stays_beside_them = format == Format::Text && folder_of(input) == folder_of(output);
    let converted = match (input_format, format) {
        (Format::Png | Format::Rom, _) => cart.clone(),
        _ if stays_beside_them => cart.clone(),
        (_, Format::Lua) => {
            Cart { code: flatten::expand(&cart, &CartFiles::on_disk(input)?)?.text().to_vec(), ..cart.clone() }
        }
        _ => flatten::with_imports(&cart, &CartFiles::on_disk(input)?)?,
    };
    if format == input_format && converted == cart {
        return write(output, &file);
    }
    write(output, &converted.write(format).with_context(cannot_write)?)
}

fn folder_of(file: &Path) -> Option<PathBuf> {
    file.canonicalize().or_else(|_| std::path::absolute(file)).ok()?.parent()?.canonicalize().ok()
}

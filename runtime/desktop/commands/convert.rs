//! `kart8 convert`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use kart8_console::cart::Format;

use crate::project::{Project, conversion, cstore, overwrite};

const EXAMPLES: &str = "\
Examples:
  kart8 convert game.p8 game.p8.png    one picture to share, with its includes and imports inside
  kart8 convert game.p8.png game.p8    text to read and edit
  kart8 convert code.lua game.p8       new code for a cart, which keeps its sprites, map and sound";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct ConvertArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file
    pub input: PathBuf,
    /// The file to write, whose name chooses among the same formats
    pub output: PathBuf,
    /// Where to look for cstore data that the cart's file lacks [default: the platform's data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
}

/// Writes the cart in the format that the output is named for.
pub fn convert(ConvertArgs { input, output, data_dir }: &ConvertArgs) -> Result<()> {
    let Some(format) = Format::of(&output.to_string_lossy()) else {
        bail!("cannot write {}: its name must end in .p8, .p8.png, .p8.rom or .lua", output.display());
    };
    let project = Project::open(input)?;
    // Scripts that convert every cart to one format meet some that are in it already.
    if overwrite::is_same_file(input, output) && Format::of(&project.files.cart) == Some(format) {
        return Ok(());
    }
    cstore::warn_if_left_out(data_dir.as_deref(), &project.files);
    conversion::convert(&project, output, format)
}

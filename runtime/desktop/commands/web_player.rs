//! `kart8 web-player`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use kart8_player::package::Rewinding;

use crate::platform::disk;
use crate::project::web_page::{PageFormat, WebPage};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  kart8 web-player player.html")]
pub struct WebPlayerArgs {
    /// The page (.html), or an archive that holds it as index.html (.zip)
    pub file: PathBuf,
    /// Let the player rewind, quick-save and step
    #[arg(long)]
    pub rewind: bool,
}

pub fn web_player(args: &WebPlayerArgs) -> Result<()> {
    let cannot_write = || format!("cannot write {}", args.file.display());
    let format = PageFormat::of(&args.file).context("its name must end in .html or .zip").with_context(cannot_write)?;
    let rewinding = if args.rewind { Rewinding::Offered } else { Rewinding::Withheld };
    let page = WebPage { title: "kart8", label: None, package: None, rewinding };
    disk::write_atomically(&args.file, &page.to_file(format)?).with_context(cannot_write)
}

//! `kart8 cstore`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use kart8_player::SaveStore;

use super::counted;
use crate::platform::terminal;
use crate::project::cstore::{self, Stored};
use crate::project::{CartFiles, DataFolder, Project, settings};

const EXAMPLES: &str = "\
Examples:
  kart8 cstore game.p8            list what the cart has stored
  kart8 cstore game.p8 --write    keep a level that was made in the cart's own editor
  kart8 cstore game.p8 --clear    go back to the cart's own data";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct CstoreArgs {
    /// The cart that was run. The other carts that it stored into are included
    #[arg(value_hint = ValueHint::AnyPath)]
    pub cart: PathBuf,
    /// Write the data into the carts' own files
    #[arg(long, conflicts_with = "clear")]
    pub write: bool,
    /// Discard the data, keeping a backup
    #[arg(long)]
    pub clear: bool,
    /// Where the run kept its saves [default: the platform's data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
}

/// Lists, writes or discards what `cstore` has kept in the data folder.
pub fn cstore(args: &CstoreArgs) -> Result<()> {
    let data = settings::data_folder(args.data_dir.as_deref())?;
    let project = Project::open(&args.cart)?;
    let files = &project.files;
    let found = cstore::find(&data, files)?;
    if found.is_empty() {
        return report(&format!("{} has no cstore data in {}", project.path().display(), data.root().display()));
    }
    for stored in found {
        let cart = project.folder().join(&stored.cart);
        let cart = cart.display();
        let bytes = counted(stored.changed, "stored byte");
        if args.write {
            write(&data, files, &stored).with_context(|| format!("cannot write {cart}"))?;
            report(&format!("wrote {bytes} into {cart}"))?;
        } else if args.clear {
            let backup = clear(&data, &stored).with_context(|| format!("cannot clear the data of {cart}"))?;
            report(&format!("cleared {bytes} of {cart}; the backup is {backup}"))?;
        } else {
            report(&format!("{cart}: {bytes} in {}", data.describe(&stored.save)))?;
        }
    }
    Ok(cstore::remember(&data, files, &[])?)
}

fn write(data: &DataFolder, files: &CartFiles, stored: &Stored) -> Result<()> {
    let disk = files.disk().context("it is part of the program or of a zip")?;
    cstore::write_into_cart(disk.folder(), &stored.cart, &stored.data)?;
    Ok(data.remove(&stored.save)?)
}

fn clear(data: &DataFolder, stored: &Stored) -> Result<String> {
    let backup = data.back_up(&stored.save)?;
    data.remove(&stored.save)?;
    Ok(backup)
}

fn report(line: &str) -> Result<()> {
    Ok(terminal::print(terminal::escape_controls(&format!("{line}\n")).as_bytes())?)
}

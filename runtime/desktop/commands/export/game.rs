//! What a page and a program have in common: a whole game, packed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use kart8_player::package::{Package, Rewinding};

use crate::platform::terminal;
use crate::project::overwrite::{self, OutputKind};
use crate::project::{Project, gather};

#[derive(Debug, Args)]
#[command(next_help_heading = "A whole game, as a page or a program")]
pub struct GameArgs {
    /// Write a program that plays the cart, with the files and other carts that it names inside
    #[arg(long)]
    pub exe: bool,
    /// Pack this file too, for a cart that works out its name as it runs
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub with: Vec<PathBuf>,
    /// The name under which players' saves are kept [default: the cart's for a page, and the program's own]
    #[arg(long, value_parser = parse_name)]
    pub name: Option<String>,
    /// Let the player rewind, quick-save and step, as a program does by default
    #[arg(long)]
    pub rewind: bool,
    /// Leave those out, as a page does by default
    #[arg(long, conflicts_with = "rewind")]
    pub no_rewind: bool,
    /// Pack the game into this kart8, which may be another platform's
    #[arg(long, value_name = "FILE", requires = "exe")]
    pub runtime: Option<PathBuf>,
}

impl GameArgs {
    /// The first of the options that only a whole game takes.
    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("--with", !self.with.is_empty()),
            ("--name", self.name.is_some()),
            ("--rewind", self.rewind),
            ("--no-rewind", self.no_rewind),
        ];
        options.into_iter().find(|(_, is_given)| *is_given).map(|(option, _)| option)
    }

    pub fn rewinding(&self) -> Rewinding {
        if self.rewind || self.exe && !self.no_rewind { Rewinding::Offered } else { Rewinding::Withheld }
    }
}

/// It names a folder on the player's computer, whatever kind that is.
fn parse_name(name: &str) -> Result<String, &'static str> {
    let is_allowed = |character: char| character.is_alphanumeric() || " -_.".contains(character);
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed) && name.len() <= 100 {
        Ok(name.to_owned())
    } else {
        Err(
            "a name is up to 100 letters, digits, spaces, dots, dashes and underscores, and begins with a letter or digit",
        )
    }
}

/// A cart with all the files that it needs.
pub struct Game<'a> {
    project: &'a Project,
    files: BTreeMap<String, Vec<u8>>,
}

impl<'a> Game<'a> {
    /// Refuses an `output` that would destroy one of those files.
    pub fn gather(project: &'a Project, output: &Path, args: &GameArgs) -> Result<Self> {
        let files = gather::gather(project, &args.with)?;
        let paths: Vec<_> = files.keys().map(|name| project.folder().join(name)).collect();
        let inputs: Vec<_> = paths.iter().chain(&args.runtime).map(PathBuf::as_path).collect();
        overwrite::check(output, OutputKind::Other, &project.files, &inputs)?;
        Ok(Self { project, files })
    }

    pub fn pack(&self, name: &str, rewinding: Rewinding) -> Result<Vec<u8>> {
        Package::encode(name, &self.project.files.cart, rewinding, &self.files)
    }

    /// Lists what `output` holds.
    pub fn describe(&self, output: &Path) -> Result<()> {
        let text = gather::describe(self.project, output, &self.files);
        Ok(terminal::print(terminal::escape_controls(&text).as_bytes())?)
    }
}

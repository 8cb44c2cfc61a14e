//! A copy of this program with a game at its end, which plays that game and nothing else.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};

use crate::commands::run::RunArgs;
use crate::project::package::Package;

/// If this program carries a game: that, and the run of it that the command line asks for.
pub fn exported_game() -> Result<Option<(Package, RunArgs)>> {
    // A program that cannot read itself may still be an ordinary kart8.
    let Ok(mut program) = std::env::current_exe().and_then(File::open) else { return Ok(None) };
    let Some(game) = Package::at_end_of(&mut program).context("cannot read the game in this program")? else {
        return Ok(None);
    };
    let parser = RunArgs::augment_args(clap::Command::new("game"))
        .about(format!("{}, a game made with kart8", game.name))
        .mut_arg("cart", |cart| cart.hide(true).value_parser(refuse_cart));
    let args = RunArgs::from_arg_matches(&parser.get_matches())?;
    Ok(Some((game, args)))
}

fn refuse_cart(_: &str) -> Result<PathBuf, &'static str> {
    Err("this program plays only its own game")
}

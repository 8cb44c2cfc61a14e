//! A copy of this program with a game at its end, which plays that game and nothing else.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};

use crate::project::package::Package;

use crate::cli::{Command, RunArgs};
use crate::frontend::settings;

static GAME: OnceLock<Package> = OnceLock::new();

/// The game at the end of this program, once [`command`] has found it.
pub fn game() -> Option<&'static Package> {
    GAME.get()
}

/// If this program carries a game, the run of it that the command line asks for.
pub fn command() -> Result<Option<Command>> {
    // A program that cannot read itself may still be an ordinary kart8.
    let Ok(mut program) = std::env::current_exe().and_then(std::fs::File::open) else { return Ok(None) };
    let Some(package) = Package::at_end_of(&mut program).context("cannot read the game in this program")? else {
        return Ok(None);
    };
    let game = GAME.get_or_init(|| package);
    let parser = RunArgs::augment_args(clap::Command::new("game"))
        .about(format!("{}, a game made with kart8", game.name))
        .mut_arg("cart", |cart| cart.hide(true).value_parser(refuse_cart));
    let mut args = RunArgs::from_arg_matches(&parser.get_matches())?;
    let own_folder = || Some(settings::platform_folders()?.data_dir().join("games").join(&game.name));
    args.data_dir = args.data_dir.or_else(own_folder);
    Ok(Some(Command::Run(Box::new(args))))
}

fn refuse_cart(_: &str) -> Result<std::path::PathBuf, &'static str> {
    Err("this program plays only its own game")
}

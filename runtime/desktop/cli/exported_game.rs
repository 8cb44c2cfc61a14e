//! A copy of this program with a game at its end, which plays that game and nothing else.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use kart8_player::package::{Package, Rewinding};

use crate::commands::run::RunArgs;
use crate::project::game_mark;

/// If this program carries a game: that, and the run of it that the command line asks for.
pub fn exported_game() -> Result<Option<(Package, RunArgs)>> {
    let Some(game) = own_game().context("cannot read the game in this program")? else { return Ok(None) };
    let parser = RunArgs::augment_args(clap::Command::new("game"))
        .about(format!("{}, a game made with kart8", game.name))
        .mut_arg("cart", |cart| cart.hide(true).value_parser(refuse_cart))
        .mut_arg("library", |library| library.hide(true));
    let args = RunArgs::from_arg_matches(&parser.get_matches())?;
    let needs_history = args.live.repl || args.live.watch.is_some();
    ensure!(
        game.rewinding == Rewinding::Offered || !needs_history,
        "this game was exported without --repl and --watch"
    );
    let uses_states = args.load_state.is_some() || args.outputs.save_state.is_some();
    ensure!(game.rewinding == Rewinding::Offered || !uses_states, "this game was exported without save states");
    Ok(Some((game, args)))
}

fn own_game() -> Result<Option<Package>> {
    let mut program = match std::env::current_exe().and_then(File::open) {
        Ok(program) => program,
        Err(error) if game_mark::is_set() => return Err(error.into()),
        // A plain kart8 need not be able to read itself.
        Err(_) => return Ok(None),
    };
    let game = Package::at_end_of(&mut program)?;
    ensure!(game.is_some() || !game_mark::is_set(), "it is damaged or cut short; copy or download the program again");
    Ok(game)
}

fn refuse_cart(_: &str) -> Result<PathBuf, &'static str> {
    Err("this program plays only its own game")
}

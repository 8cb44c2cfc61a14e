//! The kart8 program. Imports go one way: `cli`, `commands`, `frontend`, `project`, `platform`.

mod cli;
mod commands;
mod frontend;
mod platform;
mod project;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use kart8_console::CartError;
use kart8_console::cart::FormatError;

use crate::cli::{Cli, Verb};
use crate::commands::{check, convert, cstore, dap, edit, export, import, lsp, new, run, test, web_player};
use crate::frontend::diagnostics;
use crate::platform::exit_status::{CANNOT_PROCEED, CART_AT_FAULT};
use crate::platform::terminal;

fn main() -> ExitCode {
    start().unwrap_or_else(|error| match error.downcast_ref::<CartError>() {
        Some(mistake) => {
            diagnostics::report(mistake, Path::new(""));
            ExitCode::from(CART_AT_FAULT)
        }
        None => {
            terminal::say(&format!("error: {error:#}"));
            let is_over_limit = error.downcast_ref().is_some_and(FormatError::is_limit);
            ExitCode::from(if is_over_limit { CART_AT_FAULT } else { CANNOT_PROCEED })
        }
    })
}

fn start() -> Result<ExitCode> {
    if let Some((game, args)) = cli::exported_game()? {
        return run::run(&args, Some(game));
    }
    match Cli::given_verb()? {
        Verb::Run(args) => run::run(&args, None),
        Verb::Edit(args) => edit::edit(*args),
        Verb::New(args) => new::new(&args).map(|()| ExitCode::SUCCESS),
        Verb::Check(args) => check::check(&args),
        Verb::Test(args) => test::test(&args),
        Verb::Convert(args) => convert::convert(&args).map(|()| ExitCode::SUCCESS),
        Verb::Import(args) => import::import(&args).map(|()| ExitCode::SUCCESS),
        Verb::Cstore(args) => cstore::cstore(&args).map(|()| ExitCode::SUCCESS),
        Verb::Export(args) => export::export(&args).map(|()| ExitCode::SUCCESS),
        Verb::Pico8Export(export) => export.write().map(|()| ExitCode::SUCCESS),
        Verb::WebPlayer(args) => web_player::web_player(&args).map(|()| ExitCode::SUCCESS),
        Verb::Lsp(_) => lsp::lsp(),
        Verb::Dap => dap::dap(),
        Verb::Completions { shell } => {
            let mut completions = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kart8", &mut completions);
            terminal::print(&completions)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

//! The host of the console: command line, window, speakers, saves and captures.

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

use crate::cli::{Cli, Command};
use crate::commands::{check, convert, export, import, new, test};
use crate::frontend::{diagnostics, headless, standalone, window};
use crate::platform::exit_status::{CANNOT_PROCEED, CART_AT_FAULT};
use crate::platform::terminal;

fn main() -> ExitCode {
    let command = standalone::command().map(|own| own.unwrap_or_else(Cli::given_command));
    command.and_then(execute).unwrap_or_else(|error| match error.downcast_ref::<CartError>() {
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

fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(args) if args.headless => headless::run(&args),
        Command::Run(args) => window::run(&args),
        Command::New(args) => new::new(&args).map(|()| ExitCode::SUCCESS),
        Command::Check(args) => check::check(&args),
        Command::Test(args) => test::test(&args),
        Command::Convert(args) => convert::convert(&args).map(|()| ExitCode::SUCCESS),
        Command::Import(args) => import::import(&args).map(|()| ExitCode::SUCCESS),
        Command::Export(args) => export::export(&args).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kart8", &mut script);
            terminal::print(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

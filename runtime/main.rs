//! The host of the console: command line, window, speakers, saves and captures.

mod assets;
mod bundled;
mod capture;
mod cli;
mod controls;
mod diagnostics;
mod disk;
mod headless;
mod interrupt;
mod lettering;
mod live;
mod notices;
mod pacing;
mod project;
mod reference;
mod script;
mod session;
mod settings;
mod source;
mod speakers;
mod standalone;
mod terminal;
mod window;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use kart8_console::CartError;
use kart8_console::cart::FormatError;

use crate::cli::{Cli, Command};

/// The exit status when the cart is at fault.
const CART_AT_FAULT: u8 = 1;
/// The exit status for bad usage, or a file that cannot be read, cannot be written or is no cart.
const CANNOT_PROCEED: u8 = 2;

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
        Command::New(args) => project::new(&args).map(|()| ExitCode::SUCCESS),
        Command::Check(args) => project::check(&args),
        Command::Test(args) => project::test(&args),
        Command::Convert(args) => assets::convert(&args.input, &args.output).map(|()| ExitCode::SUCCESS),
        Command::Import(args) => assets::import(&args).map(|()| ExitCode::SUCCESS),
        Command::Export(args) => assets::export(&args).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kart8", &mut script);
            terminal::print(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

//! The command line.

mod exported_game;
mod pico8;

use anyhow::Result;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

pub use exported_game::exported_game;
use pico8::Pico8Command;

use crate::commands::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  kart8                           play the bundled racer (F1 lists the keys)
  kart8 game.p8.png               play a cart
  kart8 ~/carts                   browse and search the carts in a folder
  kart8 game.p8 --watch           put each save into the running game
  kart8 edit game.p8              draw its sprites and map while it runs
  kart8 game.p8 --record my.input
                                  play, and keep what you pressed
  kart8 game.p8 --headless --input my.input --gif my.gif --scale 3
                                  turn that run into a GIF
  kart8 game.p8 --headless --frames 60 --seed 1 --screenshot title.png
                                  take the same picture every time
  kart8 -x tool -p word           PICO-8's switches work too: -run, -x, -export, -splore, -home and others

Exit status: 0 for success, 1 when the cart is at fault, 2 for bad usage or a file that cannot be used.";

/// A fantasy console that plays PICO-8 carts.
#[derive(Debug, Parser)]
#[command(name = "kart8", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Verb>,
    #[command(flatten)]
    run: RunArgs,
}

impl Cli {
    /// The command on the command line, which is `run` when none is named. Bad usage ends the program.
    pub fn given_verb() -> Result<Verb> {
        match pico8::translate(&Vec::from_iter(std::env::args_os().skip(1)), &Self::command())? {
            Some(Pico8Command::Run(args)) => return Ok(Verb::Run(args)),
            Some(Pico8Command::Export(export)) => return Ok(Verb::Pico8Export(export)),
            None => {}
        }
        let cli = Self::try_parse().unwrap_or_else(|error| match error.get(ContextKind::InvalidSubcommand) {
            // clap takes any word after a cart for a misplaced command, and would say so.
            Some(word) if error.kind() == ErrorKind::ArgumentConflict => {
                let advice = "name one cart to play, or begin with a command (see --help)";
                Self::command()
                    .error(ErrorKind::UnknownArgument, format!("unexpected argument '{word}': {advice}"))
                    .exit()
            }
            _ => error.exit(),
        });
        Ok(cli.command.unwrap_or(Verb::Run(Box::new(cli.run))))
    }
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Play a cart (the word `run` may be left out)
    #[command(after_help = EXAMPLES)]
    Run(Box<RunArgs>),
    /// Edit a cart's sprites, map and sound beside the running game (takes run's options, and implies --watch)
    Edit(Box<crate::commands::edit::EditArgs>),
    /// Start a game: a small working one, with tests and help for your editor
    New(crate::commands::new::NewArgs),
    /// Find a cart's mistakes, and measure its code against PICO-8's limits
    Check(crate::commands::check::CheckArgs),
    /// Run the test_* functions in the tests folder beside a cart
    Test(crate::commands::test::TestArgs),
    /// Write a cart in another format: .p8, .p8.png, .p8.rom or .lua
    Convert(crate::commands::convert::ConvertArgs),
    /// Put sprites, a label or a Tiled map into a cart
    Import(crate::commands::import::ImportArgs),
    /// Save a cart's sprites, label, map, sfx or music as a file, or the whole game as a web page or a program
    Export(crate::commands::export::ExportArgs),
    #[command(skip)]
    Pico8Export(Box<crate::commands::export::Pico8Export>),
    /// Write a web page that plays any cart dropped on it
    WebPlayer(crate::commands::web_player::WebPlayerArgs),
    /// List what a cart has stored with cstore, write that into the cart, or clear it
    Cstore(crate::commands::cstore::CstoreArgs),
    /// Serve a code editor: the Language Server Protocol on standard input and output
    Lsp(crate::commands::lsp::LspArgs),
    /// Serve a debugger: the Debug Adapter Protocol on standard input and output
    #[command(after_help = "An editor starts this command itself. docs/debugging.md shows how to set one up.")]
    Dap,
    /// Print a script that teaches a shell to complete kart8's options
    #[command(after_help = "Example:\n  kart8 completions bash > ~/.local/share/bash-completion/completions/kart8")]
    Completions { shell: clap_complete::Shell },
}

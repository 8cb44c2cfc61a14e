//! The command line.

use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint, value_parser};

const EXAMPLES: &str = "\
Examples:
  kart8                           play the bundled racer (F1 lists the keys)
  kart8 game.p8.png               play a cart
  kart8 ~/carts                   choose among the carts in a folder
  kart8 game.p8 --watch           put each save into the running game
  kart8 game.p8 --record my.input
                                  play, and keep what you pressed
  kart8 game.p8 --headless --input my.input --gif my.gif --scale 3
                                  turn that run into a GIF
  kart8 game.p8 --headless --frames 60 --seed 1 --screenshot title.png
                                  take the same picture every time

Exit status: 0 for success, 1 when the cart is at fault, 2 for bad usage or a file that cannot be used.";

/// A fantasy console that plays PICO-8 carts.
#[derive(Debug, Parser)]
#[command(name = "kart8", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunArgs,
}

impl Cli {
    /// The command on the command line, which is `run` when none is named. Bad usage ends the program.
    pub fn given_command() -> Command {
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
        cli.command.unwrap_or(Command::Run(Box::new(cli.run)))
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a cart (the word `run` may be left out)
    #[command(after_help = EXAMPLES)]
    Run(Box<RunArgs>),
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
    /// Save a cart's sprites, label, map, sfx or music as a file, or the whole game as a program
    Export(crate::commands::export::ExportArgs),
    /// Print a script that teaches a shell to complete kart8's options
    #[command(after_help = "Example:\n  kart8 completions bash > ~/.local/share/bash-completion/completions/kart8")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file, a bundled cart's name, or a folder [default: the bundled racer]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub cart: Option<PathBuf>,
    /// Run with no window or speakers until the cart ends, as fast as possible unless --watch or --repl is given
    #[arg(long)]
    pub headless: bool,
    /// Stop after N frames of 1/60 s
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Fix the random seed and the date
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// What stat(6) returns
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub param: Option<String>,
    /// Play the input in this file, scripted or recorded
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Read standard input to its end, for serial channel 0x804
    #[arg(long, conflicts_with = "repl")]
    pub stdin: bool,
    /// What serial channel 0x806 reads
    #[arg(long, value_name = "FILE")]
    pub serial_in: Option<PathBuf>,
    /// Start as if this file or PNG picture had been dropped on the cart
    #[arg(long, value_name = "FILE")]
    pub drop: Option<PathBuf>,
    /// Enlarge the window, --screenshot and --gif N times
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=32))]
    pub scale: Option<u8>,
    /// Start with the window filling the screen
    #[arg(long, conflicts_with = "headless")]
    pub fill_screen: bool,
    /// Start with the speakers off
    #[arg(long)]
    pub mute: bool,
    /// Where saves and captures go [default: the platform's data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub data_dir: Option<PathBuf>,
    /// Use this settings file [default: settings.toml in the platform's config folder]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    pub outputs: OutputArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Live coding")]
pub struct LiveArgs {
    /// Bring each save of the cart or its includes into the run [default: patch]
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "patch")]
    pub watch: Option<crate::frontend::live::Method>,
    /// Run Lua from standard input between frames (:help lists its commands)
    #[arg(long)]
    pub repl: bool,
    /// At the end, list the functions that used the CPU budget, and the peak frame
    #[arg(long)]
    pub profile: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Files to write")]
pub struct OutputArgs {
    /// The input, so that --input repeats the run exactly
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// A line a frame: its number and the CRC-32 of its RGB bytes
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The whole run's pictures
    #[arg(long, value_name = "FILE.gif")]
    pub gif: Option<PathBuf>,
    /// The whole run's sound (22050 Hz, mono, 16 bits)
    #[arg(long, value_name = "FILE.wav")]
    pub wav: Option<PathBuf>,
    /// What the cart sends to serial channel 0x807
    #[arg(long, value_name = "FILE")]
    pub serial_out: Option<PathBuf>,
}

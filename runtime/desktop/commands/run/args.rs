//! The options of `kart8 run`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint, value_parser};
use kart8_player::ReloadMethod;
use kart8_player::ui::Scaling;

use crate::frontend::outputs::OutputPaths;
use crate::project::Pico8Folders;

#[derive(Debug, Args)]
pub struct RunArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file, a bundled cart's name, or a folder or .zip of carts [default: the bundled racer]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub cart: Option<PathBuf>,
    /// Browse the folder or zip even if it holds one game; without CART, the folder that was last browsed
    #[arg(long)]
    pub library: bool,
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
    /// Go on from this save state; --frames, --input and --trace go on counting from its frame
    #[arg(long, value_name = "FILE")]
    pub load_state: Option<PathBuf>,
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
    /// Let a tool cart write real files in its folder with cstore, save and export
    #[arg(long)]
    pub allow_writes: bool,
    /// Use this settings file [default: settings.toml in the platform's config folder]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    pub outputs: OutputPaths,
    #[arg(skip)]
    pub switches: Switches,
}

/// What PICO-8's switches ask for that no option does. It outranks the settings.
#[derive(Clone, Debug, Default)]
pub struct Switches {
    pub folders: Pico8Folders,
    pub captures_folder: Option<PathBuf>,
    /// Whether a file that the cart cannot write fails the run.
    pub is_script: bool,
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub fill_screen: Option<bool>,
    pub scaling: Option<Scaling>,
    pub volume: Option<u8>,
    pub screenshot_scale: Option<u8>,
    pub gif_scale: Option<u8>,
    pub gif_seconds: Option<u8>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Live coding")]
pub struct LiveArgs {
    /// Bring each save of the cart or its includes into the run [default: patch]
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "patch")]
    pub watch: Option<Watch>,
    /// Run Lua from standard input between frames (:help lists its commands)
    #[arg(long)]
    pub repl: bool,
    /// At the end, list the functions that used the CPU budget, and the peak frame
    #[arg(long)]
    pub profile: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Watch {
    /// Put the edit into the running game
    Patch,
    /// Start the new code afresh, and run it through your input to the same frame
    Replay,
    /// Start the new code afresh
    Restart,
}

impl From<Watch> for ReloadMethod {
    fn from(watch: Watch) -> Self {
        match watch {
            Watch::Patch => Self::Patch,
            Watch::Replay => Self::Replay,
            Watch::Restart => Self::Restart,
        }
    }
}

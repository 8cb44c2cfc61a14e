//! `-run`, `-x` and `-splore`, with the switches that shape a run.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use directories::UserDirs;
use kart8_console::Machine;
use kart8_player::ui::Scaling;

use super::switch::Switch;
use super::words::{Words, option, warn_of_ignored};
use crate::commands::run::{RunArgs, Switches};
use crate::project::{Project, Target};

const LOUDEST: u16 = 256;
const LARGEST_WINDOW: u16 = 16384;

pub fn translate(words: &Words) -> Result<RunArgs> {
    let mut options = Vec::new();
    for (switch, name) in
        [(Switch::Parameter, "--param"), (Switch::Input, "--serial-in"), (Switch::Output, "--serial-out")]
    {
        options.extend(words.value(switch).map(|value| option(name, value)));
    }
    let cart = words.cart.as_deref().map(|name| words.locate(name)).transpose()?;
    // With nothing to run, PICO-8 offers the carts of its folder.
    let browses = cart.is_none() && (words.has(Switch::Splore) || words.has(Switch::RootPath));
    options.extend(cart.iter().flat_map(|cart| [OsString::from("--"), cart.into()]));

    let mut args: RunArgs = words.parse_with(options)?;
    args.switches = switches(words)?;
    args.library |= browses || words.has(Switch::Splore) && cart.as_ref().is_some_and(|cart| cart.is_dir());
    if let Some(cart) = cart.filter(|_| words.has(Switch::Execute)) {
        make_script(&mut args, &cart)?;
    }
    if let Some(home) = words.path(Switch::Home) {
        if !args.headless {
            args.settings.get_or_insert(home.join("settings.toml"));
        }
        args.data_dir.get_or_insert(home);
    }
    for switch in words.switches().filter(|switch| matches!(switch, Switch::Ignored(_))) {
        warn_of_ignored(switch, "kart8 has no such setting");
    }
    if words.number(Switch::Joystick, 0..=7)?.is_some_and(|player| player != 0) {
        warn_of_ignored(Switch::Joystick, "the first gamepad is always player 0");
    }
    Ok(args)
}

fn switches(words: &Words) -> Result<Switches> {
    let small = |switch, range| anyhow::Ok(words.number(switch, range)?.map(|number| number as u8));
    let is_on = |switch| anyhow::Ok(words.number(switch, 0..=1)?.map(|number| number == 1));
    // PICO-8's own settings write 0 for "any".
    let length = |switch| anyhow::Ok(words.number(switch, 0..=LARGEST_WINDOW)?.filter(|&length| length > 0));
    let level = |volume: u16| (volume * u16::from(Machine::FULL_VOLUME)).div_ceil(LOUDEST) as u8;
    Ok(Switches {
        folders: words.folders()?,
        captures_folder: words.path(Switch::Desktop),
        is_script: false,
        width: length(Switch::Width)?,
        height: length(Switch::Height)?,
        fill_screen: is_on(Switch::Windowed)?.map(|is_windowed| !is_windowed),
        scaling: is_on(Switch::PixelPerfect)?.map(|is_whole| if is_whole { Scaling::Whole } else { Scaling::Fit }),
        volume: words.number(Switch::Volume, 0..=LOUDEST)?.map(level),
        screenshot_scale: small(Switch::ScreenshotScale, 1..=16)?,
        gif_scale: small(Switch::GifScale, 1..=16)?,
        gif_seconds: small(Switch::GifLength, 1..=120)?,
    })
}

/// `-x` is for tools, which write files and pick up their captures from the desktop.
fn make_script(args: &mut RunArgs, cart: &Path) -> Result<()> {
    if let Target::Collection(_) = Target::resolve(Some(cart))? {
        bail!("-x needs one cart, and {} holds a collection", cart.display());
    }
    args.headless = true;
    args.allow_writes = true;
    args.stdin |= !args.live.repl && !io::stdin().is_terminal() && names_standard_input(cart);
    args.switches.is_script = true;
    args.switches.captures_folder = args.switches.captures_folder.take().or_else(desktop);
    Ok(())
}

/// Standard input is read to its end before a cart starts, which must not stall a build or drain a shell's loop.
fn names_standard_input(cart: &Path) -> bool {
    let Some(source) = Project::open(cart).ok().and_then(|project| project.source().ok()) else { return false };
    let code = String::from_utf8_lossy(source.text()).to_lowercase();
    code.contains("serial") && ["0x804", "0x0804", "2052"].iter().any(|channel| code.contains(channel))
}

fn desktop() -> Option<PathBuf> {
    let folders = UserDirs::new()?;
    let desktop = folders.desktop_dir().map_or_else(|| folders.home_dir().join("Desktop"), Path::to_owned);
    desktop.is_dir().then_some(desktop)
}

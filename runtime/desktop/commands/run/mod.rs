//! `kart8 run`: from the command line to a session in a front end.

mod args;
mod config;
mod states;
mod streams;
mod target;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Result, ensure};
use kart8_player::editor::{Editors, TabKind};
use kart8_player::library::Library;
use kart8_player::package::{Package, Rewinding};
use kart8_player::{Screen, Session};

pub use args::{RunArgs, Switches, Watch};
use target::Chooser;

use crate::frontend::dap::Adapter;
use crate::frontend::headless;
use crate::frontend::host::Host;
use crate::frontend::live::Live;
use crate::frontend::outputs::Outputs;
use crate::frontend::window::{Window, WindowConfig};
use crate::platform::interrupt;
use crate::project::cart_writes::Writes;
use crate::project::collection::DiskCatalogue;
use crate::project::overwrite::{self, OutputKind};
use crate::project::settings::{self, Settings};
use crate::project::{CartFiles, DataFolder, DiskWorkspace, OfferedCarts, Target};

/// `game` is the one that this program was exported with, if any.
pub fn run(args: &RunArgs, game: Option<Package>) -> Result<ExitCode> {
    run_with_editor(args, game, None)
}

/// With a `tab`, the editors are open from the start.
pub fn run_with_editor(args: &RunArgs, game: Option<Package>, tab: Option<TabKind>) -> Result<ExitCode> {
    play(args, game, tab, None)
}

pub fn run_debugged(args: &RunArgs, adapter: Rc<RefCell<Adapter>>) -> Result<ExitCode> {
    play(args, None, None, Some(adapter))
}

fn play(
    args: &RunArgs,
    game: Option<Package>,
    tab: Option<TabKind>,
    adapter: Option<Rc<RefCell<Adapter>>>,
) -> Result<ExitCode> {
    let is_exported = game.is_some();
    // A headless run leaves the player's own settings out, so that it gives the same files for everyone.
    let settings_file =
        if args.headless { args.settings.clone() } else { args.settings.clone().or_else(settings::default_path) };
    let settings = settings_file.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
    let data = data_folder(args, game.as_ref())?;
    let withholds_history = game.as_ref().is_some_and(|game| game.rewinding == Rewinding::Withheld);
    let (mut config, date) = config::configure(args, &settings)?;
    let chooser = Chooser::of(args, config.start.has_library);
    let carts = Rc::new(offer_carts(args, game, chooser, &data)?);
    config.start.has_library = carts.collection().is_some() && chooser != Chooser::Picker;
    // It reads on while the window opens.
    let browsed = carts.collection().filter(|_| config.start.has_library && !args.headless);
    let catalogue = browsed.map(|collection| DiskCatalogue::open(collection, data.clone()));
    config.keeps_history &= !withholds_history;
    config.keeps_history |= adapter.is_some();
    let slots = states::slots_for(args, &config, tab.is_some() || adapter.is_some());
    let mut session = Session::new(config, carts.clone(), Box::new(data.clone()))?;
    if let Some(continuing) = slots {
        session.states().keep_in(Box::new(data.clone()), continuing);
    }
    if let Some(path) = &args.load_state {
        states::begin_at(path, &mut session)?;
    }
    let mut live = Live::new(&session, Rc::clone(&carts))?;
    check_outputs(args, &carts, settings_file.as_deref())?;
    if let Some(path) = &args.outputs.save_state {
        states::check_destination(path, args)?;
    }
    let window = if args.headless {
        None
    } else {
        Some(Window::open(WindowConfig {
            scale: settings.scale.0,
            chosen_scale: args.scale,
            width: args.switches.width,
            height: args.switches.height,
            starts_wide: tab.is_some() && !session.has_picker() || session.has_library(),
            keeps_shape: session.has_library(),
            fill_screen: args.fill_screen || args.switches.fill_screen.unwrap_or(settings.fill_screen),
            scaling: args.switches.scaling.unwrap_or(settings.scaling),
            is_muted: args.mute,
            date,
            pad: settings.pad,
            settings_file,
            data_folder: data.root().to_owned(),
        })?)
    };

    // Nothing else can keep the run from starting now, so files may be touched.
    interrupt::listen();
    let outputs = Outputs::open(&args.outputs, args.scale.unwrap_or(1), args.input.as_deref())?;
    let writes = if args.allow_writes { Writes::Allowed } else { Writes::Refused };
    let editors = Editors::new(Rc::new(DiskWorkspace::new(Rc::clone(&carts), data.clone())));
    let mut host = Host::new(carts, data.clone(), writes, outputs);
    host.is_script = args.switches.is_script;
    if let Some(folder) = &args.switches.captures_folder {
        host.put_captures_in(folder);
    }
    host.state_file = args.outputs.save_state.clone();
    if args.live.repl {
        live.open_repl(data.root());
        host.tells_positions = true;
    }
    if let Some(adapter) = adapter {
        host.relay = Some(live.attach(adapter, &mut session));
    }
    if let Some(window) = window {
        if args.cart.is_none() && !session.has_library() {
            session.events().flash("f1 lists the keys");
        }
        let mut screen = match tab {
            _ if is_exported => Screen::new(session, settings.keys),
            Some(tab) => Screen::with_editors(session, settings.keys, editors.opened_at(tab)),
            None => Screen::with_editors(session, settings.keys, editors),
        };
        if let Some(catalogue) = catalogue {
            catalogue.remember_folder(screen.session_mut().events());
            screen.add_library(Library::new(Box::new(catalogue)));
        }
        return window.play(screen, host, live);
    }
    if session.has_picker() && args.input.is_none() {
        session.events().warn("there is no game.p8 to start, so this run shows only the picker; name one of the carts");
    }
    headless::play(session, host, live, args.frames)
}

fn offer_carts(args: &RunArgs, game: Option<Package>, chooser: Chooser, data: &DataFolder) -> Result<OfferedCarts> {
    if let Some(game) = game {
        ensure!(chooser != Chooser::Demanded, "this program plays only its own game, and has no library");
        return Ok(OfferedCarts::new(Target::Cart(CartFiles::packed(game)), data.clone()));
    }
    let target = target::resolve(args, chooser, data)?;
    let parts = target::parts(args, &target, data);
    Ok(OfferedCarts::new(target, data.clone()).with_parts(parts))
}

/// An exported game keeps its saves apart from other games'.
fn data_folder(args: &RunArgs, game: Option<&Package>) -> Result<DataFolder> {
    let data = settings::data_folder(args.data_dir.as_deref())?;
    Ok(match game {
        Some(game) if args.data_dir.is_none() => DataFolder::new(data.root().join("games").join(&game.name)),
        _ => data,
    })
}

/// Refuses an output that would destroy a cart, one of its files, or an input.
fn check_outputs(args: &RunArgs, carts: &OfferedCarts, settings_file: Option<&Path>) -> Result<()> {
    let Some(cart) = carts.chosen() else { return Ok(()) };
    let program = std::env::current_exe().ok();
    let inputs = [&args.serial_in, &args.drop, &program].into_iter().filter_map(|path| path.as_deref());
    let inputs: Vec<&Path> = inputs.chain(settings_file).collect();
    for path in args.outputs.all() {
        // A recording may replace the one that it continues, as that is of its own kind.
        let is_recording = args.outputs.record.as_ref() == Some(path);
        let playback = args.input.iter().filter(|_| !is_recording).map(PathBuf::as_path);
        // Likewise a state.
        let is_state = args.outputs.save_state.as_ref() == Some(path);
        let state = args.load_state.as_deref().filter(|_| !is_state);
        let inputs: Vec<_> = inputs.iter().copied().chain(playback).chain(state).collect();
        overwrite::check(path, OutputKind::Other, &cart, &inputs)?;
    }
    Ok(())
}

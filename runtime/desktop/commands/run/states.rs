//! What a run does about save states: the two options, the slots, and continuing a game.

use std::fs::File;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use kart8_player::{Config, Continuing, Session};

use super::args::RunArgs;
use crate::platform::disk::{Draft, read_stream};
use crate::project::overwrite::is_same_file;

/// Whether the player has slots, and if so whether games keep their places. Only plain play does that: a run that is to
/// be repeated, measured or worked on must begin at the beginning, and must not replace the player's place with its own.
pub fn slots_for(args: &RunArgs, config: &Config, is_worked_on: bool) -> Option<Continuing> {
    let is_replay = config.playback.header.saves.is_some();
    if args.headless || is_replay || !config.keeps_history {
        return None;
    }
    let is_scripted = args.input.is_some() || args.frames.is_some() || args.seed.is_some() || args.param.is_some();
    let is_fed = args.stdin || args.serial_in.is_some() || args.drop.is_some() || args.load_state.is_some();
    let is_studied = is_worked_on || args.live.watch.is_some() || args.live.repl || args.live.profile;
    let has_outputs = args.outputs.all().next().is_some();
    Some(if is_scripted || is_fed || is_studied || has_outputs { Continuing::Never } else { Continuing::Offered })
}

/// The user chose the file, so it may be a pipe.
pub fn begin_at(path: &Path, session: &mut Session) -> Result<()> {
    let cannot_load = || format!("cannot load the state {}", path.display());
    ensure!(!session.has_picker(), "{}: name the cart that it is of", cannot_load());
    let state = File::open(path).and_then(read_stream).with_context(cannot_load)?;
    session.states().begin_at(&state).with_context(cannot_load)
}

/// Finds out now, rather than after a long run, that its state could not be written.
pub fn check_destination(path: &Path, args: &RunArgs) -> Result<()> {
    let cannot_write = || format!("cannot write the state {}", path.display());
    let is_alike = |other: &Path| is_same_file(path, other) || path::absolute(path).ok() == path::absolute(other).ok();
    let uses = args.outputs.all().filter(|other| is_alike(other)).count();
    ensure!(uses == 1, "{}: another option writes to it too", cannot_write());
    Draft::write(path, &[]).map(drop).with_context(cannot_write)
}

//! `kart8 edit`: a run that starts with the editors open.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use kart8_player::editor::TabKind;

use super::run::{self, RunArgs, Watch};
use crate::project::Target;

#[derive(Debug, Args)]
pub struct EditArgs {
    /// The editor to start in
    #[arg(long, value_enum, default_value_t = Tab::Sprites)]
    tab: Tab,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Tab {
    Sprites,
    Map,
    Sfx,
    Music,
}

pub fn edit(EditArgs { tab, run: mut args }: EditArgs) -> Result<ExitCode> {
    ensure!(!args.headless, "the editors need a window, so `edit` cannot take --headless");
    let is_bundled = matches!(Target::resolve(args.cart.as_deref())?, Target::Cart(files) if files.disk().is_none());
    if !is_bundled {
        args.live.watch.get_or_insert(Watch::Patch);
    }
    let tab = match tab {
        Tab::Sprites => TabKind::Sprites,
        Tab::Map => TabKind::Map,
        Tab::Sfx => TabKind::Sfx,
        Tab::Music => TabKind::Music,
    };
    run::run_with_editor(&args, None, Some(tab))
}

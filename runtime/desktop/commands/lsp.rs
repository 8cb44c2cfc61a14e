//! `kart8 lsp`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::frontend;

#[derive(Debug, Args)]
#[command(after_help = "An editor starts this command itself. docs/code-editors.md shows how to set one up.")]
pub struct LspArgs {
    /// Many editors pass it to any server. There is no other way to talk to this one.
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Serves one editor until it says goodbye.
pub fn lsp() -> Result<ExitCode> {
    frontend::lsp::serve()
}

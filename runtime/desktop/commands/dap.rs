//! `kart8 dap`.

use std::cell::RefCell;
use std::ffi::OsString;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;

use super::run::{self, RunArgs, Watch};
use crate::frontend::dap::{Adapter, Launch};
use crate::platform::exit_status::{CANNOT_PROCEED, CART_AT_FAULT};
use crate::project::Target;

#[derive(Parser)]
#[command(no_binary_name = true)]
struct LaunchOptions {
    #[command(flatten)]
    run: RunArgs,
}

/// Serves one editor through one run. The game's own exit status goes to the editor.
pub fn dap() -> Result<ExitCode> {
    let adapter = Rc::new(RefCell::new(Adapter::open()));
    loop {
        let Some(launch) = adapter.borrow_mut().wait_for_launch() else { return Ok(ExitCode::SUCCESS) };
        let played = run_args(launch).and_then(|args| run::run_debugged(&args, Rc::clone(&adapter)));
        let mut adapter = adapter.borrow_mut();
        match played {
            Ok(status) => {
                adapter.finish(if status == ExitCode::SUCCESS { 0 } else { CART_AT_FAULT });
                return Ok(ExitCode::SUCCESS);
            }
            Err(error) => adapter.refuse_launch(error).inspect_err(|_| adapter.finish(CANNOT_PROCEED))?,
        }
    }
}

fn run_args(launch: Launch) -> Result<RunArgs> {
    let words = launch.args.into_iter().map(OsString::from);
    let mut args = LaunchOptions::try_parse_from(words).map_err(|error| anyhow!("in args: {error}"))?.run;
    ensure!(args.cart.is_none(), "args holds options alone; program names the cart");
    ensure!(!args.stdin && !args.live.repl, "standard input is the editor's, so args cannot hold --stdin or --repl");
    match Target::resolve(Some(&launch.program))? {
        Target::Cart(files) if files.disk().is_some() => _ = args.live.watch.get_or_insert(Watch::Patch),
        Target::Cart(_) => {}
        Target::Collection(_) => return Err(anyhow!("{} holds several carts; name one", launch.program.display())),
    }
    args.cart = Some(launch.program);
    args.headless |= launch.headless;
    args.input = launch.input.or(args.input);
    args.seed = launch.seed.or(args.seed);
    args.param = launch.param.or(args.param);
    Ok(args)
}

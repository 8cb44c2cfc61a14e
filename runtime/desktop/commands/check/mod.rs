//! `kart8 check`.

mod json;
mod report;
mod tables;

use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::{Group, Level};
use anyhow::Result;
use clap::{Args, ValueHint};
use kart8_console::analysis::{Diagnostic, Rule};
use kart8_console::{CartError, ErrorKind};

use super::counted;
use crate::frontend::diagnostics;
use crate::platform::exit_status::CART_AT_FAULT;
use crate::platform::terminal::{self, escape_controls};
use crate::project::Project;
use report::{MOST_SHOWN, Report};

const EXAMPLES: &str = "\
Examples:
  kart8 check                   game.p8 in this folder
  kart8 check --functions       and where its tokens go
  kart8 check game.p8 --json    the same for another program to read";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// A cart, or a folder with a game.p8
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    pub cart: PathBuf,
    /// List the tokens of each function, the largest first
    #[arg(long)]
    pub functions: bool,
    /// Print the whole report as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// Reports a cart's mistakes and its size, without running it.
pub fn check(args: &CheckArgs) -> Result<ExitCode> {
    let report = Report::of(&Project::open(&args.cart)?);
    if args.json {
        terminal::print(format!("{:#}\n", json::report(&report)).as_bytes())?;
    } else {
        show(&report, args)?;
    }
    Ok(if report.error_count() == 0 { ExitCode::SUCCESS } else { ExitCode::from(CART_AT_FAULT) })
}

fn show(report: &Report, args: &CheckArgs) -> Result<()> {
    for warning in &report.warnings {
        show_warning(report, warning);
    }
    for error in &report.errors {
        let location = Some(report.analysis.locate(error.span));
        let error = CartError { kind: ErrorKind::Syntax, message: error.message.clone(), location, stack: Vec::new() };
        diagnostics::report(&error, &report.folder);
    }
    if args.functions {
        print(&tables::functions(report))?;
    }
    print(&tables::sizes(report))?;
    for excess in &report.excesses {
        diagnostics::show(Group::with_title(Level::ERROR.primary_title(&excess.message)));
    }
    let more = |shown: &[Diagnostic]| if shown.len() == MOST_SHOWN { " or more" } else { "" };
    let errors = counted(report.error_count(), "error") + more(&report.errors);
    let warnings = counted(report.warnings.len(), "warning") + more(&report.warnings);
    print(&format!("{}: {errors}, {warnings}\n", report.path_of(0)))
}

fn show_warning(report: &Report, warning: &Diagnostic) {
    let title = Level::WARNING.primary_title(escape_controls(&warning.message));
    let snippet = diagnostics::snippet(&report.analysis.locate(warning.span), &report.folder);
    let advice = warning.advice.as_ref().map(|advice| Level::HELP.message(escape_controls(advice)));
    let rule = warning.rule.map(Rule::name).map(|rule| Level::NOTE.with_name("rule").message(rule));
    diagnostics::show(Group::with_title(title).element(snippet).elements(advice).elements(rule));
}

fn print(text: &str) -> Result<()> {
    Ok(terminal::print(escape_controls(text).as_bytes())?)
}

//! `kart8 check`.

mod size;
mod undefined;
mod warning;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use annotate_snippets::{Group, Level};
use anyhow::Result;
use clap::{Args, ValueHint};
use kart8_console::cart::Source;
use kart8_console::dialect::Program;
use kart8_console::{CartError, Location, Machine, Options, Status};
use serde_json::{Value, json};

use size::Sizes;
use warning::Warning;

use super::counted;
use crate::frontend::diagnostics;
use crate::platform::exit_status::CART_AT_FAULT;
use crate::platform::terminal::{self, escape_controls};
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kart8 check                   game.p8 in this folder
  kart8 check game.p8 --json    the same for another program to read";

/// Finding a suggestion takes a look at every name in the cart.
const MOST_WARNINGS: usize = 100;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// A cart, or a folder with a game.p8
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    pub cart: PathBuf,
    /// Print the whole report as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// Reports a cart's mistakes and its size, without running it.
pub fn check(args: &CheckArgs) -> Result<ExitCode> {
    let project = Project::open(&args.cart)?;
    let report = Report::of(&project)?;
    if args.json {
        terminal::print(format!("{:#}\n", report.to_json(&project)).as_bytes())?;
    } else {
        report.show(&project)?;
    }
    Ok(if report.error_count() == 0 { ExitCode::SUCCESS } else { ExitCode::from(CART_AT_FAULT) })
}

#[derive(Default)]
struct Report {
    syntax_error: Option<CartError>,
    warnings: Vec<Warning>,
    /// `None` if the code cannot even be split into tokens.
    sizes: Option<Sizes>,
}

impl Report {
    fn of(project: &Project) -> Result<Self> {
        let Project { files, cart, .. } = project;
        let syntax_error = match Machine::new(files.clone(), &files.cart, Options::default())?.status() {
            Status::Failed(error) => Some(error.clone()),
            _ => None,
        };
        let Ok(source) = Source::expand(cart, &files.cart, files) else {
            return Ok(Self { syntax_error, ..Self::default() });
        };
        let sizes = Sizes::of(&source);
        let mut warnings = Warning::of_no_break_spaces(&source);
        if let Ok(program) = Program::parse(source) {
            warnings.extend(undefined::find(&program, MOST_WARNINGS)?.into_iter().map(Warning::Undefined));
        }
        warnings.truncate(MOST_WARNINGS);
        Ok(Self { syntax_error, warnings, sizes })
    }

    fn excesses(&self) -> Vec<String> {
        self.sizes.as_ref().map(Sizes::excesses).unwrap_or_default()
    }

    fn error_count(&self) -> usize {
        usize::from(self.syntax_error.is_some()) + self.excesses().len()
    }

    fn show(&self, project: &Project) -> Result<()> {
        for warning in &self.warnings {
            let title = Level::WARNING.primary_title(escape_controls(&warning.message()));
            let advice = warning.advice().map(|advice| Level::HELP.message(escape_controls(&advice)));
            let snippet = diagnostics::snippet(warning.location(), project.folder());
            diagnostics::show(Group::with_title(title).element(snippet).elements(advice));
        }
        self.syntax_error.iter().for_each(|error| diagnostics::report(error, project.folder()));
        terminal::print(escape_controls(&self.sizes.as_ref().map(Sizes::table).unwrap_or_default()).as_bytes())?;
        for excess in self.excesses() {
            diagnostics::show(Group::with_title(Level::ERROR.primary_title(excess)));
        }
        let (errors, warnings) = (counted(self.error_count(), "error"), counted(self.warnings.len(), "warning"));
        let more = if self.warnings.len() == MOST_WARNINGS { " or more" } else { "" };
        let summary = format!("{}: {errors}, {warnings}{more}\n", project.path().display());
        Ok(terminal::print(escape_controls(&summary).as_bytes())?)
    }

    fn to_json(&self, project: &Project) -> Value {
        let folder = project.folder();
        let syntax_error =
            self.syntax_error.iter().map(|error| finding(&error.message, error.location.as_ref(), folder));
        let errors = syntax_error.chain(self.excesses().into_iter().map(|excess| finding(&excess, None, folder)));
        let warnings = self.warnings.iter().map(|warning| {
            let mut entry = finding(&warning.message(), Some(warning.location()), folder);
            if let Warning::Undefined(undefined) = warning {
                (entry["name"], entry["suggestion"]) = (json!(undefined.name), json!(undefined.suggestion));
            }
            entry
        });
        let total = self.sizes.as_ref().map(|sizes| sizes.total);
        let files = self.sizes.iter().flat_map(|sizes| &sizes.files).map(|(file, size)| {
            let mut entry = json!(size);
            entry["file"] = json!(folder.join(file).to_string_lossy());
            entry
        });
        json!({
            "tokens": total.map(|size| size.tokens),
            "characters": total.map(|size| size.characters),
            "compressed": total.map(|size| size.compressed),
            "limits": size::LIMITS,
            "files": Value::from_iter(files),
            "errors": Value::from_iter(errors),
            "warnings": Value::from_iter(warnings),
        })
    }
}

fn finding(message: &str, location: Option<&Location>, folder: &Path) -> Value {
    json!({
        "message": message,
        "file": location.map(|location| folder.join(&location.file).display().to_string()),
        "line": location.map(|location| location.line),
        "column": location.map(|location| location.column),
    })
}

//! `kart8 test`.

mod bench;
mod screens;
mod test_file;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use kart8_console::CartError;

use bench::Bench;
use screens::Screens;
use test_file::TestFile;

use crate::frontend::diagnostics;
use crate::platform::exit_status::CART_AT_FAULT;
use crate::platform::terminal::{self, escape_controls};
use crate::project::Project;
use crate::project::suites::{self, Suite};

const EXAMPLES: &str = "\
Examples:
  kart8 test                             every cart with tests, in this folder and below
  kart8 test game.p8 --filter jump       only the tests with `jump` in their name
  kart8 test tests/title.lua --update    record the pictures that assert_screen compares with";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct TestArgs {
    /// Carts, test files, or folders to search for carts with a tests folder
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Run only the tests whose name holds this text
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Record the screen for each assert_screen, in place of comparing it
    #[arg(long)]
    pub update: bool,
}

/// Runs each `test_*` function on a freshly booted copy of its cart.
pub fn test(args: &TestArgs) -> Result<ExitCode> {
    let mut tally = Tally::default();
    for suite in suites::find(&args.paths)? {
        run_suite(&suite, args, &mut tally)?;
    }
    match (tally.passed + tally.failed, &args.filter) {
        (0, Some(filter)) => bail!("no test has `{filter}` in its name"),
        (0, None) => bail!("found no tests: they are functions named test_*, in tests/*.lua beside a cart"),
        _ => say(&format!("{} passed, {} failed", tally.passed, tally.failed))?,
    }
    Ok(if tally.failed == 0 { ExitCode::SUCCESS } else { ExitCode::from(CART_AT_FAULT) })
}

fn run_suite(suite: &Suite, args: &TestArgs, tally: &mut Tally) -> Result<()> {
    let project = Project::open(&suite.cart)?;
    let mut test_files = Vec::new();
    for file in &suite.files {
        match TestFile::read(&project, file)? {
            Ok(test_file) => test_files.push(test_file),
            Err(error) => tally.fail(&project.folder().join(file).to_string_lossy(), &error, &project)?,
        }
    }
    let is_chosen = |name: &&String| args.filter.as_ref().is_none_or(|filter| name.contains(filter));
    let tests = test_files
        .iter()
        .flat_map(|test_file| test_file.tests.iter().filter(is_chosen).map(move |name| (test_file, name)));
    let mut tests = tests.peekable();
    if tests.peek().is_none() {
        return Ok(());
    }
    let mut bench = match Bench::boot(&project)? {
        Ok(bench) => bench,
        Err(error) => return tally.fail(&project.path().to_string_lossy(), &error, &project),
    };
    let folder = project.folder().join(suites::TESTS).join("screens");
    let screens = Screens { folder, cart: project.files.clone(), update: args.update };
    for (test_file, name) in tests {
        let title = format!("{} {name}", project.folder().join(&test_file.file).display());
        match bench.run(test_file, name, &screens) {
            Ok(true) => tally.pass(&title)?,
            Ok(false) => {}
            Err(error) => tally.fail(&title, &error, &project)?,
        }
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn pass(&mut self, title: &str) -> Result<()> {
        self.passed += 1;
        say(&format!("ok    {title}"))
    }

    fn fail(&mut self, title: &str, error: &CartError, project: &Project) -> Result<()> {
        self.failed += 1;
        say(&format!("FAIL  {title}"))?;
        diagnostics::report(error, project.folder());
        Ok(())
    }
}

fn say(line: &str) -> Result<()> {
    Ok(terminal::print((escape_controls(line) + "\n").as_bytes())?)
}

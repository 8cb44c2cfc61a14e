//! Finding out which pictures a game imports. The console makes each call, so that it means what it does in a run.

use std::ops::Range;

use super::{AssetError, Import, read_cart};
use crate::cart::Source;
use crate::dialect::{ApiCall, Program};
use crate::{Files, Input, Machine, Options, Request, Status};

/// How long a game is given to get through its top level and `_init`.
const STARTING_FRAMES: usize = 600;
/// Enough for the first update and picture at either frame rate.
const FRAMES_AFTER_INIT: usize = 2;

/// What a cart imports.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Imports {
    /// The pictures that are on the sheet when the game shows its first frame, the latest last.
    pub at_start: Vec<Import>,
    /// The calls of `import`, in the order of the code.
    pub calls: Vec<ImportCall>,
}

/// A call of `import` in a cart's code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportCall {
    /// Of the text of [`Source::expand`].
    pub range: Range<usize>,
    /// What it does.
    pub target: ImportTarget,
}

/// What a call of `import` does, as far as can be told from the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportTarget {
    /// It has literal arguments and stands directly in the top level or `_init`, so it always imports this picture.
    Certain(Import),
    /// Whether it runs, or what it names, is decided as the game runs.
    Uncertain,
    /// Its picture cannot be read. This is the warning that a run gives.
    Failing(String),
}

impl Imports {
    /// Starts the cart at `path` out of sight, with seed 0 and no input, and notes what it imports. A cart whose code
    /// never mentions `import` is not run, and need not compile.
    pub fn find(files: impl Files + 'static, path: &str) -> Result<Self, AssetError> {
        let (cart, _) = read_cart(&files, path)?;
        if !Source::expand_readable(&cart, path, &files).is_ok_and(|source| Self::may_occur_in(&source)) {
            return Ok(Self::default());
        }
        let program = Program::parse(Source::expand(&cart, path, &files)?)?;
        if !program.names().any(|name| name == b"import") {
            return Ok(Self::default());
        }
        let mut machine = Machine::new(files, path, Options { pauses_after_init: true, ..Options::default() })?;
        if let Status::Failed(error) = machine.status() {
            return Err(error.clone().into());
        }

        let mut calls = Vec::new();
        for call in program.calls_of("import") {
            calls.push(ImportCall { target: try_call(&call, program.source(), &mut machine), range: call.range });
        }
        let mut at_start = start(&mut machine);
        // The game may have failed, or loaded another cart, before it got to these.
        for call in &calls {
            if let ImportTarget::Certain(import) = &call.target
                && !at_start.contains(import)
            {
                at_start.push(import.clone());
            }
        }
        Ok(Self { at_start, calls })
    }

    /// Whether the word `import` is anywhere in the code, which need not compile.
    pub fn may_occur_in(source: &Source) -> bool {
        source.text().split(|byte| !byte.is_ascii_alphabetic()).any(|word| word == b"import")
    }
}

/// Leaves the machine as it was.
fn try_call(call: &ApiCall, source: &Source, machine: &mut Machine) -> ImportTarget {
    if !call.runs_at_start || call.arguments.contains(&None) {
        return ImportTarget::Uncertain;
    }
    let before = machine.snapshot();
    let outcome = machine.evaluate(&source.typed(call.range.clone()));
    let target = match (outcome, machine.take_requests().pop(), machine.imports().last()) {
        (Err(error), _, _) => ImportTarget::Failing(error.message),
        (_, Some(Request::Warning(warning)), _) => ImportTarget::Failing(warning),
        (_, _, Some(import)) => ImportTarget::Certain(import.clone()),
        (_, _, None) => ImportTarget::Uncertain,
    };
    machine.restore(&before);
    target
}

/// Runs the game up to its first frame, and gives what it has imported by then.
fn start(machine: &mut Machine) -> Vec<Import> {
    let path = machine.cart_path().to_owned();
    let mut imports = Vec::new();
    let mut frames_left = STARTING_FRAMES;
    while frames_left > 0 && *machine.status() == Status::Running {
        machine.step(&Input::default());
        machine.take_requests();
        if machine.cart_path() != path {
            break;
        }
        imports = machine.imports().to_vec();
        frames_left -= 1;
        if machine.is_paused_after_init() {
            frames_left = frames_left.min(FRAMES_AFTER_INIT);
        }
    }
    imports
}

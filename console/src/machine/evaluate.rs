//! Running code from outside the cart, between its frames and in its scope.

use std::collections::{BTreeSet, HashMap};

use super::boot::{self, outer_names, top_level_variable, variable_key};
use super::frame::runtime_error;
use super::{Machine, Status, spell};
use crate::CartError;
use crate::board::Signal;
use crate::board::chunks::Version;
use crate::board::timing::Timing;
use crate::cart::{Source, p8scii};
use crate::dialect::{HIDDEN_PREFIX, IMPLIED_NAMES, Program};
use crate::hardware::cpu::CYCLES_PER_FRAME;
use crate::hardware::fix::Fix;
use crate::lua::{Kind, Stop, Table, Task, Value};

/// How long outside code may run at one go before it counts as endless, in seconds of the console's CPU.
const PATIENCE: u32 = 10;

/// Where a script has got to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptStep {
    /// It called `yield` outside any coroutine, which is how it asks something of the host.
    Yielded(Vec<ScriptValue>),
    /// It ran to its end.
    Returned(Vec<ScriptValue>),
}

/// A Lua value, copied out of the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptValue {
    /// `nil`.
    Nil,
    /// `true` or `false`.
    Boolean(bool),
    /// A 16.16 number.
    Number(Fix),
    /// A string, as UTF-8.
    Text(String),
    /// A table, function or coroutine, spelt out.
    Other(String),
}

impl Machine {
    /// The file that errors name for a line of a REPL.
    pub const ENTRY_FILE: &str = "repl";

    /// Runs a line of a REPL, and spells out the values that it gives. It sees the cart's globals and top-level
    /// locals. If it fails or does not end, the cart is left exactly as it was.
    pub fn evaluate(&mut self, code: &str) -> Result<Vec<String>, CartError> {
        let program = Program::parse_entry(Source::plain(Self::ENTRY_FILE, p8scii::decode(code.as_bytes())))?;
        self.forget_unused_chunks();
        let before = self.snapshot();
        let outcome = self.start(Task::Evaluation, program).and_then(|()| self.run_to_end());
        let spelt = outcome.map(|()| self.lua.results().iter().map(|&value| spell::value(value)).collect());
        match spelt {
            Ok(_) => self.state.picture.capture(&self.state.board.ram),
            Err(_) => self.restore(&before),
        }
        spelt
    }

    /// Whether a line of a REPL is wrong only in that it stops short, so that more lines may complete it.
    pub fn is_unfinished_entry(code: &str) -> bool {
        Program::is_unfinished_entry(&p8scii::decode(code.as_bytes()))
    }

    /// The names that could follow `table.`, or with an empty path every name in the REPL's scope.
    pub fn names_in(&mut self, path: &[&str]) -> Vec<String> {
        // Looking things up allocates, and even that must not disturb the run.
        let before = self.lua.image();
        let names = self.look_up_names(path);
        self.lua.restore(&before);
        names
    }

    fn look_up_names(&self, path: &[&str]) -> Vec<String> {
        let (lua, mut names) = (&self.lua, BTreeSet::new());
        let key = |name: &str| lua.text(&p8scii::decode(name.as_bytes()));
        let globals = lua.shelf("globals");
        let mut table = Some(globals);
        match path {
            [] => names.extend(self.top_level_names().iter().map(|(name, _)| p8scii::encode(name))),
            [first, rest @ ..] => {
                let local = self.top_level_names().into_iter().rfind(|(name, _)| p8scii::encode(name) == *first);
                let root = local.map_or_else(
                    || globals.get(key(first)),
                    |(name, ordinal)| top_level_variable(lua, &name, ordinal).get(),
                );
                table = rest.iter().fold(root.as_table(), |table, field| table?.get(key(field)).as_table());
            }
        }
        names.extend(
            table.into_iter().flat_map(Table::entries).filter_map(|(name, _)| name.as_text().map(p8scii::encode)),
        );
        names.into_iter().filter(|name| spell::is_name(name)).collect()
    }

    /// Begins code that runs in turns with the cart, as a test does. It sees what the REPL sees.
    pub fn start_script(&mut self, source: Source) -> Result<(), CartError> {
        self.start(Task::Script, Program::parse(source)?)
    }

    /// Runs the script until it yields or returns. The cart stands still meanwhile, and `flip` only shows the screen.
    pub fn resume_script(&mut self) -> Result<ScriptStep, CartError> {
        let has_returned = self.run_outside_code(Task::Script)?;
        self.state.picture.capture(&self.state.board.ram);
        let values = self.lua.results().iter().map(|&value| ScriptValue::of(value)).collect();
        Ok(if has_returned { ScriptStep::Returned(values) } else { ScriptStep::Yielded(values) })
    }

    /// An error at the place where the script has yielded, for when the host cannot do what it asked.
    pub fn script_error(&self, message: &str) -> CartError {
        runtime_error(&self.state.board, &p8scii::decode(message.as_bytes()), &self.lua.sites(Task::Script))
    }

    /// Every top-level local with its ordinal, later ones hiding earlier ones of the same name.
    fn top_level_names(&self) -> Vec<(Vec<u8>, usize)> {
        let lua = &self.lua;
        let chunks = &self.state.board.chunks;
        let running: Vec<&[u8]> = lua.outermost_locals(Task::Cart).into_iter().map(|(name, _)| name).collect();
        let program = chunks.get(chunks.cart).map(|chunk| &chunk.version.program);
        let written = program
            .iter()
            .flat_map(|program| (0..program.statement_count()).flat_map(|index| program.declared_by(index).0));
        let is_patched_in = |name, ordinal| !lua.shelf("variables").get(variable_key(lua, name, ordinal)).is_nil();
        let mut names: Vec<_> =
            outer_names().into_iter().filter(|name| name[0] != HIDDEN_PREFIX).map(|name| (name.to_vec(), 0)).collect();
        for name in running.iter().copied().chain(written).collect::<BTreeSet<_>>() {
            let declared = running.iter().filter(|&&local| local == name).count();
            let ordinal =
                (declared + 1..).take_while(|&ordinal| is_patched_in(name, ordinal)).last().unwrap_or(declared);
            names.extend((ordinal > 0).then(|| (name.to_vec(), ordinal)));
        }
        names
    }

    fn start(&mut self, task: Task, program: Program) -> Result<(), CartError> {
        if self.state.board.chunks.get(self.state.board.chunks.cart).is_none() {
            return Err(CartError::unlocated("the cart has not compiled, so there is nothing to run this in"));
        }
        let in_scope: HashMap<_, _> = self.top_level_names().into_iter().collect();
        let used: BTreeSet<&[u8]> =
            program.names().chain(IMPLIED_NAMES).filter(|name| in_scope.contains_key(*name)).collect();
        let emitted = program.emit(&Vec::from_iter(used));
        let code = boot::load(&self.lua, &mut self.state.board.chunks, Version::new(program, false), emitted)?;
        let variables: Vec<_> =
            code.captured_names().map(|name| top_level_variable(&self.lua, name, in_scope[name])).collect();
        self.lua.start(task, self.lua.closure(code, &variables), &[]);
        Ok(())
    }

    pub(super) fn run_to_end(&mut self) -> Result<(), CartError> {
        if self.run_outside_code(Task::Evaluation)? {
            Ok(())
        } else {
            Err(CartError::unlocated("there is no coroutine to yield from"))
        }
    }

    /// Runs a task off the cart's clock. Tells whether it returned, rather than yielded.
    fn run_outside_code(&mut self, task: Task) -> Result<bool, CartError> {
        let (cpu, timing) = (self.state.board.cpu.clone(), self.state.board.timing.clone());
        let mut frames_left = PATIENCE * 60;
        let outcome = loop {
            let board = &mut self.state.board;
            board.cpu.allow(CYCLES_PER_FRAME);
            match (self.lua.run(task, board), board.signal.take()) {
                (Stop::Finished, _) => break Ok(true),
                (Stop::Yielded, _) => break Ok(false),
                (Stop::Failed { message, sites }, _) => break Err(runtime_error(board, &message, &sites)),
                (_, Some(Signal::Halt)) => {
                    self.state.status = Status::Ended;
                    break Ok(true);
                }
                (_, Some(Signal::Launch(_))) if task == Task::Script => {
                    break Err(runtime_error(board, b"a script cannot outlast run() or load()", &self.lua.sites(task)));
                }
                (_, Some(Signal::Launch(launch))) => {
                    self.launch(&launch);
                    return Ok(true);
                }
                _ if frames_left == 0 => {
                    let message = format!("still running after {PATIENCE} seconds of console time; is a loop endless?");
                    break Err(runtime_error(board, message.as_bytes(), &self.lua.sites(task)));
                }
                // Host work is far dearer than cycles, so it uses up patience sooner.
                _ => frames_left = frames_left.saturating_sub(if board.cpu.is_overworked() { 10 } else { 1 }),
            }
        };
        let board = &mut self.state.board;
        board.cpu = cpu;
        board.timing = Timing { is_60_fps: board.timing.is_60_fps, ..timing };
        outcome
    }

    /// So that a long session of edits and entries does not pile up source maps.
    pub(super) fn forget_unused_chunks(&mut self) {
        let in_use = self.lua.chunks_in_use();
        self.state.board.chunks.retain(|chunk| in_use.contains(&chunk));
    }
}

impl ScriptValue {
    fn of(value: Value) -> Self {
        match value.kind() {
            Kind::Nil => Self::Nil,
            Kind::Boolean(truth) => Self::Boolean(truth),
            Kind::Number(number) => Self::Number(number),
            Kind::Text(text) => Self::Text(p8scii::encode(text)),
            _ => Self::Other(spell::value(value)),
        }
    }
}

//! Starting a cart, and compiling code into it.

use std::rc::Rc;

use super::patch::Startup;
use super::{Machine, Status};
use crate::CartError;
use crate::api::{self, PREDECLARED};
use crate::board::chunks::{Chunk, Chunks, Version};
use crate::board::timing::Timing;
use crate::board::{Board, Launch, RunningCart};
use crate::cart::{Cart, Source};
use crate::dialect::{ENVIRONMENT, Emitted, Program};
use crate::hardware::address::{CURSOR_X, CURSOR_Y, MARGIN, ROM_END};
use crate::hardware::cpu::{CYCLES_PER_FRAME, Cpu};
use crate::lua::{Code, Runtime, Task, Value, Variable};

/// The name by which the epilogue calls the prelude's main loop.
const MAIN_LOOP: &[u8] = b"\x1drun";

impl Machine {
    /// Replaces the running cart. RAM above the cart's data, the screen and the breadcrumbs carry over.
    pub(super) fn launch(&mut self, launch: &Launch) {
        let before = self.state.board.clone();
        self.launch_version(launch, None);
        let chunks = &self.state.board.chunks;
        let version = chunks.get(chunks.cart).map(|chunk| chunk.version.clone());
        if launch.path == self.origin.cart_path {
            self.first_code = version.as_ref().map(|version| version.program.source().clone());
        }
        self.state.startup = Some(Startup::new(before, launch, version));
    }

    /// The same with code that may have been parsed already.
    pub(super) fn launch_version(&mut self, launch: &Launch, version: Option<Rc<Version>>) {
        self.settle_profile();
        let board = &mut self.state.board;
        board.flush_saves();
        board.saves = board.saves.closed();
        let rom = board.stored_rom(&launch.path, Some(&launch.cart)).unwrap_or(*launch.cart.data);
        board.ram[..ROM_END].copy_from_slice(&rom);
        (board.cart, board.timing, board.cpu, board.chunks) =
            (RunningCart::new(launch, rom), Timing::default(), Cpu::default(), Chunks::default());
        board.reset_state();
        (board.ram[MARGIN], board.ram[CURSOR_X], board.ram[CURSOR_Y]) = (0, 0, 0);
        board.sound.stop_all();
        board.controls.ignore_held();
        self.state.menu = None;
        self.state.status = self.start_code(&launch.cart, version).map_or_else(Status::Failed, |()| Status::Running);
    }

    fn start_code(&mut self, cart: &Cart, version: Option<Rc<Version>>) -> Result<(), CartError> {
        let board = &mut self.state.board;
        self.lua.reset();
        run_prelude(&mut self.lua, board);
        declare_outer_variables(&self.lua);
        keep_builtins(&self.lua);
        self.lua.count_memory_from_here();

        let version = match version {
            Some(version) => version,
            None => parse_cart(board, cart)?,
        };
        let emitted = version.program.emit(&outer_names());
        board.chunks.cart = board.chunks.next_number();
        let code = load(&self.lua, &mut board.chunks, version, emitted)?;
        let variables: Vec<_> = code.captured_names().map(|name| top_level_variable(&self.lua, name, 0)).collect();
        self.lua.start(Task::Cart, self.lua.closure(code, &variables), &[]);
        Ok(())
    }
}

/// Gives an empty state the API, at no cost to the cart.
pub(super) fn run_prelude(lua: &mut Runtime, board: &mut Board) {
    lua.start(Task::Cart, api::install(lua), &[]);
    let cpu = board.cpu.clone();
    board.cpu.allow(CYCLES_PER_FRAME);
    lua.run(Task::Cart, board);
    board.cpu = cpu;
}

pub(super) fn parse_cart(board: &Board, cart: &Cart) -> Result<Rc<Version>, CartError> {
    Ok(Version::new(Program::parse_cart(Source::expand(cart, &board.cart.path, &*board.library)?)?, true))
}

/// The variables that are in scope before a cart's first line.
pub(super) fn outer_names() -> Vec<&'static [u8]> {
    PREDECLARED.iter().map(|name| name.as_bytes()).chain([ENVIRONMENT, MAIN_LOOP]).collect()
}

fn declare_outer_variables(lua: &Runtime) {
    let (globals, variables) = (lua.registry_table("globals"), lua.registry_table("variables"));
    for name in outer_names() {
        let value = match name {
            ENVIRONMENT => globals.into(),
            MAIN_LOOP => lua.helper("run"),
            _ => globals.get(lua.text(name)),
        };
        lua.set(variables, variable_key(lua, name, 0), lua.variable(value).to_registry_value());
    }
}

/// So that an edit which deletes a cart's own `sfx` can give it the console's again.
fn keep_builtins(lua: &Runtime) {
    let builtins = lua.registry_table("builtins");
    for (name, value) in lua.registry_table("globals").entries().filter(|(_, value)| value.is_function()) {
        lua.set(builtins, name, value);
    }
}

fn variable_key<'v>(lua: &'v Runtime, name: &[u8], ordinal: usize) -> Value<'v> {
    lua.text(&[name, b" ", ordinal.to_string().as_bytes()].concat())
}

/// The `ordinal`-th top-level local of a name, where 0 is the one from [`outer_names`]. One that the running code
/// never declared, because an edit added it, is made on the spot.
pub(super) fn top_level_variable<'v>(lua: &'v Runtime, name: &[u8], ordinal: usize) -> Variable<'v> {
    let (variables, key) = (lua.registry_table("variables"), variable_key(lua, name, ordinal));
    Variable::from_registry_value(variables.get(key)).unwrap_or_else(|| {
        let mut declared = lua.outermost_locals(Task::Cart).into_iter().filter(|&(local, _)| local == name);
        ordinal.checked_sub(1).and_then(|index| declared.nth(index)).map_or_else(
            || {
                let variable = lua.variable(Value::NIL);
                lua.set(variables, key, variable.to_registry_value());
                variable
            },
            |(_, variable)| variable,
        )
    })
}

/// Compiles emitted text as the next chunk.
pub(super) fn load<'v>(
    lua: &'v Runtime,
    chunks: &mut Chunks,
    version: Rc<Version>,
    emitted: Emitted,
) -> Result<Code<'v>, CartError> {
    let number = chunks.next_number();
    let code = lua.load(&emitted.text, number, &|line| emitted.operator_on(line));
    let code = code.map_err(|(line, message)| version.program.explain(&emitted, line, &message))?;
    chunks.insert(number, Chunk { version, emitted });
    Ok(code)
}

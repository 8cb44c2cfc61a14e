//! Running code from outside the cart, between its frames and in its scope.

use std::collections::{BTreeSet, HashMap};

use super::boot::{self, outer_names, top_level_variable};
use super::frame::runtime_error;
use super::{Machine, Status};
use crate::CartError;
use crate::board::Signal;
use crate::board::chunks::Version;
use crate::board::timing::{Stage, Timing};
use crate::dialect::{HIDDEN_PREFIX, IMPLIED_NAMES, Program};
use crate::hardware::cpu::CYCLES_PER_FRAME;
use crate::lua::{Stop, Task};

/// How long outside code may run at one go before it counts as endless, in seconds of the console's CPU.
const PATIENCE: u32 = 10;

pub enum Ending {
    Returned,
    Yielded,
}

impl Machine {
    /// For each name of a top-level local, the ordinal of the one that hides the others.
    pub(super) fn top_level_names(&self) -> HashMap<Vec<u8>, usize> {
        let board = &self.state.board;
        let declared: Vec<&[u8]> = match board.chunks.get(board.chunks.cart) {
            // Patches may have added locals that the running top level never had, and removed others.
            Some(chunk) if board.timing.stage != Stage::OwnCode => {
                let program = &chunk.version.program;
                (0..program.statement_count()).flat_map(|statement| program.declared_by(statement).0).collect()
            }
            _ => self.lua.outermost_locals(Task::Cart).into_iter().map(|(name, _)| name).collect(),
        };
        let outer = outer_names().into_iter().filter(|name| name[0] != HIDDEN_PREFIX);
        let mut ordinals: HashMap<_, _> = outer.map(|name| (name.to_vec(), 0)).collect();
        for name in declared {
            *ordinals.entry(name.to_vec()).or_default() += 1;
        }
        ordinals
    }

    pub(super) fn start_outside_code(&mut self, task: Task, program: Program) -> Result<(), CartError> {
        if self.state.board.chunks.get(self.state.board.chunks.cart).is_none() {
            return Err(CartError::unlocated("the cart has not compiled, so there is nothing to run this in"));
        }
        let in_scope = self.top_level_names();
        let used: BTreeSet<&[u8]> =
            program.names().chain(IMPLIED_NAMES).filter(|name| in_scope.contains_key(*name)).collect();
        let emitted = program.emit(&Vec::from_iter(used));
        let code = boot::load(&self.lua, &mut self.state.board.chunks, Version::new(program, false), emitted)?;
        let variables: Vec<_> =
            code.captured_names().map(|name| top_level_variable(&self.lua, name, in_scope[name])).collect();
        self.lua.start(task, self.lua.closure(code, &variables), &[]);
        Ok(())
    }

    /// Runs a task off the cart's clock.
    pub(super) fn run_outside_code(&mut self, task: Task) -> Result<Ending, CartError> {
        let (cpu, timing) = (self.state.board.cpu.clone(), self.state.board.timing.clone());
        let mut frames_left = PATIENCE * 60;
        let outcome = loop {
            let board = &mut self.state.board;
            board.cpu.allow(CYCLES_PER_FRAME);
            match (self.lua.run(task, board), board.signal.take()) {
                (Stop::Finished, _) => break Ok(Ending::Returned),
                (Stop::Yielded, _) => break Ok(Ending::Yielded),
                (Stop::Failed { message, sites }, _) => break Err(runtime_error(board, &message, &sites)),
                (_, Some(Signal::Halt)) => {
                    self.state.status = Status::Ended;
                    break Ok(Ending::Returned);
                }
                (_, Some(Signal::Launch(_))) if task == Task::Script => {
                    break Err(runtime_error(board, b"a script cannot outlast run() or load()", &self.lua.sites(task)));
                }
                (_, Some(Signal::Launch(launch))) => {
                    self.launch(&launch);
                    return Ok(Ending::Returned);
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

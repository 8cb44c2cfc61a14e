//! Where and why a cart has stopped.

use crate::Input;

/// A frame for a debugger to run.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(super) number: u64,
    pub(super) input: &'a Input,
}

impl<'a> Frame<'a> {
    /// The host numbers the frames, and gives each the same number whenever it runs it again.
    pub fn new(number: u64, input: &'a Input) -> Self {
        Self { number, input }
    }
}

/// How far a frame has got. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub(super) instructions: u64,
    pub(super) phase: Phase,
}

/// What can happen between two instructions, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Catch,
    Write,
    Statement,
}

impl Offset {
    /// Before any code has run.
    pub const START: Self = Self { instructions: 0, phase: Phase::Catch };
    /// The cart has run all that it will in this frame.
    pub const END: Self = Self { instructions: u64::MAX, phase: Phase::Write };
    /// Later than any stop.
    pub const BEYOND: Self = Self { instructions: u64::MAX, phase: Phase::Statement };

    pub(in crate::machine) fn is_before_statement(self) -> bool {
        self.phase == Phase::Statement
    }
}

/// A frame's number, and how far it has got.
pub(super) type Position = (u64, Offset);

/// A stop in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Where.
    pub offset: Offset,
    /// Why.
    pub reason: Reason,
    /// The host's numbers for the breakpoints and watches that asked for it.
    pub breakpoints: Vec<u32>,
    /// An error's message, or what a write has changed. It may hold any character.
    pub detail: Option<String>,
}

/// Why a cart has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It has reached its [`Goal`](super::Goal).
    Step,
    /// It is about to run a statement that has a breakpoint.
    Breakpoint,
    /// It has just changed a watched value.
    Write,
    /// It has failed.
    Error,
    /// A coroutine has failed, and `coresume` is about to swallow the error.
    CoroutineError,
    /// It has called `stop()`.
    Halt,
}

impl Stop {
    /// A stop with nothing more to say.
    pub fn new(offset: Offset, reason: Reason) -> Self {
        Self { offset, reason, breakpoints: Vec::new(), detail: None }
    }
}

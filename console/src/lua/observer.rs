//! Running a task one instruction at a time under a debugger's eye, and suspending it between any two.
//!
//! A suspended task keeps what was left of its slice, so that it collects garbage and ends its frame exactly where it
//! would have. Nothing is written into the code, so snapshots and patches need not know that anyone is looking.

use super::activation::Activation;
use super::call::Call;
use super::instruction::Op;
use super::interpreter::{self, Exit};
use super::outcome::Fault;
use super::runtime::Runtime;
use crate::board::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Go,
    /// The same question is asked again when the task goes on.
    Suspend,
}

pub trait Observer {
    fn before_instruction<'v>(&mut self, lua: &'v Runtime, board: &Board, call: Activation<'v>) -> Flow;

    /// An error is about to be handed to a `coresume`.
    fn before_catch(&mut self, message: &[u8]) -> Flow;

    /// Stands in for [`interpreter::run`]. As a method, it is linked only into programs that have an observer.
    ///
    /// # Safety
    /// As for that function, and the frame's place is up to date.
    unsafe fn interpret(&mut self, call: &mut Call) -> Exit {
        // SAFETY: each instruction leaves the thread in a Lua function, with its place stored.
        unsafe {
            loop {
                let next = Activation::innermost(call.thread).about_to_run();
                if !is_put_off(call) && self.before_instruction(call.lua, call.board, next) == Flow::Suspend {
                    return Exit::Suspended;
                }
                match interpreter::interpret::<true>(call) {
                    Exit::Stepped => {}
                    exit => return exit,
                }
            }
        }
    }
}

/// Whether the loop will pause and come back to the next instruction, which must be counted only once.
unsafe fn is_put_off(call: &Call) -> bool {
    use Op::*;
    // SAFETY: the frame resumes at one of its instructions.
    let op = unsafe { (*(*(*call.thread).frame).resume_at).op };
    call.budget < 0 && matches!(op, Call | CallList | TailCall | ReturnNothing | ReturnOne | Return)
}

/// What a suspended task had left of its slice.
#[derive(Clone)]
pub(super) struct RestOfSlice {
    pub budget: i32,
    pub clock_at_zero: i64,
    pub held_back: i32,
    pub sampled_at: i64,
    /// An error that has yet to be caught.
    pub fault: Option<Fault>,
}

impl RestOfSlice {
    #[cold]
    pub fn of(call: &Call, sampled_at: i64, fault: Option<Fault>) -> Box<Self> {
        let Call { budget, clock_at_zero, held_back, .. } = *call;
        Box::new(Self { budget, clock_at_zero, held_back, sampled_at, fault })
    }
}

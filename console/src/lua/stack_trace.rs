//! Where a thread's calls stand.
//!
//! Every unsafe function needs a live thread, or one of its Lua frames.

use std::iter;

use super::instruction::Instruction;
use super::layout::*;

/// A place in the Lua text that the dialect's compiler emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// 0 is the prelude.
    pub chunk: u32,
    pub line: u32,
    /// Where the enclosing function literal starts.
    pub function_line: u32,
}

/// A thread's Lua frames, innermost first.
pub(super) unsafe fn frames(thread: *mut LuaState) -> impl Iterator<Item = *mut CallInfo> {
    // SAFETY: the chain ends with the thread's own frame, which is not a Lua one.
    unsafe {
        iter::successors(Some((*thread).frame), |&frame| Some((*frame).previous))
            .take_while(|&frame| (*frame).status & LUA_FRAME != 0)
    }
}

pub(super) unsafe fn prototype_of(frame: *mut CallInfo) -> *mut Proto {
    // SAFETY: a Lua frame's function is a closure.
    unsafe { (*(*(*frame).function).pointer::<LClosure>()).prototype }
}

/// The instruction that a frame ran last. It is kept in range because the innermost frame's may be stale.
pub(super) unsafe fn instruction_index(frame: *mut CallInfo) -> usize {
    // SAFETY: only addresses are compared.
    unsafe {
        let prototype = prototype_of(frame);
        let next = ((*frame).resume_at as usize).wrapping_sub((*prototype).code as usize) / size_of::<Instruction>();
        next.clamp(1, (*prototype).instruction_count as usize) - 1
    }
}

unsafe fn cart_sites(thread: *mut LuaState) -> impl Iterator<Item = Site> {
    // SAFETY: there is a line for each instruction.
    unsafe {
        let site = |frame| {
            let prototype = prototype_of(frame);
            let line = *(*prototype).lines.add(instruction_index(frame));
            Site { chunk: (*prototype).chunk, line, function_line: (*prototype).first_line }
        };
        frames(thread).map(site).filter(|site| site.chunk != 0)
    }
}

/// Where each of a thread's calls stands, innermost first, leaving out the prelude.
pub(super) unsafe fn sites(thread: *mut LuaState) -> Vec<Site> {
    // SAFETY: the caller's thread is live.
    unsafe { cart_sites(thread).collect() }
}

pub(super) unsafe fn innermost_cart_site(thread: *mut LuaState) -> Option<Site> {
    // SAFETY: the caller's thread is live.
    unsafe { cart_sites(thread).next() }
}

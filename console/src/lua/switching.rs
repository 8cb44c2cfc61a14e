//! Passing control between coroutines, and back to the machine.
//!
//! Every unsafe function needs a call or a thread that is live, and whose innermost frame is a Lua function's.

use std::ptr;

use super::call::Call;
use super::calling::{self, complete_call, park};
use super::layout::*;
use super::nominal;
use super::observer::RestOfSlice;
use super::outcome::Fault;
use super::runtime::Runtime;
use super::stack_trace::{self, Site};
use crate::Request;
use crate::cart::p8scii;

/// What the host is taken to spend on working out an error's message.
const ERROR_WORK: usize = 16 << 10;

#[derive(Debug)]
pub enum Stop {
    /// Its cycles are spent.
    Interrupted,
    /// An API function asked for it.
    Paused,
    /// An observer asked for it. The next run goes on as if it had not.
    Suspended,
    /// It yielded outside any coroutine; see [`Runtime::results`].
    Yielded,
    /// It returned; see [`Runtime::results`].
    Finished,
    Failed {
        message: Vec<u8>,
        sites: Vec<Site>,
    },
}

/// What ends a slice.
pub(super) enum Pause {
    Housekeeping,
    Collect,
    Suspend(Box<RestOfSlice>),
    Stop(Stop, Vec<TValue>),
}

pub(super) unsafe fn resume(call: &mut Call, coroutine: *mut LuaState, arguments: &[TValue]) -> Result<(), Fault> {
    // SAFETY: the coroutine is fresh or stopped at a `yield`, and the arguments lie on another stack.
    unsafe {
        if (*coroutine).phase == Phase::Fresh {
            start_body(call.lua, coroutine, arguments)?;
        } else {
            complete_call(coroutine, None, arguments)?;
        }
        park(call.thread);
        (*coroutine).phase = Phase::Running;
        (*coroutine).resumer = call.thread;
        call.thread = coroutine;
    }
    call.work(arguments.len() * nominal::SLOT);
    Ok(())
}

pub(super) unsafe fn start_body(lua: &Runtime, thread: *mut LuaState, arguments: &[TValue]) -> Result<(), Fault> {
    // SAFETY: the body is the second slot of a fresh thread, and room is reserved after it.
    unsafe {
        (*thread).phase = Phase::Dead;
        let body = calling::reserve(thread, (*thread).stack.add(1), 1 + arguments.len())?;
        ptr::copy_nonoverlapping(arguments.as_ptr(), body.add(1), arguments.len());
        calling::enter(lua, thread, body, arguments.len(), wanted::THREAD_END)?;
        (*thread).phase = Phase::Running;
        park(thread);
    }
    Ok(())
}

/// The running thread yields or returns `values`, to its resumer or to the machine.
pub(super) unsafe fn leave_thread(call: &mut Call, phase: Phase, values: &[TValue]) -> Result<Option<Pause>, Fault> {
    let thread = call.thread;
    // SAFETY: a resumer is stopped at its `coresume`, and the values lie on another stack than its own.
    unsafe {
        if (*thread).resumer.is_null() {
            let values = values.to_vec();
            if phase == Phase::Dead {
                return Ok(Some(Pause::Stop(Stop::Finished, values)));
            }
            complete_call(thread, None, &[])?;
            return Ok(Some(Pause::Stop(Stop::Yielded, values)));
        }
        return_to_resumer(call, phase, true, values)?;
    }
    Ok(call.lua.wants_housekeeping().then_some(Pause::Housekeeping))
}

unsafe fn return_to_resumer(call: &mut Call, phase: Phase, status: bool, values: &[TValue]) -> Result<(), Fault> {
    // SAFETY: as in `leave_thread`.
    unsafe {
        let thread = call.thread;
        park(thread);
        (*thread).phase = phase;
        call.thread = ptr::replace(&raw mut (*thread).resumer, ptr::null_mut());
        call.work(values.len() * nominal::SLOT);
        complete_call(call.thread, Some(status), values)
    }
}

pub(super) unsafe fn is_catchable(call: &Call, fault: &Fault) -> bool {
    // SAFETY: the call's thread is live.
    !fault.is_fatal && !unsafe { (*call.thread).resumer }.is_null()
}

/// Hands an error to the `coresume` that waits on this thread, if one does. The dead thread keeps its frames for `trace`.
#[cold]
pub(super) unsafe fn catch(call: &mut Call, fault: Fault) -> Result<Option<Pause>, Fault> {
    // SAFETY: as in `leave_thread`.
    unsafe {
        if !is_catchable(call, &fault) {
            return Err(fault);
        }
        if call.lua.warns_of_caught_errors {
            warn_of(call, &fault);
        }
        let site = if fault.is_located { stack_trace::innermost_cart_site(call.thread) } else { None };
        let location = site.and_then(|site| call.board.chunks.frame(site)).map(|frame| frame.location);
        let place = location.as_ref().map(|location| format!("{}:{}: ", location.file, location.line));
        let message = [p8scii::decode(place.unwrap_or_default().as_bytes()), fault.message].concat();
        call.work(ERROR_WORK + message.len() + location.map_or(0, |location| 8 * location.source_line.len()));
        return_to_resumer(call, Phase::Dead, false, &[call.lua.text(&message).slot])?;
    }
    Ok(call.lua.wants_housekeeping().then_some(Pause::Housekeeping))
}

/// One warning a frame is enough, however many coroutines die in it.
unsafe fn warn_of(call: &mut Call, fault: &Fault) {
    const OPENING: &str = "a coroutine died of an error";
    if matches!(call.board.requests.last(), Some(Request::Warning(text)) if text.starts_with(OPENING)) {
        return;
    }
    // SAFETY: the call's thread is live.
    let frame = unsafe { stack_trace::innermost_cart_site(call.thread) }.and_then(|site| call.board.chunks.frame(site));
    let place = frame.map(|at| format!(" in {} at {}:{}", at.function, at.location.file, at.location.line));
    let message = p8scii::as_typed(&fault.message[..fault.message.len().min(500)]);
    call.board.requests.push(Request::Warning(format!("{OPENING}{}: {message}", place.unwrap_or_default())));
}

//! Running a task: slices of the instruction loop, with collections and switches of coroutine in between.
//!
//! Every unsafe function needs a call or a thread that is live, and whose innermost frame is a Lua function's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use super::call::Call;
use super::calling::{self, complete_call, park};
use super::instruction::Op;
use super::interpreter::{self, Exit};
use super::layout::*;
use super::outcome::{Fault, Outcome};
use super::runtime::Runtime;
use super::stack_trace::{self, Site};
use super::value::Value;
use super::{metamethods, nominal};
use crate::board::Board;
use crate::cart::p8scii;

/// The cycles between two looks at the heap.
const SLICE: i64 = 2048;

/// What the host is taken to spend on working out an error's message.
const ERROR_WORK: usize = 16 << 10;

/// With this many calls under way, they are the likely reason for a full heap.
const SUSPICIOUS_DEPTH: usize = 2000;

/// A line of execution that the machine runs on its own account. The cart's coroutines run inside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Cart,
    /// A callback of the pause menu.
    Menu,
    /// Code from outside the cart: a patch or a line of the REPL.
    Evaluation,
    /// Code from outside that lasts while the cart runs: a test.
    Script,
}

impl Task {
    pub(super) const COUNT: usize = 4;
}

#[derive(Clone, Copy, Default)]
pub(super) struct TaskThreads {
    pub root: *mut LuaState,
    /// The root, or the coroutine that was running when the task stopped. Null once the task is over.
    running: *mut LuaState,
}

#[derive(Debug)]
pub enum Stop {
    /// Its cycles are spent.
    Interrupted,
    /// An API function asked for it.
    Paused,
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
enum Pause {
    Housekeeping,
    Collect,
    Stop(Stop, Vec<TValue>),
}

impl Runtime {
    /// Makes a task, in place of any earlier one of its kind, that will call a Lua function.
    pub fn start<'v>(&'v self, task: Task, function: Value<'v>, arguments: &[Value<'v>]) {
        for &argument in arguments {
            self.assert_owns(argument);
        }
        let coroutine = self.coroutine(function);
        self.set(self.shelf("tasks"), (task as i32).into(), coroutine);
        let root = coroutine.slot.pointer::<LuaState>();
        // SAFETY: the thread is fresh, and a value is a slot.
        let started =
            unsafe { start_body(self, root, slice::from_raw_parts(arguments.as_ptr().cast(), arguments.len())) };
        self.roots.tasks[task as usize]
            .set(TaskThreads { root, running: if started.is_ok() { root } else { ptr::null_mut() } });
    }

    pub fn results(&self) -> &[Value<'_>] {
        // SAFETY: a value is a slot, and the results are cleared before anything is collected.
        unsafe { slice::from_raw_parts(self.results.as_ptr().cast(), self.results.len()) }
    }

    /// Where a stopped task's calls stand, innermost first.
    pub fn sites(&self, task: Task) -> Vec<Site> {
        // SAFETY: a task's running thread is null or live.
        unsafe { sites_through_resumers(self.roots.tasks[task as usize].get().running) }
    }

    /// Runs a task until it stops or the board's CPU is spent.
    pub fn run(&mut self, task: Task, board: &mut Board) -> Stop {
        self.results.clear();
        // Work done from outside, such as a patch's, is not the cart's.
        self.take_work();
        // A fault in an API function is the console's, but it must still end as the cart's error.
        catch_unwind(AssertUnwindSafe(|| self.run_slices(task, board))).unwrap_or_else(|_| {
            self.roots.tasks[task as usize].take();
            Stop::Failed { message: b"kart8 itself failed here; please report this cart".into(), sites: Vec::new() }
        })
    }

    fn run_slices(&mut self, task: Task, board: &mut Board) -> Stop {
        let mut threads = self.roots.tasks[task as usize].get();
        let mut must_collect = false;
        let stop = loop {
            if threads.running.is_null() {
                break Stop::Finished;
            }
            // Before a slice rather than after, since a light frame is over within its first.
            if must_collect || self.wants_collection() {
                if !cfg!(feature = "memcheck") || must_collect {
                    board.cpu.add_host_work(self.memory_used());
                }
                self.collect();
                board.cpu.add_host_work(self.take_work());
                if self.is_out_of_memory() {
                    // SAFETY: a task's running thread is kept alive by its resumers.
                    let sites = unsafe { sites_through_resumers(threads.running) };
                    let fault =
                        if sites.len() > SUSPICIOUS_DEPTH { Fault::endless_recursion() } else { Fault::heap_full() };
                    break Stop::Failed { message: fault.message, sites };
                }
            }
            if board.cpu.is_spent() {
                break Stop::Interrupted;
            }
            // SAFETY: as above, and the thread is in a Lua function.
            match unsafe { self.run_slice(&mut threads, board) } {
                Pause::Stop(stop, results) => {
                    self.results = results;
                    break stop;
                }
                pause => must_collect = matches!(pause, Pause::Collect),
            }
        };
        if matches!(stop, Stop::Finished | Stop::Failed { .. }) {
            threads.running = ptr::null_mut();
        }
        self.roots.tasks[task as usize].set(threads);
        stop
    }

    unsafe fn run_slice(&self, threads: &mut TaskThreads, board: &mut Board) -> Pause {
        let (mut sampled_at, slice) = (board.cpu.now, (board.cpu.deadline - board.cpu.now).min(SLICE));
        let budget = if board.profile.is_some() { 0 } else { slice };
        let mut call = Call {
            board,
            lua: self,
            thread: threads.running,
            arguments: ptr::null_mut(),
            count: 0,
            budget: budget as i32,
            clock_at_zero: sampled_at + budget,
            held_back: (slice - budget) as i32,
            fault: Fault::default(),
        };
        // SAFETY: each step leaves the call's thread in a Lua function, or ends the slice.
        unsafe {
            let pause = loop {
                let exit = interpreter::run(&mut call);
                match handle(&mut call, exit).or_else(|fault| catch(&mut call, fault)) {
                    Ok(None) if call.budget >= 0 => {}
                    Ok(None) if call.budget + call.held_back >= 0 => {
                        sampled_at = sample(&mut call, sampled_at);
                        call.held_back += call.budget;
                        call.budget = 0;
                        call.clock_at_zero = sampled_at;
                    }
                    Ok(pause) => break pause.unwrap_or(Pause::Housekeeping),
                    Err(fault) => break Pause::Stop(failure(fault, call.thread), Vec::new()),
                }
            };
            park(call.thread);
            threads.running = call.thread;
            call.board.cpu.add_host_work(self.take_work());
            call.board.cpu.now = sample(&mut call, sampled_at);
            pause
        }
    }
}

/// Gives the cycles since `since` to the running function, if there is a profile, and tells the time.
#[inline]
unsafe fn sample(call: &mut Call, since: i64) -> i64 {
    let now = call.clock();
    if let Some(profile) = &mut call.board.profile {
        // SAFETY: the call's thread is live.
        profile.sample(unsafe { stack_trace::innermost_cart_site(call.thread) }, now - since);
    }
    now
}

/// Does what the loop left undone.
#[inline]
unsafe fn handle(call: &mut Call, exit: Exit) -> Result<Option<Pause>, Fault> {
    let (thread, arguments, count) = (call.thread, call.arguments, call.count);
    // SAFETY: each exit says what the frame and the call's arguments hold.
    unsafe {
        let frame = (*thread).frame;
        match exit {
            Exit::Budget => return Ok(None),
            Exit::Slow => metamethods::finish_instruction(call)?,
            Exit::Call | Exit::Native(Outcome::DEFER) => {
                let (instruction, function) = (*(*frame).resume_at.sub(1), arguments.sub(1));
                if instruction.op == Op::TailCall && calling::needs_true_tail_call(thread, function) {
                    calling::enter_instead(call.lua, thread, function, count)?;
                } else {
                    calling::enter(call.lua, thread, function, count, instruction.c as i16)?;
                }
            }
            Exit::Return => {
                let results = slice::from_raw_parts(arguments, count);
                (*thread).frame = (*frame).previous;
                if (*frame).wanted == wanted::THREAD_END {
                    (*thread).top = (*frame).function;
                    return leave_thread(call, Phase::Dead, results);
                }
                let result = results.first().copied().unwrap_or(TValue::NIL);
                metamethods::take_result(thread, (*frame).wanted, (*frame).destination, result);
            }
            Exit::Native(Outcome::MANY) => {
                calling::settle(thread, (*frame).base, arguments.sub(1), count, (*(*frame).resume_at.sub(1)).c as i16);
                call.work(count * nominal::SLOT);
            }
            Exit::Native(Outcome::YIELD) => {
                return leave_thread(call, Phase::Suspended, slice::from_raw_parts(arguments, count));
            }
            Exit::Native(Outcome::RESUME) => {
                assert_eq!(call.coroutine_status(call.value(0)), Some("suspended"), "the outcome is stale");
                resume(call, (*arguments).pointer(), slice::from_raw_parts(arguments.add(1), count - 1))?
            }
            Exit::Native(Outcome::FAIL) => return Err(std::mem::take(&mut call.fault)),
            Exit::Native(outcome) => {
                complete_call(thread, None, &[])?;
                return Ok(Some(if outcome == Outcome::COLLECT {
                    Pause::Collect
                } else {
                    Pause::Stop(Stop::Paused, Vec::new())
                }));
            }
        }
        Ok(call.lua.wants_housekeeping().then_some(Pause::Housekeeping))
    }
}

unsafe fn resume(call: &mut Call, coroutine: *mut LuaState, arguments: &[TValue]) -> Result<(), Fault> {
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

unsafe fn start_body(lua: &Runtime, thread: *mut LuaState, arguments: &[TValue]) -> Result<(), Fault> {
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
unsafe fn leave_thread(call: &mut Call, phase: Phase, values: &[TValue]) -> Result<Option<Pause>, Fault> {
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

/// Hands an error to the `coresume` that waits on this thread, if one does. The dead thread keeps its frames for `trace`.
#[cold]
unsafe fn catch(call: &mut Call, fault: Fault) -> Result<Option<Pause>, Fault> {
    // SAFETY: as in `leave_thread`.
    unsafe {
        if fault.is_fatal || (*call.thread).resumer.is_null() {
            return Err(fault);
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

#[cold]
unsafe fn failure(fault: Fault, thread: *mut LuaState) -> Stop {
    // SAFETY: the caller's thread is live.
    Stop::Failed { message: fault.message, sites: unsafe { sites_through_resumers(thread) } }
}

unsafe fn sites_through_resumers(mut thread: *mut LuaState) -> Vec<Site> {
    let mut sites = Vec::new();
    while !thread.is_null() {
        // SAFETY: the chain of resumers is live.
        unsafe {
            sites.extend(stack_trace::sites(thread));
            thread = (*thread).resumer;
        }
    }
    sites
}

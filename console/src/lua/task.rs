//! Running a task: slices of the instruction loop, with collections and switches of coroutine in between.
//!
//! Every unsafe function needs a call or a thread that is live, and whose innermost frame is a Lua function's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use super::activation::Activation;
use super::call::Call;
use super::calling::{self, complete_call, park};
use super::instruction::Op;
use super::interpreter::{self, Exit};
use super::layout::*;
use super::observer::{Flow, Observer, RestOfSlice};
use super::outcome::{Fault, Outcome};
use super::runtime::Runtime;
use super::stack_trace::{self, Site};
use super::switching::{Pause, Stop, catch, is_catchable, leave_thread, resume, start_body};
use super::value::Value;
use super::{metamethods, nominal};
use crate::board::Board;

/// The cycles between two looks at the heap.
const SLICE: i64 = 2048;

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
    pub running: *mut LuaState,
    /// The one that was running when the task failed, whose frames stay as they were.
    pub failed: *mut LuaState,
}

impl TaskThreads {
    /// Null for a task that has finished.
    pub fn last_running(self) -> *mut LuaState {
        if self.running.is_null() { self.failed } else { self.running }
    }
}

impl Runtime {
    /// Makes a task, in place of any earlier one of its kind, that will call a Lua function.
    pub fn start<'v>(&'v self, task: Task, function: Value<'v>, arguments: &[Value<'v>]) {
        for &argument in arguments {
            self.assert_owns(argument);
        }
        let coroutine = self.coroutine(function);
        self.set(self.registry_table("tasks"), (task as i32).into(), coroutine);
        let root = coroutine.slot.pointer::<LuaState>();
        // SAFETY: the thread is fresh, and a value is a slot.
        let started =
            unsafe { start_body(self, root, slice::from_raw_parts(arguments.as_ptr().cast(), arguments.len())) };
        self.roots.tasks[task as usize].set(TaskThreads {
            root,
            running: if started.is_ok() { root } else { ptr::null_mut() },
            failed: ptr::null_mut(),
        });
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
        self.run_observed(task, board, None)
    }

    pub fn suspended_task(&self) -> Option<Task> {
        self.roots.suspended.as_ref().map(|&(task, _)| task)
    }

    pub fn has_failed(&self, task: Task) -> bool {
        !self.roots.tasks[task as usize].get().failed.is_null()
    }

    pub fn run_observed(
        &mut self,
        task: Task,
        board: &mut Board,
        observer: Option<&mut (dyn Observer + 'static)>,
    ) -> Stop {
        self.results.clear();
        // Work done from outside, such as a patch's, is not the cart's.
        if self.suspended_task() != Some(task) {
            self.take_work();
        }
        // A fault in an API function is the console's, but it must still end as the cart's error.
        catch_unwind(AssertUnwindSafe(|| self.run_slices(task, board, observer))).unwrap_or_else(|_| {
            self.roots.tasks[task as usize].take();
            Stop::Failed { message: b"kart8 itself failed here; please report this cart".into(), sites: Vec::new() }
        })
    }

    fn run_slices(
        &mut self,
        task: Task,
        board: &mut Board,
        mut observer: Option<&mut (dyn Observer + 'static)>,
    ) -> Stop {
        let mut rest = self.roots.suspended.take_if(|(suspended, _)| *suspended == task).map(|(_, rest)| rest);
        let mut threads = self.roots.tasks[task as usize].get();
        let mut must_collect = false;
        let stop = loop {
            if threads.running.is_null() {
                break Stop::Finished;
            }
            // Before a slice rather than after, since a light frame is over within its first.
            if (must_collect || self.wants_collection()) && rest.is_none() {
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
            if board.cpu.is_spent() && rest.is_none() {
                break Stop::Interrupted;
            }
            // SAFETY: as above, and the thread is in a Lua function.
            match unsafe { self.run_slice(&mut threads, board, observer.as_deref_mut(), rest.take()) } {
                Pause::Suspend(rest) => {
                    self.roots.suspended = Some((task, rest));
                    break Stop::Suspended;
                }
                Pause::Stop(stop, results) => {
                    self.results = results;
                    break stop;
                }
                pause => must_collect = matches!(pause, Pause::Collect),
            }
        };
        if let Stop::Failed { .. } = stop {
            threads.failed = threads.running;
        }
        if matches!(stop, Stop::Finished | Stop::Failed { .. }) {
            threads.running = ptr::null_mut();
        }
        self.roots.tasks[task as usize].set(threads);
        stop
    }

    unsafe fn run_slice(
        &self,
        threads: &mut TaskThreads,
        board: &mut Board,
        mut observer: Option<&mut (dyn Observer + 'static)>,
        rest: Option<Box<RestOfSlice>>,
    ) -> Pause {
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
        let mut uncaught = None;
        if let Some(rest) = rest {
            call.budget = rest.budget;
            call.clock_at_zero = rest.clock_at_zero;
            call.held_back = rest.held_back;
            sampled_at = rest.sampled_at;
            uncaught = rest.fault;
        }
        // SAFETY: each step leaves the call's thread in a Lua function, or ends the slice.
        unsafe {
            let pause = loop {
                let mut handled = match &mut observer {
                    _ if uncaught.is_some() => Err(uncaught.take().unwrap_or_default()),
                    observer => {
                        let exit = match observer {
                            Some(observer) => observer.interpret(&mut call),
                            None => interpreter::run(&mut call),
                        };
                        if let Exit::Suspended = exit {
                            return suspend(&call, threads, sampled_at, None);
                        }
                        handle(&mut call, exit)
                    }
                };
                if let Err(fault) = handled {
                    if let Some(observer) = &mut observer
                        && is_catchable(&call, &fault)
                        && observer.before_catch(&fault.message) == Flow::Suspend
                    {
                        return suspend(&call, threads, sampled_at, Some(fault));
                    }
                    handled = catch(&mut call, fault);
                }
                match handled {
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

#[cold]
unsafe fn suspend(call: &Call, threads: &mut TaskThreads, sampled_at: i64, fault: Option<Fault>) -> Pause {
    // SAFETY: the call's thread is live.
    unsafe { park(call.thread) };
    threads.running = call.thread;
    Pause::Suspend(RestOfSlice::of(call, sampled_at, fault))
}

/// Gives the cycles since `since` to the calls under way, if there is a profile, and tells the time.
#[inline]
unsafe fn sample(call: &mut Call, since: i64) -> i64 {
    let now = call.clock();
    if let Some(profile) = &mut call.board.profile {
        // SAFETY: the call's thread is live.
        let innermost = unsafe { Activation::first_from(call.thread) };
        profile.sample(innermost.into_iter().flat_map(Activation::with_callers).map(Activation::site), now - since);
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
            Exit::Budget | Exit::Stepped | Exit::Suspended => return Ok(None),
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

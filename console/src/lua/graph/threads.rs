//! Reading threads and tasks. Where a call lies, and what becomes of its results, follow from its caller's code.

use std::ptr;

use super::PHASES;
use super::reader::{GraphReader, MOST_WORK};
use super::stacks::*;
use crate::archive::{Archive, Flaw};
use crate::lua::calling::park;
use crate::lua::layout::*;
use crate::lua::task::{Task, TaskThreads};
use crate::lua::value::Value;
use crate::lua::{heap, nominal};

/// Lua keeps 20 slots for a thread's own frame, after that frame's function.
const SMALLEST_STACK: usize = 1 + 20 + SPARE_SLOTS;
/// A stack doubles only while it is within its limit.
const LARGEST_STACK: usize = 1 << 19;

/// The threads of a task that can go on, from its root to the one that is running.
pub type Chain = Vec<*mut LuaState>;

impl GraphReader<'_> {
    /// An empty stack, and its open variables.
    pub(super) fn make_thread(&mut self, archive: &mut Archive) -> Result<TValue, Flaw> {
        let size = archive.take_up_to(LARGEST_STACK);
        archive.require(size >= SMALLEST_STACK && self.has_room_for(size * nominal::SLOT));
        archive.check()?;
        let coroutine = self.lua.coroutine(Value::NIL).slot;
        let thread = coroutine.pointer::<LuaState>();
        // SAFETY: the stack keeps room for what the new thread has on it, and each variable's slot lies within it.
        unsafe {
            luaD_reallocstack(thread, size as i32);
            (*heap::books(thread)).tally.values += size * nominal::SLOT;
            let mut lowest = 0;
            for _ in 0..archive.take_count() {
                let (slot, number) = (archive.take_up_to(size - 1), archive.take_up_to(self.objects.len()));
                archive.require(slot >= lowest && self.objects.get(number).is_some_and(TValue::is_nil));
                archive.check()?;
                self.objects[number] = TValue::object(luaF_findupval(thread, (*thread).stack.add(slot)), tag::VARIABLE);
                lowest = slot + 1;
            }
        }
        Ok(coroutine)
    }

    /// # Safety
    /// The thread is as [`make_thread`](Self::make_thread) left it, and every closure has its literal.
    pub(super) unsafe fn fill_thread(&self, archive: &mut Archive, thread: *mut LuaState) {
        // SAFETY: the counts are checked against the stack.
        unsafe {
            let size = (*thread).stack_size as usize;
            (*thread).phase = PHASES[archive.take_up_to(PHASES.len() - 1)];
            self.values(archive, (*thread).stack, size);
            let call_count = archive.take_count();
            for depth in 0..call_count {
                if self.enter(archive, thread, depth == 0).is_none() {
                    return archive.require(false);
                }
            }
            // Frames that calls have left behind count as memory until the next collection.
            let innermost = (*thread).frame;
            let spare_count = archive.take_up_to(LARGEST_STACK);
            if !self.has_room_for((call_count + spare_count) * nominal::FRAME) {
                return archive.require(false);
            }
            (*heap::books(thread)).tally.values += (call_count + spare_count) * nominal::FRAME;
            for _ in 0..spare_count {
                add_frame(thread);
            }
            (*thread).frame = innermost;

            let is_fresh = (*thread).phase == Phase::Fresh;
            archive.require(!is_fresh || call_count == 0);
            let room =
                if call_count == 0 { 0 } else { size - 1 - (*innermost).base.offset_from_unsigned((*thread).stack) };
            (*thread).list_end = (archive.take_up_to(room) * size_of::<TValue>()) as u32;
            (*thread).top = (*thread).stack.add(1 + usize::from(is_fresh));
            park(thread);
        }
    }

    /// Adds the frame that the innermost one's last instruction would have.
    unsafe fn enter(&self, archive: &mut Archive, thread: *mut LuaState, is_body: bool) -> Option<()> {
        // SAFETY: the function's slot and the registers are checked against the end of the stack.
        unsafe {
            let caller = (*thread).frame;
            let (position, is_opposite) = (archive.take_up_to(u32::MAX as usize), archive.take_up_to(1) == 1);
            let (function, wanted, destination) = if is_body {
                ((*thread).stack.add(1), wanted::THREAD_END, 0)
            } else if let Some((function, wanted)) = call_under_way(caller) {
                (function, wanted, 0)
            } else {
                let wanted = wanted_of_metamethod(caller, is_opposite)?;
                ((*caller).top, wanted, last_instruction(caller)?.a() * size_of::<TValue>())
            };
            if function >= (*thread).stack_end || (*function).tag != tag::CLOSURE {
                return None;
            }
            let literal = (*(*function).pointer::<LClosure>()).prototype;
            let arguments = match (*literal).is_vararg {
                0 => 0,
                _ => usize::from((*literal).parameter_count) + archive.take_up_to(LARGEST_STACK),
            };
            let registers = usize::from((*literal).register_count);
            let fits = 1 + arguments + registers <= (*thread).stack_end.offset_from_unsigned(function);
            if !fits || position > (*literal).instruction_count as usize || archive.check().is_err() {
                return None;
            }
            let frame = add_frame(thread);
            (*frame).function = function;
            (*frame).base = function.add(1 + arguments);
            (*frame).top = (*frame).base.add(registers);
            (*frame).wanted = wanted;
            (*frame).destination = destination;
            (*frame).resume_at = (*literal).code.add(position);
        }
        Some(())
    }

    /// # Safety
    /// Every object has been made.
    pub(super) unsafe fn read_tasks(&mut self, archive: &mut Archive) -> Result<Vec<Chain>, Flaw> {
        let mut chains = Vec::new();
        for task in 0..archive.take_up_to(Task::COUNT) {
            let root = self.optional::<LuaState>(archive, tag::THREAD);
            let length = archive.take_count().min(self.objects.len());
            let chain: Chain = (0..length).map(|_| self.optional(archive, tag::THREAD)).collect();
            archive.require(chain.first().is_none_or(|&first| first == root) && !chain.contains(&ptr::null_mut()));
            archive.check()?;
            if !root.is_null() {
                // SAFETY: it is one of the reader's threads.
                let root = unsafe { Value::new(TValue::object(root, tag::THREAD)) };
                self.lua.set(self.lua.registry_table("tasks"), (task as i32).into(), root);
            }
            let running = chain.last().copied().unwrap_or_default();
            self.lua.roots.tasks[task].set(TaskThreads { root, running, failed: ptr::null_mut() });
            chains.push(chain);
        }
        archive.check().map(|()| chains)
    }

    /// Checks every thread, and has each one of a chain wait for the next.
    ///
    /// # Safety
    /// Every object has been filled.
    pub(super) unsafe fn check_threads(&mut self, archive: &mut Archive, chains: &[Chain]) -> Result<(), Flaw> {
        // SAFETY: each frame has been checked to lie within its stack.
        unsafe {
            for chain in chains {
                for (depth, &thread) in chain.iter().enumerate() {
                    // For now a root is its own resumer, which shows that it has a place.
                    let resumer = chain[depth.saturating_sub(1)];
                    let standing = if depth + 1 == chain.len() { Standing::Running } else { Standing::Waiting };
                    archive.require((*thread).phase == Phase::Running && (*thread).resumer.is_null());
                    archive.require(self.is_sound(thread, standing) && (depth == 0 || is_resuming(resumer, thread)));
                    archive.check()?;
                    (*thread).resumer = resumer;
                }
            }
            for index in 0..self.objects.len() {
                let (object, thread) = (self.objects[index], self.objects[index].pointer::<LuaState>());
                if object.tag != tag::THREAD {
                    continue;
                }
                if (*thread).resumer == thread {
                    (*thread).resumer = ptr::null_mut();
                } else if (*thread).resumer.is_null() {
                    let standing =
                        if (*thread).phase == Phase::Suspended { Standing::Waiting } else { Standing::Inert };
                    archive.require(self.is_sound(thread, standing));
                    archive.check()?;
                }
            }
            for root in self.lua.roots.tasks.iter().map(|task| task.get().root).filter(|root| !root.is_null()) {
                archive.require(matches!((*root).phase, Phase::Running | Phase::Dead) && (*root).resumer.is_null());
            }
        }
        archive.check()
    }

    unsafe fn is_sound(&mut self, thread: *mut LuaState, standing: Standing) -> bool {
        // SAFETY: the caller's thread has been filled.
        unsafe {
            let link = |variable: *mut UpVal| (!variable.is_null()).then_some(variable);
            let open = std::iter::successors(link((*thread).open_variables), |&variable| link((*variable).next.cast()));
            (standing == Standing::Inert || can_go_on(thread, standing, &mut self.work, MOST_WORK))
                && sound_variables(thread, standing, &mut self.work, MOST_WORK).len() == open.count()
        }
    }
}

/// Whether the call that a waiting thread is in has the coroutine as its first argument, which keeps that alive.
unsafe fn is_resuming(resumer: *mut LuaState, coroutine: *mut LuaState) -> bool {
    // SAFETY: the slot is checked to be in use.
    unsafe {
        call_under_way((*resumer).frame).is_some_and(|(function, _)| {
            function.add(1) < (*resumer).top && (*function.add(1)).is_identical(&TValue::object(coroutine, tag::THREAD))
        })
    }
}

/// A new innermost frame, with only its links filled in.
unsafe fn add_frame(thread: *mut LuaState) -> *mut CallInfo {
    // SAFETY: the thread has no frame beyond its innermost.
    unsafe {
        let frame = luaE_extendCI(thread);
        (*frame).status = LUA_FRAME;
        (*thread).frame = frame;
        frame
    }
}

//! The calls that are under way, and their locals. Looking allocates nothing in the heap.

use std::marker::PhantomData;
use std::{iter, slice};

use super::closure::{Function, Variable};
use super::layout::*;
use super::runtime::Runtime;
use super::stack_trace::{Site, frames, instruction_index, prototype_of};
use super::task::Task;
use super::value::{Value, bytes_of};

/// One call of a Lua function, seen at one of its instructions: the last that it ran, unless told otherwise.
#[derive(Clone, Copy)]
pub struct Activation<'v> {
    thread: *mut LuaState,
    frame: *mut CallInfo,
    instruction: usize,
    lifetime: PhantomData<&'v ()>,
}

#[derive(Clone, Copy)]
pub struct Local<'v> {
    pub name: &'v [u8],
    pub register: u8,
    /// Its place among all the locals that the function declares.
    pub declaration: usize,
}

impl Runtime {
    /// The innermost call of a task that is not running, or of one that has failed.
    pub fn innermost_call(&self, task: Task) -> Option<Activation<'_>> {
        let thread = self.roots.tasks[task as usize].get().last_running();
        // SAFETY: the registry keeps a task's root alive, and each resumer the coroutine that it waits for.
        unsafe { Activation::first_from(thread) }
    }

    /// The calls of one coroutine, innermost first. Any other value has none.
    pub fn calls_of<'v>(&'v self, coroutine: Value<'v>) -> impl Iterator<Item = Activation<'v>> {
        let thread = (coroutine.slot.tag == tag::THREAD).then(|| coroutine.slot.pointer::<LuaState>());
        // SAFETY: the tag says that it is a thread, which lives for `'v`.
        thread.into_iter().flat_map(|thread| unsafe { frames(thread).map(move |frame| Activation::new(thread, frame)) })
    }

    /// Only a named local can be set, since the interpreter trusts what a loop keeps in its hidden ones.
    pub fn set_local<'v>(&'v self, call: Activation<'v>, register: u8, value: Value<'v>) {
        self.assert_holds(call.thread);
        self.assert_owns(value);
        if call.locals().any(|local| local.register == register) {
            // SAFETY: a local in scope has a register, and no write barrier is needed between collections.
            unsafe { *(*call.frame).base.add(register.into()) = value.slot };
        }
    }
}

impl<'v> Activation<'v> {
    /// # Safety
    /// The frame is a Lua frame of the thread, and both stay as they are for `'v`.
    unsafe fn new(thread: *mut LuaState, frame: *mut CallInfo) -> Self {
        // SAFETY: the caller's promise.
        Self { thread, frame, instruction: unsafe { instruction_index(frame) }, lifetime: PhantomData }
    }

    /// # Safety
    /// The thread is in a Lua function, and stays as it is for `'v`.
    pub(super) unsafe fn innermost(thread: *mut LuaState) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::new(thread, (*thread).frame) }
    }

    /// The innermost call of a thread, which may be null, or else of its resumers.
    pub(super) unsafe fn first_from(mut thread: *mut LuaState) -> Option<Self> {
        // SAFETY: the chain of resumers is live.
        unsafe {
            while !thread.is_null() {
                if let Some(frame) = frames(thread).next() {
                    return Some(Self::new(thread, frame));
                }
                thread = (*thread).resumer;
            }
        }
        None
    }

    fn prototype(self) -> &'v Proto {
        // SAFETY: the frame's closure keeps its prototype alive.
        unsafe { &*prototype_of(self.frame) }
    }

    /// The same call, seen at the instruction that it will run next.
    pub fn about_to_run(self) -> Self {
        let prototype = self.prototype();
        // SAFETY: the frame is live.
        let has_begun = unsafe { (*self.frame).resume_at } != prototype.code.cast_const();
        // SAFETY: as above.
        let next = unsafe { instruction_index(self.frame) } + usize::from(has_begun);
        Self { instruction: next.min(prototype.instruction_count as usize - 1), ..self }
    }

    /// This call and all that wait for it, through the coroutines that resumed it.
    pub fn with_callers(self) -> impl Iterator<Item = Self> {
        // SAFETY: the chain of frames ends with the thread's own, which is not a Lua one.
        iter::successors(Some(self), |call| unsafe {
            let previous = (*call.frame).previous;
            if (*previous).status & LUA_FRAME != 0 {
                Some(Self::new(call.thread, previous))
            } else {
                Self::first_from((*call.thread).resumer)
            }
        })
    }

    pub fn instruction(self) -> usize {
        self.instruction
    }

    /// The line of each of its function's instructions.
    pub fn lines(self) -> &'v [u32] {
        let prototype = self.prototype();
        // SAFETY: there is a line for each instruction.
        unsafe { slice::from_raw_parts(prototype.lines, prototype.instruction_count as usize) }
    }

    pub fn site(self) -> Site {
        let prototype = self.prototype();
        Site { chunk: prototype.chunk, line: self.lines()[self.instruction], function_line: prototype.first_line }
    }

    pub fn function(self) -> Function<'v> {
        // SAFETY: a Lua frame's function is a closure.
        Function(unsafe { (*(*self.frame).function).pointer() }, PhantomData)
    }

    pub fn coroutine(self) -> Value<'v> {
        // SAFETY: the thread lives for `'v`.
        unsafe { Value::new(TValue::object(self.thread, tag::THREAD)) }
    }

    /// Where its registers start on its coroutine's stack, which tells it from the other calls there.
    pub fn height(self) -> usize {
        // SAFETY: both point into one stack.
        unsafe { (*self.frame).base.offset_from_unsigned((*self.thread).stack) }
    }

    /// Those in scope, in the order of their declaration, without the ones that Lua adds to loops.
    pub fn locals(self) -> impl Iterator<Item = Local<'v>> {
        let prototype = self.prototype();
        let at = self.instruction as u32;
        // SAFETY: the indices are in range, and the prototype keeps the names alive.
        let declared =
            (0..prototype.local_count as usize).map(move |index| (index, unsafe { &*prototype.locals.add(index) }));
        let in_scope =
            declared.filter(move |(_, local)| (local.first_instruction..local.end_instruction).contains(&at));
        let locals = in_scope.zip(0..=u8::MAX).map(|((declaration, local), register)| {
            // SAFETY: as above.
            Local { name: unsafe { bytes_of(local.name) }, register, declaration }
        });
        locals.filter(|local| !local.name.starts_with(b"("))
    }

    /// Nil if the function has no such register.
    pub fn register(self, register: u8) -> Value<'v> {
        if register >= self.prototype().register_count {
            return Value::NIL;
        }
        // SAFETY: a collection marks or clears every slot of a stack.
        unsafe { Value::new(*(*self.frame).base.add(register.into())) }
    }

    /// The local that a captured variable still stands for, if it is one of this call's.
    pub fn local_behind(self, variable: Variable<'v>) -> Option<Local<'v>> {
        // SAFETY: only addresses are compared.
        self.locals().find(|local| unsafe { (*self.frame).base.add(local.register.into()) == (*variable.0).slot })
    }

    /// What `...` gives.
    pub fn extra_arguments(self) -> &'v [Value<'v>] {
        let prototype = self.prototype();
        if prototype.is_vararg == 0 {
            return &[];
        }
        // SAFETY: they lie between the parameters' first places and the registers, and a value is a slot.
        unsafe {
            let first = (*self.frame).function.add(1 + usize::from(prototype.parameter_count));
            slice::from_raw_parts(first.cast(), (*self.frame).base.offset_from_unsigned(first))
        }
    }
}

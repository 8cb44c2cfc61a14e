//! Compiled functions: loading them, closing them over variables, and swapping the code of live closures.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::{iter, ptr};

use mlua::ffi;

use super::decode::decode_all;
use super::instruction::Instruction;
use super::layout::{self, *};
use super::runtime::Runtime;
use super::task::Task;
use super::value::{Value, bytes_of};
use crate::hardware::fix::Operator;

/// Decoding triples the size of code, and that must fit in the heap's reserve.
const LARGEST_AFTER_COMPILING: usize = 24 << 20;

/// A place in the Lua text that the dialect's compiler emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// 0 is the prelude.
    pub chunk: u32,
    pub line: u32,
    /// Where the enclosing function literal starts.
    pub function_line: u32,
}

/// A compiled function literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code<'v>(*mut Prototype, PhantomData<&'v ()>);

/// A variable that closures can share.
#[derive(Clone, Copy)]
pub struct Variable<'v>(*mut layout::Variable, PhantomData<&'v ()>);

/// A closure of a Lua function.
#[derive(Clone, Copy)]
pub struct Function<'v>(*mut Closure, PhantomData<&'v ()>);

impl Runtime {
    /// Compiles text that holds one function literal at its top level, and gives that literal.
    /// An error comes as a line and a message.
    pub fn load(
        &self,
        text: &[u8],
        chunk: u32,
        operator_on: &dyn Fn(u32) -> Option<Operator>,
    ) -> Result<Code<'_>, (u32, Vec<u8>)> {
        let main = self.roots.main;
        // SAFETY: Lua catches its compiler's errors, and leaves a closure or a message on the stack.
        unsafe {
            let status =
                ffi::luaL_loadbufferx(main.cast(), text.as_ptr().cast(), text.len(), c"=".as_ptr(), c"t".as_ptr());
            (*main).top = (*main).top.sub(1);
            if status != ffi::LUA_OK || self.heap.used() > LARGEST_AFTER_COMPILING {
                let message = Value::new(*(*main).top).as_text().unwrap_or(b"the compiled code does not fit in memory");
                return Err(split_line(message).unwrap_or((1, message.to_vec())));
            }
            let outer = (*(*(*main).top).pointer::<Closure>()).prototype;
            assert_eq!((*outer).child_count, 1, "emitted text holds one function literal");
            let literal = *(*outer).children;
            decode_all(main, literal, chunk, operator_on);
            let of_the_cart = self.objects::<Prototype>(tag::PROTOTYPE).filter(|&prototype| (*prototype).chunk != 0);
            self.roots
                .instruction_count
                .set(of_the_cart.map(|prototype| (*prototype).instruction_count as usize).sum());
            Ok(Code(literal, PhantomData))
        }
    }

    pub fn variable<'v>(&'v self, value: Value<'v>) -> Variable<'v> {
        // SAFETY: a new variable holds its own slot.
        unsafe {
            let variable = luaF_newupval(self.roots.main);
            *(*variable).slot = value.slot;
            Variable(variable, PhantomData)
        }
    }

    /// A closure of `code`, with a variable for each of its [`captured_names`](Code::captured_names).
    pub fn closure<'v>(&'v self, code: Code<'v>, variables: &[Variable<'v>]) -> Value<'v> {
        // SAFETY: the closure is made large enough, and filled at once.
        unsafe {
            let closure = new_closure(self.roots.main, variables.len());
            fill(closure, code, variables);
            Value::new(Slot::object(closure, tag::CLOSURE))
        }
    }

    /// The locals now in scope in the function that a task began with, in the order of their declaration.
    pub fn outermost_locals(&self, task: Task) -> Vec<(&[u8], Variable<'_>)> {
        let thread = self.roots.tasks[task as usize].get().root;
        // SAFETY: the task's shelf keeps its thread alive. Locals in scope take the first registers, in order.
        unsafe {
            let Some(frame) = (!thread.is_null()).then(|| frames(thread).last()).flatten() else { return Vec::new() };
            let prototype = prototype_of(frame);
            let position = instruction_index(frame) as u32;
            let locals = (0..(*prototype).local_count as usize).map(|index| &*(*prototype).locals.add(index));
            let in_scope = locals.filter(|local| (local.first_instruction..local.end_instruction).contains(&position));
            let variable = |register| Variable(luaF_findupval(thread, (*frame).base.add(register)), PhantomData);
            in_scope.enumerate().map(|(register, local)| (bytes_of(local.name), variable(register))).collect()
        }
    }

    /// Every Lua closure, garbage included. Calls under way are first given private copies of theirs, so that
    /// [`recode`](Self::recode) leaves them to finish in the code that they began in.
    pub fn closures_for_patching(&self) -> Vec<Function<'_>> {
        let closures = self.objects(tag::CLOSURE).map(|closure| Function(closure, PhantomData)).collect();
        // SAFETY: each thread is live, and a Lua frame's function is a closure.
        unsafe {
            for frame in self.objects(tag::THREAD).flat_map(|thread| frames(thread)) {
                let function = Function((*(*frame).function).pointer(), PhantomData);
                let variables: Vec<_> = function.variables().map(|(_, variable)| variable).collect();
                *(*frame).function = self.closure(function.code(), &variables).slot;
            }
        }
        closures
    }

    /// The chunks of which some code has not been collected.
    pub fn chunks_in_use(&self) -> HashSet<u32> {
        self.objects(tag::PROTOTYPE).map(|prototype| Code(prototype, PhantomData).site().chunk).collect()
    }

    /// The uncollected objects with a tag.
    fn objects<T>(&self, wanted: u32) -> impl Iterator<Item = *mut T> {
        let link = |object: *mut Object| (!object.is_null()).then_some(object);
        // SAFETY: the list holds every collectable object; new ones join at its head, behind the walk.
        unsafe {
            let objects =
                iter::successors(link((*(*self.roots.main).global).all_objects), move |&object| link((*object).next));
            objects.filter(move |&object| tag::of_object((*object).tag) == wanted).map(<*mut Object>::cast)
        }
    }

    /// Gives a closure new code in place, so that everything that holds it sees the change. If it has no room for
    /// the variables, it becomes a `forwarder`, whose one variable is the function to call.
    pub fn recode<'v>(
        &'v self,
        function: Function<'v>,
        code: Code<'v>,
        variables: &[Variable<'v>],
        forwarder: Code<'v>,
    ) {
        // SAFETY: every closure has room for one variable, and none from `closures_for_patching` is being run.
        unsafe {
            (*(*function.0).prototype).last_closure = ptr::null_mut();
            if variables.len() <= (*function.0).variable_count.into() {
                fill(function.0, code, variables);
            } else {
                fill(function.0, forwarder, &[self.variable(self.closure(code, variables))]);
            }
        }
    }
}

impl<'v> Code<'v> {
    pub fn site(self) -> Site {
        // SAFETY: the prototype lives for `'v`.
        unsafe { Site { chunk: (*self.0).chunk, line: (*self.0).first_line, function_line: (*self.0).first_line } }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        // SAFETY: as in `site`; the indices are in range.
        unsafe {
            (0..(*self.0).child_count as usize).map(move |index| Self(*(*self.0).children.add(index), PhantomData))
        }
    }

    pub fn captured_names(self) -> impl Iterator<Item = &'v [u8]> {
        // SAFETY: as in `children`.
        unsafe {
            (0..(*self.0).capture_count as usize).map(move |index| bytes_of((*(*self.0).captures.add(index)).name))
        }
    }

    pub fn of(function: Value<'v>) -> Option<Self> {
        (function.slot.tag == tag::CLOSURE).then(|| Function(function.slot.pointer(), PhantomData).code())
    }
}

impl<'v> Function<'v> {
    pub fn code(self) -> Code<'v> {
        // SAFETY: the closure lives for `'v`.
        Code(unsafe { (*self.0).prototype }, PhantomData)
    }

    pub fn variables(self) -> impl Iterator<Item = (&'v [u8], Variable<'v>)> {
        // SAFETY: a closure has a variable for each name that its code captures.
        let variable = move |index| Variable(unsafe { *variables_of(self.0).add(index) }, PhantomData);
        self.code().captured_names().enumerate().map(move |(index, name)| (name, variable(index)))
    }
}

impl<'v> Variable<'v> {
    /// A form in which it can be kept on a shelf. It must never reach a cart.
    pub fn to_shelf(self) -> Value<'v> {
        // SAFETY: the variable lives for `'v`.
        unsafe { Value::new(Slot::object(self.0, tag::VARIABLE)) }
    }

    pub fn from_shelf(value: Value<'v>) -> Option<Self> {
        (value.slot.tag == tag::VARIABLE).then(|| Self(value.slot.pointer(), PhantomData))
    }

    pub fn get(self) -> Value<'v> {
        // SAFETY: the variable lives for `'v`, and so does its value.
        unsafe { Value::new(*(*self.0).slot) }
    }
}

/// Splits `:12: message`.
fn split_line(message: &[u8]) -> Option<(u32, Vec<u8>)> {
    let mut parts = message.splitn(3, |&byte| byte == b':').skip(1);
    Some((str::from_utf8(parts.next()?).ok()?.parse().ok()?, parts.next()?.trim_ascii().to_vec()))
}

/// Always with room for one variable, which is what a forwarder needs. The collector skips those left null.
#[inline]
unsafe fn new_closure(thread: *mut Thread, variable_count: usize) -> *mut Closure {
    // SAFETY: a function captures at most 255 variables.
    unsafe { luaF_newLclosure(thread, variable_count.max(1) as i32) }
}

unsafe fn fill(closure: *mut Closure, code: Code, variables: &[Variable]) {
    // SAFETY: the caller's closure has room for the variables.
    unsafe {
        assert_eq!(variables.len(), (*code.0).capture_count as usize, "each captured name needs a variable");
        (*closure).prototype = code.0;
        for index in 0..usize::from((*closure).variable_count) {
            *variables_of(closure).add(index) = variables.get(index).map_or(ptr::null_mut(), |variable| variable.0);
        }
    }
}

/// Evaluates a function literal. As in Lua 5.2, its last closure serves again if that has the same variables.
#[inline(never)]
pub(super) unsafe fn instantiate(
    thread: *mut Thread,
    literal: *mut Prototype,
    parent: *mut Closure,
    base: *mut Slot,
) -> *mut Closure {
    // SAFETY: each capture names a register or a variable of the running function.
    unsafe {
        let captures =
            (0..(*literal).capture_count as usize).map(move |index| (index, &*(*literal).captures.add(index)));
        let inherited = |capture: &Capture| *variables_of(parent).add(capture.index.into());
        let last = (*literal).last_closure;
        let slot = |capture: &Capture| {
            if capture.is_register != 0 { base.add(capture.index.into()) } else { (*inherited(capture)).slot }
        };
        if !last.is_null()
            && captures.clone().all(|(index, capture)| (**variables_of(last).add(index)).slot == slot(capture))
        {
            return last;
        }
        let closure = new_closure(thread, captures.len());
        ((*closure).prototype, (*literal).last_closure) = (literal, closure);
        for (index, capture) in captures {
            *variables_of(closure).add(index) =
                if capture.is_register != 0 { luaF_findupval(thread, slot(capture)) } else { inherited(capture) };
        }
        closure
    }
}

/// A thread's Lua frames, innermost first.
unsafe fn frames(thread: *mut Thread) -> impl Iterator<Item = *mut Frame> {
    // SAFETY: the chain ends with the thread's own frame, which is not a Lua one.
    unsafe {
        iter::successors(Some((*thread).frame), |&frame| Some((*frame).previous))
            .take_while(|&frame| (*frame).status & LUA_FRAME != 0)
    }
}

unsafe fn prototype_of(frame: *mut Frame) -> *mut Prototype {
    // SAFETY: a Lua frame's function is a closure.
    unsafe { (*(*(*frame).function).pointer::<Closure>()).prototype }
}

/// The instruction that a frame ran last. It is kept in range because the innermost frame's may be stale.
unsafe fn instruction_index(frame: *mut Frame) -> usize {
    // SAFETY: only addresses are compared.
    unsafe {
        let prototype = prototype_of(frame);
        let next = ((*frame).resume_at as usize).wrapping_sub((*prototype).code as usize) / size_of::<Instruction>();
        next.clamp(1, (*prototype).instruction_count as usize) - 1
    }
}

unsafe fn cart_sites(thread: *mut Thread) -> impl Iterator<Item = Site> {
    // SAFETY: there is a line for each instruction.
    unsafe {
        let site = |frame| {
            let prototype = prototype_of(frame);
            Site { line: *(*prototype).lines.add(instruction_index(frame)), ..Code(prototype, PhantomData).site() }
        };
        frames(thread).map(site).filter(|site| site.chunk != 0)
    }
}

/// Where each of a thread's calls stands, innermost first, leaving out the prelude.
pub(super) unsafe fn sites(thread: *mut Thread) -> Vec<Site> {
    // SAFETY: the caller's thread is live.
    unsafe { cart_sites(thread).collect() }
}

pub(super) unsafe fn innermost_cart_site(thread: *mut Thread) -> Option<Site> {
    // SAFETY: the caller's thread is live.
    unsafe { cart_sites(thread).next() }
}

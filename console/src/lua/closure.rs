//! Closures, and the variables that they capture.

use std::marker::PhantomData;
use std::ptr;

use super::code::Code;
use super::layout::{self, *};
use super::runtime::Runtime;
use super::value::Value;

/// A variable that closures can share.
#[derive(Clone, Copy)]
pub struct Variable<'v>(pub(super) *mut layout::Variable, pub(super) PhantomData<&'v ()>);

/// A closure of a Lua function.
#[derive(Clone, Copy)]
pub struct Function<'v>(pub(super) *mut Closure, pub(super) PhantomData<&'v ()>);

impl Runtime {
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

/// Always with room for one variable, which is what a forwarder needs. The collector skips those left null.
#[inline]
unsafe fn new_closure(thread: *mut Thread, variable_count: usize) -> *mut Closure {
    // SAFETY: a function captures at most 255 variables.
    unsafe { luaF_newLclosure(thread, variable_count.max(1) as i32) }
}

pub(super) unsafe fn fill(closure: *mut Closure, code: Code, variables: &[Variable]) {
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
        let inherited = |capture: &Upvaldesc| *variables_of(parent).add(capture.index.into());
        let last = (*literal).last_closure;
        let slot = |capture: &Upvaldesc| {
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

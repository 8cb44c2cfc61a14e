//! Closures, and the variables that they capture.

use std::marker::PhantomData;
use std::ptr;

use super::code::Code;
use super::heap::{self, new_object};
use super::layout::*;
use super::nominal;
use super::runtime::Runtime;
use super::serial::{ObjectKind, next_serial};
use super::value::Value;

/// A variable that closures can share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable<'v>(pub(super) *mut UpVal, pub(super) PhantomData<&'v ()>);

/// A closure of a Lua function.
#[derive(Clone, Copy)]
pub struct Function<'v>(pub(super) *mut LClosure, pub(super) PhantomData<&'v ()>);

impl Runtime {
    pub fn variable<'v>(&'v self, value: Value<'v>) -> Variable<'v> {
        self.assert_owns(value);
        // SAFETY: a new variable holds its own slot.
        unsafe {
            (*self.heap.books()).tally.values += nominal::VARIABLE;
            let variable = luaF_newupval(self.roots.main);
            *(*variable).slot = value.slot;
            Variable(variable, PhantomData)
        }
    }

    /// A closure of `code`, with a variable for each of its [`captured_names`](Code::captured_names).
    pub fn closure<'v>(&'v self, code: Code<'v>, variables: &[Variable<'v>]) -> Value<'v> {
        self.assert_holds(code.0);
        for variable in variables {
            self.assert_holds(variable.0);
        }
        // SAFETY: the closure is made large enough, and filled at once.
        unsafe {
            assert_eq!(variables.len(), (*code.0).capture_count as usize, "each captured name needs a variable");
            let closure = new_closure(self.roots.main, variables.len() as u8);
            fill(closure, code, variables);
            Value::new(TValue::object(closure, tag::CLOSURE))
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
    /// A form in which it can be kept in the registry. It must never reach a cart.
    pub fn to_registry_value(self) -> Value<'v> {
        // SAFETY: the variable lives for `'v`.
        unsafe { Value::new(TValue::object(self.0, tag::VARIABLE)) }
    }

    pub fn from_registry_value(value: Value<'v>) -> Option<Self> {
        (value.slot.tag == tag::VARIABLE).then(|| Self(value.slot.pointer(), PhantomData))
    }

    pub fn get(self) -> Value<'v> {
        // SAFETY: the variable lives for `'v`, and so does its value.
        unsafe { Value::new(*(*self.0).slot) }
    }
}

/// Always with room for one variable, which is what a forwarder needs. That one starts null, and the caller fills in
/// the prototype and the variables that it asked for.
#[inline(always)]
pub(super) unsafe fn new_closure(thread: *mut LuaState, variable_count: u8) -> *mut LClosure {
    let count = variable_count.max(1);
    // SAFETY: the object has room for its variables and its serial.
    unsafe {
        let (books, objects) = (heap::books(thread), &raw mut (*(*thread).global).all_objects);
        let closure = new_object::<LClosure>(books, objects, tag::CLOSURE, LClosure::size(count.into()));
        (*books).tally.values += nominal::closure(count.into());
        (*closure).variable_count = count;
        (*closure).identity = 0;
        *variables_of(closure) = ptr::null_mut();
        *serial_of_closure(closure) = next_serial(books, ObjectKind::Closure);
        closure
    }
}

/// The variable through which closures share a register: `luaF_findupval`, with its work and its size counted.
#[inline]
unsafe fn variable_at(thread: *mut LuaState, register: *mut TValue) -> *mut UpVal {
    // SAFETY: the list is ordered from the top of the stack down.
    unsafe {
        let books = heap::books(thread);
        let mut variable = (*thread).open_variables;
        while !variable.is_null() && (*variable).slot >= register {
            if (*variable).slot == register {
                return variable;
            }
            variable = (*variable).next.cast();
            (*books).tally.work += 1;
        }
        (*books).tally.values += nominal::VARIABLE;
        luaF_findupval(thread, register)
    }
}

/// # Safety
/// The closure is not being run, has room for the variables, and belongs to the same runtime as they and the code do.
pub(super) unsafe fn fill(closure: *mut LClosure, code: Code, variables: &[Variable]) {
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
///
/// # Safety
/// The literal is a child of `parent`'s prototype, which the thread is running with its registers at `base`.
#[inline(never)]
pub(super) unsafe fn instantiate(
    thread: *mut LuaState,
    literal: *mut Proto,
    parent: *mut LClosure,
    base: *mut TValue,
) -> *mut LClosure {
    // SAFETY: each capture names a register or a variable of the running function.
    unsafe {
        let captures =
            (0..(*literal).capture_count as usize).map(move |index| (index, &*(*literal).captures.add(index)));
        let inherited = |capture: &Upvaldesc| *variables_of(parent).add(capture.index.into());
        let last = (*literal).last_closure;
        (*heap::books(thread)).tally.work += captures.len();
        let slot = |capture: &Upvaldesc| {
            if capture.is_register != 0 { base.add(capture.index.into()) } else { (*inherited(capture)).slot }
        };
        if !last.is_null()
            && captures.clone().all(|(index, capture)| (**variables_of(last).add(index)).slot == slot(capture))
        {
            return last;
        }
        let closure = new_closure(thread, captures.len() as u8);
        (*closure).prototype = literal;
        (*literal).last_closure = closure;
        for (index, capture) in captures {
            *variables_of(closure).add(index) =
                if capture.is_register != 0 { variable_at(thread, slot(capture)) } else { inherited(capture) };
        }
        closure
    }
}

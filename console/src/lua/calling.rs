//! Stacks and frames: entering a function, and handing back its results.
//!
//! Every function needs a live thread, and pointers into that thread's stack.

use std::ptr;

use super::heap;
use super::layout::*;
use super::nominal;
use super::outcome::Fault;
use super::runtime::{Metamethod, Runtime};
use super::type_error::type_error;
use super::value::Value;

/// The slots of one stack: room for tens of thousands of nested calls.
const STACK_LIMIT: usize = 200_000;
/// Below this depth a tail call keeps its caller's frame, which is quicker and leaves a whole stack trace.
const SHALLOW_STACK: usize = 2000;

/// Enters a Lua function if that takes nothing unusual. The caller of this starts it at its first instruction.
#[inline(always)]
pub unsafe fn try_enter(thread: *mut LuaState, function: *mut TValue, count: usize, wanted: i16) -> bool {
    // SAFETY: the new frame's registers are checked against the end of the stack.
    unsafe {
        if (*function).tag != tag::CLOSURE {
            return false;
        }
        let prototype = (*(*function).pointer::<LClosure>()).prototype;
        let (frame, base) = ((*(*thread).frame).next, function.add(1));
        let top = base.wrapping_add((*prototype).register_count.into());
        if top > (*thread).stack_end || frame.is_null() || (*prototype).is_vararg != 0 {
            return false;
        }
        clear(base, count, (*prototype).parameter_count.into());
        (*frame).function = function;
        (*frame).base = base;
        (*frame).top = top;
        (*frame).wanted = wanted;
        (*thread).frame = frame;
        true
    }
}

/// Enters anything callable, with `count` arguments after it.
pub unsafe fn enter(
    lua: &Runtime,
    thread: *mut LuaState,
    mut function: *mut TValue,
    mut count: usize,
    wanted: i16,
) -> Result<(), Fault> {
    // SAFETY: room is reserved before each write.
    unsafe {
        while (*function).tag != tag::CLOSURE {
            // API functions are only ever called by an instruction, so a Lua function stands in between.
            let callee = Value::new(*function);
            let stand_in =
                if callee.is_function() { lua.helper("invoke") } else { lua.metamethod(callee, Metamethod::Call) };
            // The prelude of a loaded state could have put anything among the helpers.
            if !stand_in.is_function() || callee.is_function() && stand_in.slot.tag != tag::CLOSURE {
                return Err(type_error(thread, function, c"call"));
            }
            function = reserve(thread, function, count + 2)?;
            ptr::copy(function, function.add(1), count + 1);
            *function = stand_in.slot;
            count += 1;
        }
        let prototype = (*(*function).pointer::<LClosure>()).prototype;
        let parameters = usize::from((*prototype).parameter_count);
        let registers = usize::from((*prototype).register_count);
        function = reserve(thread, function, 1 + count.max(parameters) + registers)?;
        let mut base = function.add(1);
        clear(base, count, parameters);
        if (*prototype).is_vararg != 0 {
            // The extra arguments stay where they are, just below the registers.
            base = base.add(count.max(parameters));
            ptr::copy_nonoverlapping(function.add(1), base, parameters);
        }
        let mut frame = (*(*thread).frame).next;
        if frame.is_null() {
            frame = luaE_extendCI(thread);
            (*frame).status = LUA_FRAME;
            (*heap::books(thread)).tally.values += nominal::FRAME;
        }
        (*frame).function = function;
        (*frame).base = base;
        (*frame).top = base.add(registers);
        (*frame).wanted = wanted;
        (*frame).resume_at = (*prototype).code;
        (*thread).frame = frame;
        Ok(())
    }
}

#[inline(always)]
pub unsafe fn needs_true_tail_call(thread: *mut LuaState, function: *mut TValue) -> bool {
    // SAFETY: both point into one stack.
    unsafe { (*function).tag != tag::NATIVE && function.offset_from_unsigned((*thread).stack) > SHALLOW_STACK }
}

/// Enters a function in place of the running one.
pub unsafe fn enter_instead(
    lua: &Runtime,
    thread: *mut LuaState,
    function: *mut TValue,
    count: usize,
) -> Result<(), Fault> {
    // SAFETY: the values move down the stack. The new call takes over the frame, and so its `destination`.
    unsafe {
        let callee = Value::new(*function);
        if !callee.is_function() && !lua.metamethod(callee, Metamethod::Call).is_function() {
            return Err(type_error(thread, function, c"call"));
        }
        let frame = (*thread).frame;
        close_variables(thread, (*frame).base);
        ptr::copy(function, (*frame).function, count + 1);
        (*thread).frame = (*frame).previous;
        enter(lua, thread, (*frame).function, count, (*frame).wanted)
    }
}

/// Fits `given` results at `first` to what the caller, whose registers start at `base`, wants.
#[inline(always)]
pub unsafe fn settle(thread: *mut LuaState, base: *mut TValue, first: *mut TValue, given: usize, wanted: i16) {
    // SAFETY: the compiler gave the caller registers for all that it wants.
    unsafe {
        if wanted == wanted::ALL {
            (*thread).list_end = first.add(given).byte_offset_from_unsigned(base) as u32;
        } else {
            clear(first, given, wanted as usize);
        }
    }
}

/// Completes the API call at which a thread stopped, with `status` if there is one and then `values`, which must not
/// lie on this thread's stack.
pub unsafe fn complete_call(thread: *mut LuaState, status: Option<bool>, values: &[TValue]) -> Result<(), Fault> {
    // SAFETY: the frame resumes just after a call instruction, and room is reserved.
    unsafe {
        let frame = (*thread).frame;
        let call = *(*frame).resume_at.sub(1);
        let leading = usize::from(status.is_some());
        let first = reserve(thread, (*frame).base.byte_add(call.a.into()), leading + values.len())?;
        if let Some(status) = status {
            *first = TValue::boolean(status);
        }
        ptr::copy_nonoverlapping(values.as_ptr(), first.add(leading), values.len());
        settle(thread, (*frame).base, first, leading + values.len(), call.c as i16);
        Ok(())
    }
}

/// Sets the slots `from..to` to nil.
#[inline(always)]
pub unsafe fn clear(slots: *mut TValue, mut from: usize, to: usize) {
    while from < to {
        // SAFETY: the caller's range. Volatile only so that the compiler does not unroll a loop that seldom turns twice.
        unsafe { (&raw mut (*slots.add(from)).tag).write_volatile(tag::NIL) };
        from += 1;
    }
}

/// Moves the captured variables at or above `from` off the stack.
#[inline(always)]
pub unsafe fn close_variables(thread: *mut LuaState, from: *mut TValue) {
    // SAFETY: the list is ordered from the top of the stack down.
    unsafe {
        let highest = (*thread).open_variables;
        if !highest.is_null() && (*highest).slot >= from {
            luaF_close(thread, from);
        }
    }
}

/// Makes room for `count` slots from `start`, and tells where `start` is now.
#[inline]
pub unsafe fn reserve(thread: *mut LuaState, start: *mut TValue, count: usize) -> Result<*mut TValue, Fault> {
    // SAFETY: Lua moves the frames and open variables along with the stack.
    unsafe {
        if start.wrapping_add(count) <= (*thread).stack_end {
            return Ok(start);
        }
        let depth = start.offset_from_unsigned((*thread).stack);
        if depth + count > STACK_LIMIT {
            return Err(Fault::endless_recursion());
        }
        (*thread).top = start;
        let old_size = (*thread).stack_size;
        luaD_growstack(thread, count as i32);
        (*heap::books(thread)).tally.values += ((*thread).stack_size - old_size) as usize * nominal::SLOT;
        Ok((*thread).stack.add(depth))
    }
}

/// Tells the collector how much of the stack is in use. Every thread but the one being interpreted is parked.
#[inline]
pub unsafe fn park(thread: *mut LuaState) {
    // SAFETY: both ends lie within the stack.
    unsafe {
        let frame = (*thread).frame;
        if (*frame).status & LUA_FRAME != 0 {
            (*thread).top = (*frame).top.max((*frame).base.byte_add((*thread).list_end as usize));
        }
    }
}

//! Errors about a value of the wrong type, in Lua's words.

use std::ffi::{CStr, c_void};
use std::ptr;

use super::instruction::originals;
use super::layout::*;
use super::outcome::Fault;
use super::value::{Value, bytes_of};
use super::{calling, heap, nominal};
use crate::dialect::HIDDEN_PREFIX;

/// Lua's own "attempt to ..." message, which names the variable that `operand` came from.
///
/// # Safety
/// The thread is the running one, its frame resumes just after the instruction at fault, and the operand is live.
#[cold]
pub unsafe fn type_error(thread: *mut LuaState, operand: *const TValue, action: &CStr) -> Fault {
    unsafe extern "C" fn raise(thread: *mut LuaState, details: *mut c_void) {
        // SAFETY: `details` is the pair below. The `longjmp` leaves only this frame, which owns nothing.
        unsafe {
            let (operand, action) = *details.cast::<(*const TValue, &CStr)>();
            luaG_typeerror(thread, operand, action.as_ptr())
        }
    }
    // SAFETY: Lua reads the variable's name out of its own bytecode, which is put in place for the while.
    unsafe {
        let frame = (*thread).frame;
        if (*frame).status & LUA_FRAME == 0 {
            return Fault::new(format!("attempt to call a {} value", Value::new(*operand).type_name()));
        }
        let closure = (*(*frame).function).pointer::<LClosure>();
        let prototype = (*closure).prototype;
        // Our closures may have spare places for variables, which Lua does not expect.
        let places = ptr::replace(&raw mut (*closure).variable_count, (*prototype).capture_count as u8);
        let (code, resume_at) = ((*prototype).code, (*frame).resume_at);
        let originals = originals(prototype);
        let position = resume_at.offset_from_unsigned(code);
        (*prototype).code = originals.cast();
        (*frame).resume_at = originals.add(position).cast();
        // Lua reads the function from its start to find the name.
        (*heap::books(thread)).tally.work += position * nominal::SLOT;
        calling::park(thread);
        luaD_rawrunprotected(thread, raise, ptr::from_mut(&mut (operand, action)).cast());
        (*prototype).code = code;
        (*frame).resume_at = resume_at;
        (*closure).variable_count = places;
        let message = bytes_of((*(*thread).top.sub(1)).pointer());
        (*heap::books(thread)).tally.values += nominal::text(message.len());
        let after_place = message.iter().position(|&byte| byte == b' ').map_or(message, |space| &message[space + 1..]);
        Fault::new(name_temporary_as_field(after_place))
    }
}

/// `a.b.c += 1` holds `a.b` in a hidden local, which is named after the field.
fn name_temporary_as_field(message: &[u8]) -> Vec<u8> {
    let hidden_local = [b"local '".as_slice(), &[HIDDEN_PREFIX]].concat();
    match message.windows(hidden_local.len()).position(|window| window == hidden_local) {
        Some(at) => [&message[..at], b"field '", &message[at + hidden_local.len()..]].concat(),
        None => message.to_vec(),
    }
}

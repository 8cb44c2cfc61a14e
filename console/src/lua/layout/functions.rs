//! The internal functions of Lua's that we call.

use std::ffi::{c_char, c_int, c_void};

use super::{Frame, Prototype, RawTable, Slot, Thread, Variable};

// None of these can raise a Lua error as we call them: arguments are checked first, and allocation does not fail.
// The exception, `luaG_typeerror`, is called under `luaD_rawrunprotected`.
unsafe extern "C" {
    #[cfg(test)]
    pub fn luaS_newlstr(thread: *mut Thread, bytes: *const u8, length: usize) -> *mut super::RawText;
    pub fn luaS_hash(bytes: *const u8, length: usize, seed: u32) -> u32;
    pub fn luaS_resize(thread: *mut Thread, buckets: c_int);
    pub fn luaH_free(thread: *mut Thread, table: *mut RawTable);
    pub fn luaF_freeproto(thread: *mut Thread, prototype: *mut Prototype);
    pub fn luaF_freeupval(thread: *mut Thread, variable: *mut Variable);
    pub fn luaE_freethread(thread: *mut Thread, freed: *mut Thread);
    pub fn luaE_freeCI(thread: *mut Thread);
    pub fn luaD_shrinkstack(thread: *mut Thread);
    pub fn luaF_newupval(thread: *mut Thread) -> *mut Variable;
    pub fn luaF_findupval(thread: *mut Thread, register: *mut Slot) -> *mut Variable;
    pub fn luaF_close(thread: *mut Thread, from: *mut Slot);
    pub fn luaE_extendCI(thread: *mut Thread) -> *mut Frame;
    pub fn luaD_growstack(thread: *mut Thread, slots: c_int);
    pub fn luaM_realloc_(thread: *mut Thread, block: *mut c_void, old_size: usize, new_size: usize) -> *mut c_void;
    pub fn luaO_fb2int(encoded: c_int) -> c_int;
    pub fn luaG_typeerror(thread: *mut Thread, value: *const Slot, action: *const c_char) -> !;
    pub fn luaD_rawrunprotected(
        thread: *mut Thread,
        body: unsafe extern "C" fn(*mut Thread, *mut c_void),
        data: *mut c_void,
    ) -> c_int;
    pub safe static luaO_nilobject_: Slot;
}

//! The internal functions of Lua's that we call.

use std::ffi::{c_char, c_int, c_void};

use super::{CallInfo, LuaState, Proto, RawTable, TValue, UpVal};

// None of these can raise a Lua error as we call them: arguments are checked first, and allocation does not fail.
// The exception, `luaG_typeerror`, is called under `luaD_rawrunprotected`.
unsafe extern "C" {
    #[cfg(test)]
    pub fn luaS_newlstr(thread: *mut LuaState, bytes: *const u8, length: usize) -> *mut super::TString;
    pub fn luaS_hash(bytes: *const u8, length: usize, seed: u32) -> u32;
    pub fn luaS_resize(thread: *mut LuaState, buckets: c_int);
    pub fn luaH_free(thread: *mut LuaState, table: *mut RawTable);
    pub fn luaF_freeproto(thread: *mut LuaState, prototype: *mut Proto);
    pub fn luaF_freeupval(thread: *mut LuaState, variable: *mut UpVal);
    pub fn luaE_freethread(thread: *mut LuaState, freed: *mut LuaState);
    pub fn luaE_freeCI(thread: *mut LuaState);
    pub fn luaD_shrinkstack(thread: *mut LuaState);
    pub fn luaF_newupval(thread: *mut LuaState) -> *mut UpVal;
    pub fn luaF_findupval(thread: *mut LuaState, register: *mut TValue) -> *mut UpVal;
    pub fn luaF_close(thread: *mut LuaState, from: *mut TValue);
    pub fn luaE_extendCI(thread: *mut LuaState) -> *mut CallInfo;
    pub fn luaD_reallocstack(thread: *mut LuaState, slots: c_int);
    pub fn luaD_growstack(thread: *mut LuaState, slots: c_int);
    pub fn luaM_realloc_(thread: *mut LuaState, block: *mut c_void, old_size: usize, new_size: usize) -> *mut c_void;
    pub fn luaO_fb2int(encoded: c_int) -> c_int;
    pub fn luaG_typeerror(thread: *mut LuaState, value: *const TValue, action: *const c_char) -> !;
    pub fn luaD_rawrunprotected(
        thread: *mut LuaState,
        body: unsafe extern "C" fn(*mut LuaState, *mut c_void),
        data: *mut c_void,
    ) -> c_int;
    pub safe static luaO_nilobject_: TValue;
}

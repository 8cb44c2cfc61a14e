//! Lua 5.2.4's own structures and internal functions, as Rust sees them.
//!
//! Fields keep C's order. Those that only Lua's hooks or collector would use hold our own state instead, and say so.

mod check;
mod functions;
mod slot;

use std::ffi::{c_int, c_void};

use super::call::Native;
use super::instruction::Instruction;

pub use check::verify as verify_layout;
pub use functions::*;
pub use slot::{TValue, tag};

#[cfg(target_endian = "big")]
compile_error!("a number is read from the low half of a slot, which needs a little-endian machine");

/// The slots that every stack has beyond its end.
pub const SPARE_SLOTS: usize = 5;
pub const LONGEST_SHORT_TEXT: usize = 40;

/// The bits of [`GCheader::marked`].
pub mod color {
    /// What every object is to Lua, whose own collector never runs.
    pub const WHITE: u8 = 0x01;
    /// In place of `FINALIZEDBIT`: a weak key whose values wait for it to be reached.
    pub const AWAITED: u8 = 0x08;
    /// A string that Lua itself needs.
    pub const FIXED: u8 = 0x20;
    pub const REACHED: u8 = 0x80;
}

/// The start of every collectable object. C packs an object's next bytes straight after `marked`.
#[repr(C)]
pub struct GCheader {
    pub next: *mut GCheader,
    pub tag: u8,
    pub marked: u8,
}

/// A string, which its bytes follow.
#[repr(C)]
pub struct TString {
    pub next: *mut GCheader,
    pub tag: u8,
    marked: u8,
    /// Whether a long string's `hash` has been worked out.
    pub is_hashed: u8,
    pub hash: u32,
    pub length: usize,
}

impl TString {
    pub const fn size(length: usize) -> usize {
        size_of::<Self>() + length + 1
    }
}

/// `Table`, with two fields of ours after it.
#[repr(C)]
pub struct RawTable {
    next: *mut GCheader,
    tag: u8,
    marked: u8,
    /// In place of `flags`: whether any [`tag::DEAD_KEY`] here was a string.
    pub has_dead_texts: u8,
    pub log_node_count: u8,
    pub array_size: u32,
    pub array: *mut TValue,
    pub nodes: *mut Node,
    /// Every node from here on has held a key.
    pub last_free: *mut Node,
    pub metatable: *mut RawTable,
    /// In place of `gclist`, here and in other objects; see [`serial`](super::serial).
    pub identity: usize,
    pub serial: u32,
    /// 0 unless the table has given up Lua's hash; see [`hashing`](super::hashing).
    pub salt: u32,
}

#[repr(C)]
pub struct Node {
    pub value: TValue,
    pub key: TValue,
    pub next: *mut Node,
}

/// One compiled function literal.
#[repr(C)]
pub struct Proto {
    next: *mut GCheader,
    tag: u8,
    marked: u8,
    pub constants: *mut TValue,
    /// Once decoded: our instructions, followed by the same number of Lua's own.
    pub code: *mut Instruction,
    pub children: *mut *mut Proto,
    pub lines: *mut u32,
    pub locals: *mut LocVar,
    pub captures: *mut Upvaldesc,
    pub last_closure: *mut LClosure,
    pub source: *mut TString,
    pub capture_count: u32,
    pub constant_count: u32,
    /// The size of `code`, in 32-bit words.
    pub code_words: u32,
    pub instruction_count: u32,
    pub child_count: u32,
    pub local_count: u32,
    pub first_line: u32,
    /// In place of `lastlinedefined`.
    pub chunk: u32,
    gray: *mut GCheader,
    pub parameter_count: u8,
    pub is_vararg: u8,
    pub register_count: u8,
}

/// The name of a local, and the instructions over which it is in scope.
#[repr(C)]
pub struct LocVar {
    pub name: *mut TString,
    pub first_instruction: u32,
    pub end_instruction: u32,
}

/// Where a closure finds one of the variables that it captures.
#[repr(C)]
pub struct Upvaldesc {
    pub name: *mut TString,
    pub is_register: u8,
    pub index: u8,
}

/// A captured variable.
#[repr(C)]
pub struct UpVal {
    pub next: *mut GCheader,
    tag: u8,
    marked: u8,
    /// A register while the variable is open, and then `closed`.
    pub slot: *mut TValue,
    pub closed: TValue,
}

/// A Lua function. Its variables follow it, and then its serial.
#[repr(C)]
pub struct LClosure {
    next: *mut GCheader,
    tag: u8,
    marked: u8,
    pub variable_count: u8,
    pub identity: usize,
    pub prototype: *mut Proto,
    pub variables: [*mut UpVal; 0],
}

impl LClosure {
    pub const fn size(variable_count: usize) -> usize {
        size_of::<Self>() + variable_count * size_of::<usize>() + size_of::<u32>()
    }
}

/// # Safety
/// The closure is live. So must it be for the three functions below.
#[inline(always)]
pub unsafe fn variables_of(closure: *mut LClosure) -> *mut *mut UpVal {
    // SAFETY: the variables follow the closure.
    unsafe { (&raw mut (*closure).variables).cast() }
}

#[inline(always)]
pub unsafe fn serial_of_closure(closure: *mut LClosure) -> *mut u32 {
    // SAFETY: the serial follows the variables.
    unsafe { variables_of(closure).add((*closure).variable_count.into()).cast() }
}

#[inline(always)]
pub unsafe fn values_of(native: *mut CClosure) -> *mut TValue {
    // SAFETY: the values follow the closure.
    unsafe { (&raw mut (*native).values).cast() }
}

#[inline(always)]
pub unsafe fn serial_of_native(native: *mut CClosure) -> *mut u32 {
    // SAFETY: the serial follows the values.
    unsafe { values_of(native).add((*native).value_count.into()).cast() }
}

/// An API function, which is a Rust one since C never calls one. Its values follow it, and then its serial.
#[repr(C)]
pub struct CClosure {
    next: *mut GCheader,
    tag: u8,
    marked: u8,
    pub value_count: u8,
    pub identity: usize,
    pub function: Native,
    pub values: [TValue; 0],
}

impl CClosure {
    pub const fn size(value_count: usize) -> usize {
        size_of::<Self>() + value_count * size_of::<TValue>() + size_of::<u32>()
    }
}

/// The frame of a call.
#[repr(C)]
pub struct CallInfo {
    pub function: *mut TValue,
    pub top: *mut TValue,
    pub previous: *mut CallInfo,
    pub next: *mut CallInfo,
    /// A count of results, or one of the [`wanted`] codes.
    pub wanted: i16,
    pub status: u8,
    /// For [`wanted::STORED`], the caller's register, as a byte offset.
    pub destination: usize,
    pub base: *mut TValue,
    /// The instruction to run next.
    pub resume_at: *const Instruction,
}

/// The bit of [`CallInfo::status`] that makes Lua move `base` with the stack.
pub const LUA_FRAME: u8 = 1;

/// What a caller does with a function's results, when it is not to keep a fixed number.
pub mod wanted {
    pub const ALL: i16 = -1;
    /// A metamethod's result goes to a register.
    pub const STORED: i16 = -2;
    /// A metamethod's result decides the comparison that called it.
    pub const BRANCH: i16 = -3;
    pub const OPPOSITE_BRANCH: i16 = -4;
    /// The function is the body of its thread.
    pub const THREAD_END: i16 = -5;
}

/// The start of `lua_State`: a thread.
#[repr(C)]
pub struct LuaState {
    next: *mut GCheader,
    tag: u8,
    marked: u8,
    status: u8,
    pub top: *mut TValue,
    pub global: *mut GlobalState,
    pub frame: *mut CallInfo,
    /// In place of `oldpc`: the thread that waits for this one, while it is [`Phase::Running`].
    pub resumer: *mut LuaState,
    pub stack_end: *mut TValue,
    pub stack: *mut TValue,
    pub stack_size: c_int,
    non_yieldable_calls: u16,
    c_calls: u16,
    hook_mask: u8,
    allow_hook: u8,
    /// In place of `basehookcount`: the end of a list of values of varying length, as a byte offset from the base.
    /// It is 0 except between the instruction that makes the list and the one that uses it.
    pub list_end: u32,
    /// In place of `hookcount`.
    pub phase: Phase,
    /// In place of `hook`.
    pub serial: usize,
    pub open_variables: *mut UpVal,
    pub identity: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Phase {
    /// Its body waits on its stack. Lua zeroes the field of a new thread.
    Fresh = 0,
    Suspended,
    Running,
    Dead,
}

/// The start of `global_State`.
#[repr(C)]
pub struct GlobalState {
    allocator: *const c_void,
    pub books: *mut c_void,
    byte_counts: [usize; 4],
    /// The buckets of interned strings.
    pub strings: *mut *mut GCheader,
    pub string_count: u32,
    pub string_buckets: u32,
    pub registry: TValue,
    pub seed: u32,
    collector_flags: [u8; 4],
    string_sweep: c_int,
    pub all_objects: *mut GCheader,
}

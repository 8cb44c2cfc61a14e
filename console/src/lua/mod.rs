//! The embedded Lua, and the crate's only `unsafe`.
//!
//! Stock Lua 5.2.4 compiles the code and keeps the tables, strings, closures and stacks, in a [`heap`] of its own.
//! The instruction loop is ours ([`interpreter`]), so that numbers are 16.16, every instruction costs what it does on
//! PICO-8, and a cart can be stopped anywhere. Three rules keep this sound:
//!
//! - The collector runs only from [`Runtime::collect`], all at once, between instructions. So no write barrier is
//!   needed, and a [`Value`] that borrows the runtime cannot dangle.
//! - C never calls back into Rust, apart from the allocator, and no Lua error unwinds past Rust code that owns anything.
//! - All of Lua's state lies in the heap or in [`runtime::Roots`], so copying the two is a snapshot.

#![allow(unsafe_code)]

mod call;
mod calling;
mod closure;
mod code;
mod decode;
mod growth;
mod heap;
mod instruction;
mod interpreter;
mod layout;
mod metamethods;
mod patching;
mod runtime;
mod stack_trace;
mod table;
mod task;
mod type_error;
mod value;

pub use call::{Call, Native, Outcome};
pub use closure::{Function, Variable};
pub use code::Code;
pub use heap::HEAP_LIMIT;
pub use runtime::{Event, Runtime, RuntimeImage};
pub use stack_trace::Site;
pub use task::{Stop, Task};
pub use value::{Kind, Table, Value};

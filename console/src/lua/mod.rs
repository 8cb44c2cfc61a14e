//! The embedded Lua, and the crate's only `unsafe`.
//!
//! Stock Lua 5.2.4 compiles the code and keeps the stacks, in a [`heap`] of its own. The instruction loop is ours
//! ([`interpreter`]), so that numbers are 16.16, every instruction costs what it does on PICO-8, and a cart can be
//! stopped anywhere. So are the tables ([`growth`]) and the [`collector`], so that their sizes and their work can be
//! counted alike on every host. Five rules keep this sound:
//!
//! - The collector runs only from [`Runtime::collect`], all at once, between instructions. So no write barrier is
//!   needed, and a [`Value`] that borrows the runtime cannot dangle.
//! - C never calls back into Rust, apart from the allocator, which never fails. So no Lua error unwinds past Rust code
//!   that owns anything.
//! - All of Lua's state lies in the heap or in [`runtime::Roots`], so copying the two is a snapshot.
//! - No runtime starts unless the mirrors in [`layout`] match the C compiler's sizes and offsets.
//! - A safe function has no precondition. A value of another runtime is refused wherever it would be stored, and an
//!   [`Outcome`] is checked against the call that returns it.

#![allow(unsafe_code)]

mod activation;
mod call;
mod calling;
mod closure;
mod code;
mod collector;
mod decode;
mod graph;
mod growth;
mod hashing;
mod heap;
mod instruction;
mod interpreter;
mod layout;
mod lookup;
mod metamethods;
pub mod nominal;
mod objects;
mod observer;
mod outcome;
mod patching;
mod runtime;
mod serial;
mod stack_trace;
mod sweep;
mod switching;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod text;
mod type_error;
mod value;

pub use activation::{Activation, Local};
pub use call::{Call, Native};
pub use closure::{Function, Variable};
pub use code::Code;
pub use graph::{Builtins, GraphReader, GraphWriter, UNKNOWN_BUILTIN};
pub use lookup::Tracked;
pub use observer::{Flow, Observer};
pub use outcome::Outcome;
pub use runtime::{Metamethod, Runtime, RuntimeImage};
pub use serial::{ObjectKind, Serial};
pub use stack_trace::Site;
pub use switching::Stop;
pub use task::Task;
pub use value::{Kind, Table, Value};

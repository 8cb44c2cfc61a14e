//! A Lua state as a graph of numbered objects, for save states. `docs/formats.md` has the layout.
//!
//! It holds whatever a cart could tell by: each table node for node, every slot of every stack, and the strings that
//! await collection, since making one of those again costs no memory. It holds no pointer and no instruction.
//! A function is a line of a chunk, and a call's position counts the instructions of Lua's own compiler.
//!
//! The interpreter trusts its stacks, so the reader builds frames only as the code itself would have, and [`stacks`]
//! checks the rest.

mod reader;
mod stacks;
mod tables;
mod threads;
mod writer;

pub use reader::GraphReader;
pub use writer::GraphWriter;

use super::call::Native;
use super::layout::Phase;
use super::runtime::Runtime;
use super::value::Value;
use crate::archive::Flaw;

/// The flaw of a state that holds a function which the API lacks.
pub const UNKNOWN_BUILTIN: Flaw = "built-in functions";

/// The API's functions, by names that last from one version to the next.
pub trait Builtins {
    fn name_of(&self, function: Native, serial: u32) -> Option<&'static str>;

    /// The function, with nils for its own values.
    fn make<'v>(&self, lua: &'v Runtime, name: &[u8]) -> Option<Value<'v>>;
}

/// A value is one number: its kind in the low bits, and the rest above them.
mod value_kind {
    pub const BITS: u32 = 3;

    pub const NIL: u64 = 0;
    pub const BOOLEAN: u64 = 1;
    pub const WHOLE_NUMBER: u64 = 2;
    pub const NUMBER: u64 = 3;
    pub const TEXT: u64 = 4;
    pub const OBJECT: u64 = 5;
    /// With the hash of the string that it was, or 0.
    pub const DEAD_KEY: u64 = 6;
}

mod object_kind {
    pub const TABLE: u64 = 0;
    pub const CLOSURE: u64 = 1;
    pub const NATIVE: u64 = 2;
    pub const THREAD: u64 = 3;
    pub const CLOSED_VARIABLE: u64 = 4;
    /// Its thread says which slot it stands for.
    pub const OPEN_VARIABLE: u64 = 5;
}

const PHASES: [Phase; 4] = [Phase::Fresh, Phase::Suspended, Phase::Running, Phase::Dead];

/// The registry's tables that keep the runtime's own pointers alive. They are made afresh, out of any state's reach.
const OWN_TABLES: [&[u8]; 2] = [b"names", b"tasks"];

//! How an API function ends: with an outcome, and perhaps a fault.

use super::layout::SPARE_SLOTS;
use super::nominal::VALUES_LIMIT;

/// How an API function ended. Apart from `Nothing`, each comes from the [`Call`](super::Call) method that prepares it.
///
/// An outcome promises nothing about the stack. The interpreter checks what each one needs against the call as it
/// then stands, so one that is stale can only give wrong results or an error.
#[derive(PartialEq, Eq)]
#[must_use]
pub struct Outcome(pub(super) u16);

impl Outcome {
    /// No results, which is not the same as nil.
    pub const NOTHING: Self = Self(0);
    /// No results, and the task stops here until the machine runs it again.
    pub const PAUSE: Self = Self(0x100);
    /// No results, once all garbage has been collected.
    pub const COLLECT: Self = Self(0x101);
    /// Suspends the running coroutine, which hands over the arguments.
    pub const YIELD: Self = Self(0x102);

    /// Up to this, the code is the number of results. Every frame has that much room to spare.
    pub(super) const MOST_DIRECT: u16 = SPARE_SLOTS as u16 - 1;
    pub(super) const MANY: Self = Self(0x103);
    pub(super) const DEFER: Self = Self(0x104);
    pub(super) const RESUME: Self = Self(0x105);
    pub(super) const FAIL: Self = Self(0x106);
}

/// An error on its way to a `coresume` or to the machine.
#[derive(Clone, Default)]
pub(super) struct Fault {
    pub message: Vec<u8>,
    /// Whether a `coresume` puts the file and line in front, as Lua does for its own errors.
    pub is_located: bool,
    /// No `coresume` catches it.
    pub is_fatal: bool,
}

impl Fault {
    pub fn new(message: impl Into<Vec<u8>>) -> Self {
        Self { message: message.into(), is_located: true, is_fatal: false }
    }

    pub fn endless_recursion() -> Self {
        Self::out_of_memory("the stack is full; does a function call itself without end?")
    }

    pub fn out_of_memory(cause: &str) -> Self {
        Self { is_fatal: true, ..Self::new(format!("out of memory: {cause}")) }
    }

    pub fn heap_full() -> Self {
        Self::out_of_memory(&format!("the cart's values exceed the limit of {} MiB", VALUES_LIMIT >> 20))
    }
}

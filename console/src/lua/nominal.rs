//! The sizes that a cart's objects count as, on every host: those of Lua 5.2 with 32-bit pointers and 8-byte values.
//!
//! That fits what is recorded of PICO-8: 20 bytes for a hashed entry, about 48 for a call, and 23 KiB for an empty cart.

/// The most that a cart may keep alive, its code aside. PICO-8 allows 2 MiB for both.
pub const VALUES_LIMIT: usize = 4 << 20;
pub const CODE_LIMIT: usize = 24 << 20;

/// What the console's own objects count as, whatever they are. An empty cart's thread and code add the rest of 23 KiB.
pub const CONSOLE: usize = 22 << 10;

pub const SLOT: usize = 8;
pub const NODE: usize = 20;
pub const TABLE: usize = 32;
pub const VARIABLE: usize = 20;
pub const FRAME: usize = 40;
pub const THREAD: usize = 112;

pub const fn text(length: usize) -> usize {
    17 + length
}

pub const fn closure(variables: usize) -> usize {
    16 + 4 * variables
}

pub const fn native(values: usize) -> usize {
    16 + SLOT * values
}

pub fn prototype(prototype: &super::layout::Proto) -> usize {
    // Each instruction has a line number beside it.
    80 + 8 * prototype.instruction_count as usize
        + SLOT * prototype.constant_count as usize
        + 4 * prototype.child_count as usize
        + 12 * prototype.local_count as usize
        + 8 * prototype.capture_count as usize
}

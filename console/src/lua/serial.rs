//! The two numbers that tell an object from others without its address.
//!
//! Its *serial* is its place in the order of making, which hot reload matches between two runs. Its *identity* is its
//! place in the order of first being used as a key or printed, and is what it hashes and prints by. So an object that
//! a cart merely makes, or that the console adds, changes neither the order of `pairs` nor anything printed.

use super::heap::Books;
use super::layout::*;
use super::runtime::Runtime;
use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ObjectKind {
    Table,
    Closure,
    Native,
    Thread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Serial {
    pub kind: ObjectKind,
    /// From 1, counted apart for each kind.
    pub number: u32,
}

impl Value<'_> {
    pub fn serial(self) -> Option<Serial> {
        let slot = self.slot;
        // SAFETY: the tag says what the slot holds, and the object is live.
        let (kind, number) = unsafe {
            match slot.tag {
                tag::TABLE => (ObjectKind::Table, (*slot.pointer::<RawTable>()).serial),
                tag::CLOSURE => (ObjectKind::Closure, *serial_of_closure(slot.pointer())),
                tag::NATIVE => (ObjectKind::Native, *serial_of_native(slot.pointer())),
                tag::THREAD => (ObjectKind::Thread, (*slot.pointer::<LuaState>()).serial as u32),
                _ => return None,
            }
        };
        Some(Serial { kind, number })
    }
}

impl Runtime {
    /// How many objects of a kind have been made.
    pub fn made(&self, kind: ObjectKind) -> u32 {
        // SAFETY: the books live as long as the heap.
        unsafe { (*self.heap.books()).tally.serials[kind as usize] }
    }

    /// The number that an object prints as, counted apart for each type. 0 for any other value.
    pub fn identity(&self, object: Value) -> u32 {
        self.assert_owns(object);
        // SAFETY: the object is live, and ours.
        unsafe { identify(self.heap.books(), &object.slot) }
    }
}

/// # Safety
/// The books are live.
#[inline(always)]
pub unsafe fn next_serial(books: *mut Books, kind: ObjectKind) -> u32 {
    // SAFETY: the caller's promise.
    let last = unsafe { &mut (*books).tally.serials[kind as usize] };
    *last = last.wrapping_add(1);
    *last
}

/// An object's identity; 0 if it has none yet, or is no object.
///
/// # Safety
/// The value is live.
#[inline]
pub unsafe fn identity_of(value: &TValue) -> u32 {
    // SAFETY: the caller's promise.
    unsafe { identity_field(value).map_or(0, |(_, identity)| *identity as u32) }
}

/// The same, giving an object one if it has none.
///
/// # Safety
/// The value is live, and belongs to these books.
#[inline]
pub unsafe fn identify(books: *mut Books, value: &TValue) -> u32 {
    // SAFETY: the caller's promise.
    unsafe {
        let Some((type_index, identity)) = identity_field(value) else { return 0 };
        if *identity == 0 {
            let last = &mut (*books).tally.identities[type_index];
            *last = last.checked_add(1).unwrap_or(1);
            *identity = *last as usize;
        }
        *identity as u32
    }
}

#[inline(always)]
unsafe fn identity_field(value: &TValue) -> Option<(usize, *mut usize)> {
    // SAFETY: the tag says what the slot holds.
    unsafe {
        match value.tag {
            tag::TABLE => Some((0, &raw mut (*value.pointer::<RawTable>()).identity)),
            tag::CLOSURE => Some((1, &raw mut (*value.pointer::<LClosure>()).identity)),
            tag::NATIVE => Some((1, &raw mut (*value.pointer::<CClosure>()).identity)),
            tag::THREAD => Some((2, &raw mut (*value.pointer::<LuaState>()).identity)),
            _ => None,
        }
    }
}

//! Raw access to Lua's tables. Every function needs a live table, and live keys and values.

use std::ptr::{self, NonNull};

use super::growth;
use super::hashing::{self, mask_of, number_hash};
use super::layout::*;
use crate::hardware::fix::Fix;

/// The largest index that a number can name, and so the largest array part.
pub const LAST_INDEX: u32 = i16::MAX as u32;

/// The entry for an interned string, or null.
#[inline(always)]
pub unsafe fn find_field(table: *mut RawTable, name: *mut TString) -> *mut TValue {
    // SAFETY: a table has at least one node, and its chains stay among its nodes.
    unsafe {
        let mask = mask_of(table);
        let mut node = (*table).nodes.add(((*name).hash & mask) as usize);
        loop {
            if (*node).key.bits == name as usize && (*node).key.tag == tag::SHORT_TEXT {
                return NonNull::new_unchecked(&raw mut (*node).value).as_ptr();
            }
            node = (*node).next;
            if node.is_null() {
                return after_miss(table, TValue::object(name, tag::SHORT_TEXT));
            }
        }
    }
}

/// A salted table keeps its keys on other chains than the one that has just been searched.
#[inline(always)]
unsafe fn after_miss(table: *mut RawTable, key: TValue) -> *mut TValue {
    // SAFETY: the caller's table and key are live.
    unsafe {
        if (*table).salt == 0 {
            return ptr::null_mut();
        }
        std::hint::cold_path();
        hashing::search(table, key)
    }
}

/// The same as [`find_field`], looking first at the node where the name was last found. Objects of one kind have their fields in the
/// same places, so that is nearly always right, and spares the processor from guessing the length of a chain.
#[inline(always)]
pub unsafe fn find_field_again(table: *mut RawTable, name: *mut TString, last_node: *mut u16) -> *mut TValue {
    // SAFETY: the mask keeps within the nodes, and an entry is the first field of its node.
    unsafe {
        let mask = mask_of(table);
        let node = (*table).nodes.add((u32::from(*last_node) & mask) as usize);
        if (*node).key.bits == name as usize && (*node).key.tag == tag::SHORT_TEXT {
            return NonNull::new_unchecked(&raw mut (*node).value).as_ptr();
        }
        let entry = find_field(table, name);
        if !entry.is_null() {
            *last_node = entry.cast::<Node>().offset_from_unsigned((*table).nodes) as u16;
        }
        entry
    }
}

/// Where a number would lie in an array part; [`LAST_INDEX`] or more if it has no place in any.
#[inline(always)]
pub fn array_position(key: Fix) -> u32 {
    // A fraction rotates into the high bits, so one comparison finds the whole numbers in range.
    (key.raw() as u32).rotate_right(16).wrapping_sub(1)
}

/// The entry for a number, or null.
#[inline(always)]
pub unsafe fn find_number(table: *mut RawTable, key: Fix) -> *mut TValue {
    let position = array_position(key);
    // SAFETY: the position is within the array, and the hash within the nodes.
    unsafe {
        if position < (*table).array_size {
            return NonNull::new_unchecked((*table).array.add(position as usize)).as_ptr();
        }
        let mut node = (*table).nodes.add(number_hash(key.raw(), mask_of(table)) as usize);
        loop {
            if (*node).key.as_number() == key && (*node).key.tag == tag::NUMBER {
                return NonNull::new_unchecked(&raw mut (*node).value).as_ptr();
            }
            node = (*node).next;
            if node.is_null() {
                return after_miss(table, TValue::number(key));
            }
        }
    }
}

/// The entry for any key, or null.
#[inline(always)]
pub unsafe fn find(table: *mut RawTable, key: *const TValue) -> *mut TValue {
    // SAFETY: the tag says what the key holds.
    unsafe {
        match (*key).tag {
            tag::NUMBER => find_number(table, (*key).as_number()),
            tag::SHORT_TEXT => find_field(table, (*key).pointer()),
            _ => hashing::search(table, *key),
        }
    }
}

/// The value in an entry that may be null.
#[inline(always)]
pub unsafe fn value_of(entry: *mut TValue) -> TValue {
    // SAFETY: an entry that is not null is live.
    if entry.is_null() { TValue::NIL } else { unsafe { *entry } }
}

/// Stores under a key that is not nil. `entry` is what [`find`] has just given for it.
#[inline(always)]
pub unsafe fn store(thread: *mut LuaState, table: *mut RawTable, entry: *mut TValue, key: TValue, value: TValue) {
    // SAFETY: the key is not nil. The collector never stops half-way, so no write barrier is needed.
    unsafe {
        let entry = if entry.is_null() { growth::insert(thread, table, key) } else { entry };
        *entry = value;
    }
}

/// `#table`: the same border that stock Lua finds.
#[inline]
pub unsafe fn length(table: *mut RawTable) -> u32 {
    // SAFETY: the searches stay within the array, or go through `find_number`.
    unsafe {
        let size = (*table).array_size;
        let in_array = |index: u32| !(*(*table).array.add(index as usize - 1)).is_nil();
        if size > 0 && !in_array(size) {
            return border_between(0, size, in_array);
        }
        let is_present = |index: u32| !value_of(find_number(table, Fix::from_int(index as i32))).is_nil();
        let (mut present, mut absent) = (size, size + 1);
        // Indices wrap at 65536, so a table can hold them all; the search must still end.
        while absent <= u16::MAX.into() && is_present(absent) {
            present = absent;
            absent *= 2;
        }
        border_between(present, absent, is_present)
    }
}

#[inline(always)]
fn border_between(mut present: u32, mut absent: u32, is_present: impl Fn(u32) -> bool) -> u32 {
    while absent - present > 1 {
        let middle = (present + absent) / 2;
        if is_present(middle) {
            present = middle;
        } else {
            absent = middle;
        }
    }
    present
}

/// Where a traversal goes on after `key`, counting the array and then the nodes. `None` if the key is not there.
#[inline]
pub unsafe fn position_after(table: *mut RawTable, key: &TValue) -> Option<usize> {
    // SAFETY: an entry is in the array or is the first field of a node.
    unsafe {
        if key.is_nil() {
            return Some(0);
        }
        let array_size = (*table).array_size as usize;
        let mut entry = find(table, key);
        if entry.is_null() {
            entry = NonNull::new(hashing::former_entry(table, *key))?.as_ptr();
        }
        let in_array = (entry as usize).wrapping_sub((*table).array as usize) / size_of::<TValue>();
        if in_array < array_size {
            return Some(in_array + 1);
        }
        Some(array_size + entry.cast::<Node>().offset_from_unsigned((*table).nodes) + 1)
    }
}

/// The first key and value at or after `position`, which is left just past them.
#[inline]
pub unsafe fn next_entry(table: *mut RawTable, position: &mut usize) -> Option<(TValue, TValue)> {
    // SAFETY: both loops check their bounds.
    unsafe {
        let array_size = (*table).array_size as usize;
        while *position < array_size {
            let value = *(*table).array.add(*position);
            *position += 1;
            if !value.is_nil() {
                return Some((TValue::number(Fix::from_int(*position as i32)), value));
            }
        }
        while *position - array_size < 1 << (*table).log_node_count {
            let node = (*table).nodes.add(*position - array_size);
            *position += 1;
            if !(*node).value.is_nil() {
                return Some(((*node).key, (*node).value));
            }
        }
        None
    }
}

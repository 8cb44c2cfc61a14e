//! Where a key belongs among a table's nodes.
//!
//! Tables hash as PICO-8's do, which gives its order of `pairs`. But a cart can choose keys that all collide under that
//! hash, and each lookup would then take thousands of steps. So a table with an overlong chain is *salted*: from then
//! on it uses a well-mixed hash. Every function needs a live table and live keys.

use std::ptr;

use super::layout::*;
use super::serial::identity_of;
use super::text;
use super::value::bytes_of;

/// The most nodes on a chain before its table is salted. A full grid of keys `x|y>>>16`, 128 each way, reaches 32.
pub const LONGEST_CHAIN: usize = 40;

/// One less than the number of nodes.
#[inline(always)]
pub unsafe fn mask_of(table: *mut RawTable) -> u32 {
    // SAFETY: the table is live.
    !u32::MAX.wrapping_shl(unsafe { (*table).log_node_count }.into())
}

/// `hashnum` in ltable.c.
#[inline(always)]
pub fn number_hash(raw: i32, mask: u32) -> u32 {
    (raw.unsigned_abs() & 0x7fff_ffff) % (mask | 1)
}

/// The node at which a key's chain starts: `mainposition` in ltable.c.
#[inline(always)]
pub unsafe fn home_of(table: *mut RawTable, key: &TValue) -> *mut Node {
    // SAFETY: the tag says what the key holds, and either hash keeps within the nodes.
    unsafe {
        let is_usual = key.tag == tag::SHORT_TEXT && (*table).salt == 0;
        let index = if is_usual { (*key.pointer::<TString>()).hash & mask_of(table) } else { index_of(table, *key) };
        (*table).nodes.add(index as usize)
    }
}

#[inline(never)]
unsafe fn index_of(table: *mut RawTable, key: TValue) -> u32 {
    // SAFETY: as in `home_of`.
    unsafe {
        let mask = mask_of(table);
        match key.tag {
            _ if (*table).salt != 0 => salted_hash(&key, (*table).salt) & mask,
            tag::NUMBER => number_hash(key.as_number().raw(), mask),
            tag::SHORT_TEXT | tag::LONG_TEXT => text::hash_of(key.pointer()) & mask,
            tag::BOOLEAN => key.bits as u32 & mask,
            _ => identity_of(&key) % (mask | 1),
        }
    }
}

#[inline(never)]
pub unsafe fn salted_hash(key: &TValue, salt: u32) -> u32 {
    let mix = |state: u64, word: u64| {
        let product = (state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32)
    };
    let start = mix(salt.into(), u64::from(key.tag) << 32);
    // SAFETY: the tag says what the key holds.
    let hash = unsafe {
        match key.tag {
            tag::NUMBER | tag::BOOLEAN => mix(start, (key.bits as u32).into()),
            tag::SHORT_TEXT | tag::LONG_TEXT => {
                let (words, rest) = bytes_of(key.pointer()).as_chunks();
                let words = words.iter().map(|&word| u64::from_le_bytes(word));
                let length = (*key.pointer::<TString>()).length as u64;
                words.chain(rest.iter().map(|&byte| byte.into())).fold(mix(start, length), mix)
            }
            _ => mix(start, identity_of(key).into()),
        }
    };
    hash as u32
}

/// The entry for a key in the nodes of any table, or null.
#[inline(never)]
pub unsafe fn search(table: *mut RawTable, key: TValue) -> *mut TValue {
    if key.is_nil() {
        return ptr::null_mut();
    }
    // SAFETY: the tags say what the keys hold.
    unsafe {
        let is_same_long_text = |other: &TValue| {
            key.tag == tag::LONG_TEXT
                && other.tag == tag::LONG_TEXT
                && text::hash_of(key.pointer()) == text::hash_of(other.pointer())
                && bytes_of(key.pointer()) == bytes_of(other.pointer())
        };
        first_on_chain(home_of(table, &key), |other| key.is_identical(other) || is_same_long_text(other))
    }
}

/// The entry that a string had before it was cleared and collected, or null. Taking that entry again leaves the table
/// as it would be had nothing been collected, so the order of `pairs` does not depend on when that happens.
#[cold]
pub unsafe fn former_entry(table: *mut RawTable, key: TValue) -> *mut TValue {
    if !key.is_text() {
        return ptr::null_mut();
    }
    // SAFETY: the key is a string.
    unsafe {
        let hash = text::hash_of(key.pointer()) as usize;
        first_on_chain(home_of(table, &key), |other| other.tag == tag::DEAD_KEY && other.bits == hash)
    }
}

#[inline(always)]
unsafe fn first_on_chain(mut node: *mut Node, is_wanted: impl Fn(&TValue) -> bool) -> *mut TValue {
    // SAFETY: a chain stays among its table's nodes.
    unsafe {
        while !node.is_null() {
            if is_wanted(&(*node).key) {
                return &raw mut (*node).value;
            }
            node = (*node).next;
        }
    }
    ptr::null_mut()
}

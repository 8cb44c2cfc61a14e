//! Making strings, exactly as lstring.c does, but counting their size and the work of interning them.
//!
//! Every function needs a live thread or string.

use std::ptr;

use super::heap::{self, new_object};
use super::layout::*;
use super::nominal;
use super::value::bytes_of;

/// The work of passing over one string in a bucket, which is seldom in the cache.
const WORK_PER_COLLISION: usize = 16;
/// No bucket is this long by chance.
const FREE_COLLISIONS: usize = 8;

#[inline]
pub unsafe fn create(thread: *mut LuaState, bytes: &[u8]) -> TValue {
    // SAFETY: a long string is an ordinary object, whose hash holds the seed until it is needed.
    unsafe {
        if bytes.len() <= LONGEST_SHORT_TEXT {
            return TValue::object(intern(thread, bytes), tag::SHORT_TEXT);
        }
        let global = (*thread).global;
        let text = allocate(thread, &raw mut (*global).all_objects, tag::LONG_TEXT, bytes, (*global).seed);
        TValue::object(text, tag::LONG_TEXT)
    }
}

#[inline(never)]
unsafe fn intern(thread: *mut LuaState, bytes: &[u8]) -> *mut TString {
    // SAFETY: the buckets hold only short strings, and their number is a power of two.
    unsafe {
        let global = (*thread).global;
        let hash = short_hash(bytes, (*global).seed);
        let bucket = move || (*global).strings.add((hash & ((*global).string_buckets - 1)) as usize);
        let mut text = (*bucket()).cast::<TString>();
        let mut passed = 0;
        while !text.is_null() && ((*text).hash != hash || bytes_of(text) != bytes) {
            text = (*text).next.cast();
            passed += 1;
        }
        if passed > FREE_COLLISIONS {
            (*heap::books(thread)).tally.work += passed * WORK_PER_COLLISION;
        }
        if !text.is_null() {
            return text;
        }
        if (*global).string_count >= (*global).string_buckets {
            luaS_resize(thread, 2 * (*global).string_buckets as i32);
        }
        (*global).string_count += 1;
        allocate(thread, bucket(), tag::SHORT_TEXT, bytes, hash)
    }
}

/// The interned string with these bytes, if there is one.
pub unsafe fn find(thread: *mut LuaState, bytes: &[u8]) -> Option<*mut TString> {
    // SAFETY: as in `intern`.
    unsafe {
        let global = (*thread).global;
        let bucket = short_hash(bytes, (*global).seed) & ((*global).string_buckets - 1);
        let mut text = (*(*global).strings.add(bucket as usize)).cast::<TString>();
        while !text.is_null() && bytes_of(text) != bytes {
            text = (*text).next.cast();
        }
        (!text.is_null()).then_some(text)
    }
}

/// `luaS_hash`, which `kart8.h` has read every byte of a short string.
#[inline(always)]
fn short_hash(bytes: &[u8], seed: u32) -> u32 {
    let mut hash = seed ^ bytes.len() as u32;
    for &byte in bytes.iter().rev() {
        hash ^= (hash << 5).wrapping_add(hash >> 2).wrapping_add(byte.into());
    }
    hash
}

/// The hash of a string of either kind. A long one's is worked out on first use.
#[inline]
pub unsafe fn hash_of(text: *mut TString) -> u32 {
    // SAFETY: the bytes follow the header.
    unsafe {
        if tag::of_object((*text).tag) == tag::LONG_TEXT && (*text).is_hashed == 0 {
            (*text).hash = luaS_hash(text.add(1).cast(), (*text).length, (*text).hash);
            (*text).is_hashed = 1;
        }
        (*text).hash
    }
}

#[inline(always)]
unsafe fn allocate(thread: *mut LuaState, list: *mut *mut GCheader, tag: u32, bytes: &[u8], hash: u32) -> *mut TString {
    // SAFETY: the object has room for the bytes and the zero that C expects after them.
    unsafe {
        let books = heap::books(thread);
        (*books).tally.values += nominal::text(bytes.len());
        let text = new_object::<TString>(books, list, tag, TString::size(bytes.len()));
        (*text).is_hashed = 0;
        (*text).hash = hash;
        (*text).length = bytes.len();
        let contents = text.add(1).cast::<u8>();
        ptr::copy_nonoverlapping(bytes.as_ptr(), contents, bytes.len());
        *contents.add(bytes.len()) = 0;
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lua::Runtime;

    #[test]
    fn lua_finds_the_strings_that_we_intern() {
        let lua = Runtime::new();
        for length in 0..=LONGEST_SHORT_TEXT {
            let bytes: Vec<u8> = (0..length).map(|index| (index * 37 + length) as u8).collect();
            let ours = lua.text(&bytes).slot.pointer();
            // SAFETY: the thread is live, and Lua copies the bytes.
            assert_eq!(unsafe { luaS_newlstr(lua.roots.main, bytes.as_ptr(), length) }, ours, "{length} bytes");
        }
    }
}

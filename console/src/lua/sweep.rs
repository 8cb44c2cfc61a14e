//! Freeing the objects that the [collector](super::collector) has not marked.

use super::growth;
use super::heap::{self, Books};
use super::layout::*;

const FEWEST_STRING_BUCKETS: u32 = 1024;

/// # Safety
/// `main` is the main thread, and no marked object points to an unmarked one.
pub unsafe fn sweep(main: *mut LuaState) {
    // SAFETY: each list holds only objects of this state, and the unmarked ones are out of reach.
    unsafe {
        let (global, books) = ((*main).global, heap::books(main));
        // Freeing a thread closes its variables, which joins them to the list that is being swept.
        let mut dead_threads = Vec::new();
        sweep_list(&raw mut (*global).all_objects, |object, fate| {
            if tag::of_object((*object).tag) != tag::THREAD {
                if fate == Fate::Freed {
                    free(main, books, object);
                }
                return;
            }
            let thread = object.cast::<LuaState>();
            sweep_list((&raw mut (*thread).open_variables).cast(), |variable, fate| {
                if fate == Fate::Freed {
                    luaF_freeupval(main, variable.cast());
                }
            });
            if fate == Fate::Freed {
                dead_threads.push(thread);
            }
        });
        for thread in dead_threads {
            luaE_freethread(main, thread);
        }
        for bucket in 0..(*global).string_buckets as usize {
            sweep_list((*global).strings.add(bucket), |text, fate| {
                if fate == Fate::Freed {
                    (*global).string_count -= 1;
                    (*books).pool.release(text.cast(), TString::size((*text.cast::<TString>()).length));
                }
            });
        }
        let buckets = (*global).string_buckets;
        if buckets > FEWEST_STRING_BUCKETS && (*global).string_count < buckets / 16 {
            luaS_resize(main, (buckets / 2) as i32);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Freed,
}

/// Unlinks the unmarked objects, unmarks the others, and shows each to `visit`.
#[inline(always)]
unsafe fn sweep_list(mut link: *mut *mut GCheader, mut visit: impl FnMut(*mut GCheader, Fate)) {
    // SAFETY: an object is unlinked before it is freed.
    unsafe {
        while !(*link).is_null() {
            let object = *link;
            if (*object).marked & (color::REACHED | color::FIXED) == 0 {
                *link = (*object).next;
                visit(object, Fate::Freed);
            } else {
                (*object).marked &= !(color::REACHED | color::AWAITED);
                link = &raw mut (*object).next;
                visit(object, Fate::Kept);
            }
        }
    }
}

#[inline(always)]
unsafe fn free(main: *mut LuaState, books: *mut Books, object: *mut GCheader) {
    // SAFETY: the tag says what the object is, and so how large.
    unsafe {
        let size = match tag::of_object((*object).tag) {
            tag::TABLE => return growth::free(books, object.cast()),
            tag::PROTOTYPE => return luaF_freeproto(main, object.cast()),
            tag::VARIABLE => size_of::<UpVal>(),
            tag::CLOSURE => LClosure::size((*object.cast::<LClosure>()).variable_count.into()),
            tag::NATIVE => CClosure::size((*object.cast::<CClosure>()).value_count.into()),
            _ => TString::size((*object.cast::<TString>()).length),
        };
        (*books).pool.release(object.cast(), size);
    }
}

/// Frees the tables and closures that C has made since `older` headed the list. They lack the fields that ours have,
/// so nothing else may meet them.
///
/// # Safety
/// Only C has made objects since then, and none of its tables and closures is in use.
pub unsafe fn discard_c_objects(main: *mut LuaState, older: *mut GCheader) {
    // SAFETY: an object is unlinked before it is freed, with the size that C gave it.
    unsafe {
        let mut link = &raw mut (*(*main).global).all_objects;
        while *link != older {
            let object = *link;
            match tag::of_object((*object).tag) {
                tag::TABLE => {
                    *link = (*object).next;
                    luaH_free(main, object.cast());
                }
                tag::CLOSURE => {
                    *link = (*object).next;
                    let size = LClosure::size((*object.cast::<LClosure>()).variable_count.into()) - size_of::<u32>();
                    (*heap::books(main)).pool.release(object.cast(), size);
                }
                _ => link = &raw mut (*object).next,
            }
        }
    }
}

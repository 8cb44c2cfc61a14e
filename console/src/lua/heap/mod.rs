//! Lua's own heap: the memory that its objects lie in, and the counts that are kept of them.
//!
//! Allocation never fails, so Lua never has to `longjmp` past Rust. The heap grows as far as it is asked to, and the
//! interpreter ends a cart that has passed a limit at its next pause, which is never far off.

#[cfg_attr(feature = "memcheck", path = "system.rs")]
mod pool;

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use pool::{Pool, PoolImage};

use super::layout::{GCheader, LuaState, color};

pub struct Heap {
    books: NonNull<Books>,
    /// Shared with its images, whose pointers mean nothing in any other heap.
    origin: Rc<()>,
}

pub struct Books {
    pub tally: Tally,
    pub pool: Pool,
}

/// Sizes here are [nominal](super::nominal), so they are the same on every host.
#[derive(Clone, Default)]
pub struct Tally {
    /// The bytes of all objects but prototypes, garbage included.
    pub values: usize,
    /// The bytes of prototypes.
    pub code: usize,
    /// When `values` passes this, it is time to collect.
    pub collect_at: usize,
    /// Work done for the cart that its CPU has yet to hear of.
    pub work: usize,
    /// The last serial number given, for each [`ObjectKind`](super::ObjectKind).
    pub serials: [u32; 4],
    /// The last identity given to a table, a function and a coroutine.
    pub identities: [u32; 3],
}

/// A heap as it once was.
pub struct HeapImage {
    origin: Rc<()>,
    tally: Tally,
    pool: PoolImage,
}

impl Heap {
    pub fn new() -> Self {
        let books = Box::new(Books { tally: Tally::default(), pool: Pool::new() });
        Self { books: NonNull::from(Box::leak(books)), origin: Rc::new(()) }
    }

    /// Forgets every allocation.
    pub fn clear(&mut self) {
        // SAFETY: the books are ours, and nothing else runs while the heap is borrowed.
        let books = unsafe { self.books.as_mut() };
        books.tally = Tally::default();
        books.pool.clear();
    }

    #[inline(always)]
    pub fn books(&self) -> *mut Books {
        self.books.as_ptr()
    }

    /// The real bytes that have been put to use, gaps included.
    #[inline]
    pub fn footprint(&self) -> usize {
        // SAFETY: the books are always initialised, and the allocator is not running.
        unsafe { (*self.books()).pool.footprint() }
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        // SAFETY: as in `footprint`.
        unsafe { (*self.books()).pool.contains(address) }
    }

    pub fn copy_out(&self) -> HeapImage {
        // SAFETY: as in `footprint`.
        let books = unsafe { self.books.as_ref() };
        HeapImage { origin: self.origin.clone(), tally: books.tally.clone(), pool: books.pool.copy_out() }
    }

    /// # Panics
    /// If the image is of another heap.
    pub fn copy_in(&mut self, image: &HeapImage) {
        assert!(Rc::ptr_eq(&image.origin, &self.origin), "a snapshot fits only the machine that it came from");
        // SAFETY: as in `clear`, and the image is of this pool.
        unsafe {
            let books = self.books.as_mut();
            books.tally = image.tally.clone();
            books.pool.copy_in(&image.pool);
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: leaked in `new`. Lua owns nothing outside the pool.
        drop(unsafe { Box::from_raw(self.books()) });
    }
}

impl HeapImage {
    pub fn size(&self) -> usize {
        self.pool.size()
    }
}

/// # Safety
/// The thread is live.
#[inline(always)]
pub unsafe fn books(thread: *mut LuaState) -> *mut Books {
    // SAFETY: the state was opened with its heap's books.
    unsafe { (*(*thread).global).books.cast() }
}

/// An object of `size` real bytes at the head of `list`, with only its header filled in.
///
/// # Safety
/// The list is one that the collector sweeps, and the caller fills the object in before anything walks it.
#[inline(always)]
pub unsafe fn new_object<T>(books: *mut Books, list: *mut *mut GCheader, tag: u32, size: usize) -> *mut T {
    // SAFETY: every object is at least as large as the header's fields.
    unsafe {
        let object = (*books).pool.allocate(size).cast::<GCheader>();
        (*object).next = *list;
        (*object).tag = super::layout::tag::for_header(tag);
        (*object).marked = color::WHITE;
        *list = object;
        object.cast()
    }
}

/// Lua's `lua_Alloc`.
///
/// # Safety
/// `books` is a heap's [`Heap::books`], and `block` is null or came from it with the size `old_size`.
pub unsafe extern "C" fn reallocate(
    books: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: the caller's promise; the copy stays within both blocks.
    unsafe {
        let pool = &mut (*books.cast::<Books>()).pool;
        let moved = if size == 0 { ptr::null_mut() } else { pool.allocate(size) };
        if !block.is_null() {
            if size != 0 {
                ptr::copy_nonoverlapping(block.cast(), moved, old_size.min(size));
            }
            pool.release(block.cast(), old_size);
        }
        moved.cast()
    }
}

//! Lua's own heap: one block that also holds the allocator's books, so that a copy of it is a snapshot.

use std::alloc::{self, Layout};
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use rlsf::Tlsf;

/// The most that a cart may keep alive, its instructions aside. PICO-8 allows 2 MiB for both, of objects that appear
/// to be as large as ours.
pub const HEAP_LIMIT: usize = 4 << 20;

/// Address space, of which only the part in use is ever touched.
const BLOCK_SIZE: usize = 192 << 20;
/// A cart that spreads beyond this is out of memory. No single operation can allocate the rest, so Lua never sees an
/// allocation fail, and never has to `longjmp` past Rust.
const FOOTPRINT_LIMIT: usize = BLOCK_SIZE / 2;
const GROWTH_STEP: usize = 32 << 10;
const ALIGNMENT: usize = 16;
/// A larger alignment would make the system allocator write the zeros, and so touch every page.
const BLOCK: Layout = match Layout::from_size_align(BLOCK_SIZE + align_of::<Books>(), align_of::<usize>()) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

/// Blocks up to this size come from a free list for each multiple of the alignment.
const LARGEST_SMALL: usize = 640;
const SLAB_SIZE: usize = 8 << 10;

pub struct Heap {
    block: NonNull<u8>,
    /// At the block's first suitably aligned byte, so that offsets from here are the same at any address.
    books: NonNull<Books>,
}

#[repr(C, align(64))]
pub struct Books {
    /// Bytes that Lua has asked for and not given back.
    used: usize,
    /// How much of the block has been put to use, these books included.
    footprint: usize,
    free_lists: [*mut FreeBlock; LARGEST_SMALL / ALIGNMENT + 1],
    slab: *mut u8,
    slab_left: usize,
    large: Tlsf<'static, u32, u16, 24, 16>,
}

struct FreeBlock {
    next: *mut FreeBlock,
}

impl Heap {
    pub fn new() -> Self {
        // SAFETY: the layout is not empty.
        let block = unsafe { alloc::alloc_zeroed(BLOCK) };
        let block = NonNull::new(block).unwrap_or_else(|| alloc::handle_alloc_error(BLOCK));
        // SAFETY: the block has room for the padding.
        let books = unsafe { block.add(block.align_offset(align_of::<Books>())).cast() };
        let mut heap = Self { block, books };
        heap.clear();
        heap
    }

    /// Forgets every allocation.
    pub fn clear(&mut self) {
        let books = Books {
            used: 0,
            footprint: size_of::<Books>(),
            free_lists: [ptr::null_mut(); _],
            slab: ptr::null_mut(),
            slab_left: 0,
            large: Tlsf::new(),
        };
        // SAFETY: the block is ours, aligned, and far larger than the books.
        unsafe { self.books.write(books) };
    }

    /// The pointer to pass to [`reallocate`].
    pub fn allocator_data(&self) -> *mut c_void {
        self.books.as_ptr().cast()
    }

    #[inline]
    pub fn used(&self) -> usize {
        // SAFETY: the books are always initialised, and the allocator is not running.
        unsafe { self.books.as_ref().used }
    }

    fn footprint(&self) -> usize {
        // SAFETY: as in `used`.
        unsafe { self.books.as_ref().footprint }
    }

    /// Whether this many more bytes may be allocated before the next collection.
    #[inline]
    pub fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= HEAP_LIMIT && self.footprint() <= FOOTPRINT_LIMIT
    }

    /// An object's place in the heap, which unlike its address is the same on every run.
    pub fn offset_of(&self, address: usize) -> usize {
        address.wrapping_sub(self.books.as_ptr() as usize)
    }

    pub fn copy_out(&self) -> HeapImage {
        let mut bytes = Box::new_uninit_slice(self.footprint());
        // SAFETY: both ranges are `footprint` bytes long, in different allocations.
        unsafe { ptr::copy_nonoverlapping(self.books.as_ptr().cast(), bytes.as_mut_ptr(), bytes.len()) };
        HeapImage { origin: self.books.as_ptr() as usize, bytes }
    }

    /// # Panics
    /// If the image was taken at another address, where its pointers would mean nothing.
    pub fn copy_in(&mut self, image: &HeapImage) {
        assert_eq!(image.origin, self.books.as_ptr() as usize, "a snapshot fits only the machine that it came from");
        // SAFETY: the image is no longer than a block, and every pointer in it leads into this block or to a static.
        unsafe { ptr::copy_nonoverlapping(image.bytes.as_ptr(), self.books.as_ptr().cast(), image.bytes.len()) };
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout. Lua owns nothing outside the block.
        unsafe { alloc::dealloc(self.block.as_ptr(), BLOCK) };
    }
}

/// The used part of a heap, byte for byte.
pub struct HeapImage {
    origin: usize,
    bytes: Box<[std::mem::MaybeUninit<u8>]>,
}

impl HeapImage {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// Lua's `lua_Alloc`.
///
/// # Safety
/// `books` is a heap's [`Heap::allocator_data`], and `block` is null or came from it with the size `old_size`.
pub unsafe extern "C" fn reallocate(
    books: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    let (books, block) = (books.cast::<Books>(), block.cast::<u8>());
    // SAFETY: the caller's promise; the copy stays within both blocks.
    unsafe {
        if block.is_null() {
            return if size == 0 { ptr::null_mut() } else { allocate(books, size).cast() };
        }
        if size == 0 {
            release(books, block, old_size);
            return ptr::null_mut();
        }
        resize(books, block, old_size, size).cast()
    }
}

#[inline(never)]
unsafe fn resize(books: *mut Books, block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
    // SAFETY: as for `reallocate`.
    unsafe {
        let moved = allocate(books, size);
        if !moved.is_null() {
            ptr::copy_nonoverlapping(block, moved, old_size.min(size));
            release(books, block, old_size);
        }
        moved
    }
}

#[inline]
unsafe fn allocate(books: *mut Books, size: usize) -> *mut u8 {
    // SAFETY: as for `reallocate`; a free list holds only blocks of its own size.
    unsafe {
        if size <= LARGEST_SMALL {
            let list = &raw mut (*books).free_lists[size.div_ceil(ALIGNMENT)];
            let block = *list;
            if !block.is_null() {
                *list = (*block).next;
                (*books).used += size;
                return block.cast();
            }
        }
        allocate_afresh(books, size)
    }
}

#[inline(never)]
unsafe fn allocate_afresh(books: *mut Books, size: usize) -> *mut u8 {
    // SAFETY: as for `reallocate`; `slab_left` bytes at `slab` are unused.
    unsafe {
        let block = if size > LARGEST_SMALL {
            allocate_large(books, size)
        } else {
            let rounded = size.next_multiple_of(ALIGNMENT);
            if (*books).slab_left < rounded {
                let slab = allocate_large(books, SLAB_SIZE);
                if slab.is_null() {
                    return slab;
                }
                ((*books).slab, (*books).slab_left) = (slab, SLAB_SIZE);
            }
            (*books).slab_left -= rounded;
            (*books).slab.add((*books).slab_left)
        };
        (*books).used += if block.is_null() { 0 } else { size };
        block
    }
}

#[inline(never)]
unsafe fn allocate_large(books: *mut Books, size: usize) -> *mut u8 {
    let Ok(layout) = Layout::from_size_align(size, ALIGNMENT) else { return ptr::null_mut() };
    // SAFETY: the pool grows by the unused bytes that follow it in the block, which outlives it.
    unsafe {
        loop {
            if let Some(block) = (*books).large.allocate(layout) {
                return block.as_ptr();
            }
            let growth = (size + size / 8).next_multiple_of(GROWTH_STEP);
            let footprint = (*books).footprint;
            if growth > BLOCK_SIZE - footprint {
                return ptr::null_mut();
            }
            let start = NonNull::new_unchecked(books.cast::<u8>().add(footprint));
            let (pool, addition) = (&mut (*books).large, NonNull::slice_from_raw_parts(start, growth));
            if footprint == size_of::<Books>() {
                pool.insert_free_block_ptr(addition);
            } else {
                pool.append_free_block_ptr(addition);
            }
            (*books).footprint += growth;
        }
    }
}

#[inline]
unsafe fn release(books: *mut Books, block: *mut u8, size: usize) {
    // SAFETY: as for `reallocate`; the size tells which allocator the block came from.
    unsafe {
        (*books).used -= size;
        if size <= LARGEST_SMALL {
            let list = &raw mut (*books).free_lists[size.div_ceil(ALIGNMENT)];
            block.cast::<FreeBlock>().write(FreeBlock { next: *list });
            *list = block.cast();
        } else {
            release_large(books, block);
        }
    }
}

#[inline(never)]
unsafe fn release_large(books: *mut Books, block: *mut u8) {
    // SAFETY: the block came from `allocate_large`.
    unsafe { (*books).large.deallocate(NonNull::new_unchecked(block), ALIGNMENT) };
}

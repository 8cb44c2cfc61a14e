//! The allocator. Its segments never move or go away, so a copy of their used parts is a snapshot.

use std::alloc::{self, Layout};
use std::mem::{self, MaybeUninit};
use std::ptr::{self, NonNull};

use rlsf::Tlsf;

/// What is reserved at a time. Nearly every cart stays within the first.
const SEGMENT_SIZE: usize = 8 << 20;
/// How much more of a segment is put to use at a time.
const GROWTH_STEP: usize = 32 << 10;
const ALIGNMENT: usize = 16;
/// Enough that the large allocator never has to skip a segment's first bytes.
const SEGMENT_ALIGNMENT: usize = 64;

/// Blocks up to this size are cut from slabs, and come back to a free list for each multiple of the alignment.
const LARGEST_SMALL: usize = 640;
const SLAB_SIZE: usize = 8 << 10;
/// Free lists that have had this much cut for them may be hoarding blocks of sizes that are no longer wanted.
const CUT_BETWEEN_MERGES: usize = 2 << 20;

pub struct Pool {
    lists: Lists,
    /// Where the first segment starts.
    first: usize,
    segments: Vec<Segment>,
}

struct Lists {
    small: [*mut Gap; LARGEST_SMALL / ALIGNMENT + 1],
    /// Stretches of slabs from which any small block can be cut.
    uncut: *mut Gap,
    cut_since_merge: usize,
    footprint: usize,
    large: Tlsf<'static, u32, u16, 24, 16>,
}

/// Free bytes in a slab.
struct Gap {
    next: *mut Gap,
    /// Only kept on [`Lists::uncut`].
    size: usize,
}

struct Segment {
    start: NonNull<u8>,
    layout: Layout,
    used: usize,
}

pub struct PoolImage {
    lists: Box<Lists>,
    segments: Vec<Box<[MaybeUninit<u8>]>>,
}

impl Pool {
    pub fn new() -> Self {
        let first = Segment::new(SEGMENT_SIZE);
        Self { lists: Lists::new(), first: first.start.addr().get(), segments: vec![first] }
    }

    pub fn clear(&mut self) {
        self.lists = Lists::new();
        for segment in &mut self.segments {
            segment.used = 0;
        }
    }

    #[inline]
    pub fn footprint(&self) -> usize {
        self.lists.footprint
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        let is_within = |segment: &Segment| address.wrapping_sub(segment.start.addr().get()) < segment.used;
        address.wrapping_sub(self.first) < SEGMENT_SIZE || self.segments.iter().any(is_within)
    }

    /// A block of a size that is not 0.
    #[inline(always)]
    pub fn allocate(&mut self, size: usize) -> *mut u8 {
        if size <= LARGEST_SMALL {
            let list = &mut self.lists.small[size.div_ceil(ALIGNMENT)];
            let block = *list;
            if !block.is_null() {
                // SAFETY: a free list holds only gaps.
                *list = unsafe { (*block).next };
                return block.cast();
            }
        }
        self.allocate_afresh(size)
    }

    /// # Safety
    /// The block came from this pool with this size, and is no longer in use.
    #[inline(always)]
    pub unsafe fn release(&mut self, block: *mut u8, size: usize) {
        // SAFETY: the size tells which allocator the block came from.
        unsafe {
            if size <= LARGEST_SMALL {
                let list = &mut self.lists.small[size.div_ceil(ALIGNMENT)];
                (*block.cast::<Gap>()).next = *list;
                *list = block.cast();
            } else {
                self.release_large(block);
            }
        }
    }

    #[inline(never)]
    fn allocate_afresh(&mut self, size: usize) -> *mut u8 {
        if size > LARGEST_SMALL {
            return self.allocate_large(size);
        }
        let size = size.next_multiple_of(ALIGNMENT);
        self.lists.cut_since_merge += size;
        // SAFETY: a new slab is free, and every uncut gap is larger than any small block.
        unsafe {
            if self.lists.uncut.is_null() {
                let slab = self.allocate_large(SLAB_SIZE);
                self.add_gap(slab, SLAB_SIZE);
            }
            let gap = self.lists.uncut;
            let left = (*gap).size - size;
            (*gap).size = left;
            if left <= LARGEST_SMALL {
                self.lists.uncut = (*gap).next;
                self.release(gap.cast(), left);
            }
            gap.cast::<u8>().add(left)
        }
    }

    /// # Safety
    /// The bytes are a free part of a slab.
    unsafe fn add_gap(&mut self, start: *mut u8, size: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            if size <= LARGEST_SMALL {
                return self.release(start, size);
            }
            start.cast::<Gap>().write(Gap { next: self.lists.uncut, size });
            self.lists.uncut = start.cast();
        }
    }

    #[inline(never)]
    fn allocate_large(&mut self, size: usize) -> *mut u8 {
        let layout = Layout::from_size_align(size, ALIGNMENT).expect("no cart can name a size near the address space");
        loop {
            if let Some(block) = self.lists.large.allocate(layout) {
                return block.as_ptr();
            }
            self.grow((size + size / 8).next_multiple_of(GROWTH_STEP));
        }
    }

    #[inline(never)]
    unsafe fn release_large(&mut self, block: *mut u8) {
        // SAFETY: the block came from `allocate_large`.
        unsafe { self.lists.large.deallocate(NonNull::new_unchecked(block), ALIGNMENT) };
    }

    fn grow(&mut self, growth: usize) {
        let roomy = self.segments.iter().position(|segment| segment.layout.size() - segment.used >= growth);
        let index = roomy.unwrap_or(self.segments.len());
        if roomy.is_none() {
            self.segments.push(Segment::new(growth.max(SEGMENT_SIZE)));
        }
        let segment = &mut self.segments[index];
        // SAFETY: these bytes are unused, follow those that the allocator already has, and outlive it.
        unsafe {
            let addition = NonNull::slice_from_raw_parts(segment.start.add(segment.used), growth);
            if segment.used == 0 {
                self.lists.large.insert_free_block_ptr(addition);
            } else {
                self.lists.large.append_free_block_ptr(addition);
            }
        }
        segment.used += growth;
        self.lists.footprint += growth;
    }

    /// Now and then joins neighbouring free blocks, so that what a cart has freed can serve for other sizes.
    pub fn merge_gaps(&mut self) {
        if self.lists.cut_since_merge < CUT_BETWEEN_MERGES {
            return;
        }
        self.lists.cut_since_merge = 0;
        let mut gaps = self.take_gaps();
        gaps.sort_unstable_by_key(|&(start, _)| start);
        // The large allocator's own header lies between any two slabs, so a run stays within one.
        for run in gaps.chunk_by(|&(start, size), &(next, _)| start.wrapping_add(size) == next) {
            let (start, size) = (run[0].0, run.iter().map(|&(_, size)| size).sum());
            // SAFETY: the run is free, and on no list.
            unsafe { if size == SLAB_SIZE { self.release_large(start) } else { self.add_gap(start, size) } }
        }
    }

    /// Empties the lists of small blocks, and gives the start and size of each.
    fn take_gaps(&mut self) -> Vec<(*mut u8, usize)> {
        let mut gaps = Vec::new();
        // SAFETY: the lists hold only gaps.
        unsafe {
            for (class, list) in self.lists.small.iter_mut().enumerate() {
                while !list.is_null() {
                    gaps.push((list.cast(), class * ALIGNMENT));
                    *list = (**list).next;
                }
            }
            let mut gap = mem::take(&mut self.lists.uncut);
            while !gap.is_null() {
                gaps.push((gap.cast(), (*gap).size));
                gap = (*gap).next;
            }
        }
        gaps
    }

    pub fn copy_out(&self) -> PoolImage {
        let copy = |segment: &Segment| {
            let mut bytes = Box::new_uninit_slice(segment.used);
            // SAFETY: both ranges are `used` bytes long, in different allocations.
            unsafe { ptr::copy_nonoverlapping(segment.start.as_ptr().cast(), bytes.as_mut_ptr(), bytes.len()) };
            bytes
        };
        // SAFETY: the lists own nothing, and the copy is only ever copied back.
        let lists = Box::new(unsafe { ptr::read(&self.lists) });
        PoolImage { lists, segments: self.segments.iter().map(copy).collect() }
    }

    /// # Safety
    /// The image is of this pool.
    pub unsafe fn copy_in(&mut self, image: &PoolImage) {
        self.clear();
        // SAFETY: each part fits the segment that it came from, and every pointer leads into one or to a static.
        unsafe {
            self.lists = ptr::read(&*image.lists);
            for (segment, bytes) in self.segments.iter_mut().zip(&image.segments) {
                ptr::copy_nonoverlapping(bytes.as_ptr(), segment.start.as_ptr().cast(), bytes.len());
                segment.used = bytes.len();
            }
        }
    }
}

impl PoolImage {
    pub fn size(&self) -> usize {
        size_of::<Lists>() + self.lists.footprint
    }
}

impl Lists {
    fn new() -> Self {
        Self {
            small: [ptr::null_mut(); _],
            uncut: ptr::null_mut(),
            cut_since_merge: 0,
            footprint: 0,
            large: Tlsf::new(),
        }
    }
}

impl Segment {
    fn new(size: usize) -> Self {
        let layout = Layout::from_size_align(size, SEGMENT_ALIGNMENT).expect("the size is far below the address space");
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc(layout) }).unwrap_or_else(|| alloc::handle_alloc_error(layout));
        Self { start, layout, used: 0 }
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) };
    }
}

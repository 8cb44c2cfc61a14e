//! The pool of the `memcheck` feature. Each block comes from `malloc`, so that valgrind or a sanitiser sees its bounds
//! and its death. Blocks that have been freed cannot be had back, so no snapshot can be restored.

use std::alloc::{self, Layout};
use std::collections::HashMap;

pub struct Pool {
    blocks: HashMap<*mut u8, Layout>,
    footprint: usize,
}

pub struct PoolImage;

impl Pool {
    pub fn new() -> Self {
        Self { blocks: HashMap::new(), footprint: 0 }
    }

    pub fn clear(&mut self) {
        self.footprint = 0;
        for (block, layout) in self.blocks.drain() {
            // SAFETY: it was allocated with this layout.
            unsafe { alloc::dealloc(block, layout) };
        }
    }

    pub fn footprint(&self) -> usize {
        self.footprint
    }

    pub fn contains(&self, address: usize) -> bool {
        self.blocks.contains_key(&(address as *mut u8))
    }

    pub fn allocate(&mut self, size: usize) -> *mut u8 {
        assert_ne!(size, 0, "no block is empty");
        let layout = Layout::from_size_align(size, align_of::<u64>()).expect("the size is far below the address space");
        // SAFETY: the layout is not empty.
        let block = unsafe { alloc::alloc(layout) };
        if block.is_null() {
            alloc::handle_alloc_error(layout);
        }
        self.blocks.insert(block, layout);
        self.footprint += size;
        block
    }

    /// # Safety
    /// The block is no longer in use.
    pub unsafe fn release(&mut self, block: *mut u8, size: usize) {
        let layout = self.blocks.remove(&block).expect("the block is live");
        assert_eq!(layout.size(), size, "a block is freed with the size that it was given");
        self.footprint -= size;
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(block, layout) };
    }

    pub fn merge_gaps(&mut self) {}

    pub fn copy_out(&self) -> PoolImage {
        PoolImage
    }

    pub unsafe fn copy_in(&mut self, _: &PoolImage) {
        panic!("a build with the memcheck feature cannot restore a snapshot");
    }
}

impl PoolImage {
    pub fn size(&self) -> usize {
        0
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.clear();
    }
}

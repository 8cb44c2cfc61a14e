//! Drawing lines of texels, 32 pixels at a time. The steps are written so that they compile to vector instructions.

use std::array::from_fn;

use super::area::Area;
use super::canvas::{PIXELS_FROM, ROW_BYTES, Row, on_screen};
use super::shader::Shader;

/// 32 pixels.
pub type Block = [u64; 2];

const BLOCK_BYTES: usize = size_of::<Block>();

/// A stretch of a screen row, one block long.
#[derive(Clone, Copy)]
pub struct Window {
    byte: usize,
    /// A mask of the pixels that may be drawn.
    coverage: Block,
}

impl Window {
    /// The windows that cover the columns of an area on the screen.
    #[inline(always)]
    pub fn covering(visible: Area) -> impl ExactSizeIterator<Item = Self> {
        let (first, last) = (on_screen(visible.left), on_screen(visible.right - 1));
        (0..(last / 2 - first / 2) / BLOCK_BYTES % 4 + 1).map(move |index| {
            // The last may overlap its neighbour, to stay inside the row; drawing a texel twice is harmless.
            let byte = (first / 2 + index * BLOCK_BYTES).min(ROW_BYTES - BLOCK_BYTES);
            let (from, beyond) = (read(&PIXELS_FROM[first], byte), read(&PIXELS_FROM[last + 1], byte));
            Self { byte, coverage: [from[0] & !beyond[0], from[1] & !beyond[1]] }
        })
    }

    /// The x of its first pixel.
    #[inline(always)]
    pub fn left(&self) -> i32 {
        2 * self.byte as i32
    }

    /// With only the pixels that are also in the mask, if there are any.
    #[inline(always)]
    pub fn masked(self, mask: Block) -> Option<Self> {
        let coverage = [self.coverage[0] & mask[0], self.coverage[1] & mask[1]];
        (coverage != [0; 2]).then_some(Self { coverage, ..self })
    }

    #[inline(always)]
    pub fn draw(&self, row: &mut Row, shader: &impl Shader, texels: Block, y: usize) {
        let bytes = &mut row[self.byte.min(ROW_BYTES - BLOCK_BYTES)..][..BLOCK_BYTES];
        let (old, mut new) = (read(bytes, 0), [[0; 8]; 2]);
        for half in 0..2 {
            let paint = shader.shade(texels[half], self.coverage[half], self.left(), y);
            new[half] = (old[half] ^ (old[half] ^ paint.colours) & paint.mask).to_le_bytes();
        }
        bytes.copy_from_slice(new.as_flattened());
    }
}

/// [`Window::covering`], kept for use on many rows.
pub struct Windows {
    windows: [Window; ROW_BYTES / BLOCK_BYTES],
    count: usize,
}

impl Windows {
    #[inline(always)]
    pub fn new(visible: Area) -> Self {
        let (covering, mut windows) = (Window::covering(visible), [Window { byte: 0, coverage: [0; 2] }; 4]);
        let count = covering.len();
        for (place, window) in windows.iter_mut().zip(covering) {
            *place = window;
        }
        Self { windows, count }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Window] {
        &self.windows[..self.count]
    }
}

/// How far along a line of packed pixels a block starts; it may be before the line, or halfway through a byte.
#[derive(Clone, Copy)]
pub struct Offset {
    bytes: i32,
    bits: u32,
}

impl Offset {
    #[inline(always)]
    pub fn new(x: i32) -> Self {
        Self { bytes: x >> 1, bits: (x & 1) as u32 * 4 }
    }

    /// The block of the line that starts at byte `line`. Pixels outside `bytes` are 0.
    #[inline(always)]
    pub fn read(self, bytes: &[u8], line: usize) -> Block {
        let start = line.wrapping_add_signed(self.bytes as isize);
        if start < bytes.len() - BLOCK_BYTES { self.shifted(&bytes[start..]) } else { self.read_at_edge(bytes, start) }
    }

    #[cold]
    #[inline(never)]
    fn read_at_edge(self, bytes: &[u8], start: usize) -> Block {
        let padded: [u8; BLOCK_BYTES + 1] = from_fn(|index| bytes.get(start.wrapping_add(index)).copied().unwrap_or(0));
        self.shifted(&padded)
    }

    #[inline(always)]
    fn shifted(self, bytes: &[u8]) -> Block {
        let (here, next) = (read(bytes, 0), read(bytes, 1));
        [0, 1].map(|half| here[half] >> (self.bits & 4) | next[half] << (8 - (self.bits & 4)))
    }
}

#[inline(always)]
pub fn recoloured(shader: &impl Shader, block: Block) -> Block {
    block.map(|word| u64::from_le_bytes(word.to_le_bytes().map(|pair| shader.recolour(pair))))
}

#[inline(always)]
pub fn reversed(block: Block) -> Block {
    const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    [block[1], block[0]].map(u64::swap_bytes).map(|word| (word & LOW_NIBBLES) << 4 | word >> 4 & LOW_NIBBLES)
}

#[inline(always)]
pub fn read(bytes: &[u8], start: usize) -> Block {
    let words = bytes[start..][..BLOCK_BYTES].as_chunks().0;
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}

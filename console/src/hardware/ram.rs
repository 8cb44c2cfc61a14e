//! The 64 KiB of RAM, and the registers that move the sheet, screen and map about in it.

use std::ops::{Deref, DerefMut};

use super::address::*;

const DEFAULT_SECONDARY_PALETTE: [u8; 16] =
    [0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e, 0xef];

/// Indexing reaches the physical bytes; [`peek`](Self::peek) and its kin see them as a cart does, after remapping.
#[derive(Clone, PartialEq, Eq)]
pub struct Ram([u8; RAM_SIZE]);

/// Where the map lies, as the registers say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapLayout {
    start: usize,
    pub width: i32,
    pub height: i32,
}

impl MapLayout {
    /// The physical address of a cell, if it is on the map.
    #[inline]
    pub fn cell(self, x: i32, y: i32) -> Option<usize> {
        if x as u32 >= self.width as u32 || y as u32 >= self.height as u32 {
            return None;
        }
        let address = self.start + (y * self.width + x) as usize;
        // A low map runs on from the end of its own area into the half shared with the sheet.
        Some(if (SPRITE_FLAGS..UPPER_MEMORY).contains(&address) { address - PAGE_SIZE } else { address & 0xffff })
    }
}

impl Default for Ram {
    /// RAM at power-on.
    fn default() -> Self {
        let mut ram = Self([0; RAM_SIZE]);
        ram.reset_registers();
        ram
    }
}

impl Ram {
    /// Gives the registers their defaults. The cursor, its margin and the random state are left alone.
    pub fn reset_registers(&mut self) {
        self[CAMERA_X..RANDOM_STATE].fill(0);
        self[BUTTONS..GPIO].fill(0);
        self.reset_draw_palette();
        self.reset_display_palette();
        self.reset_secondary_palette();
        self.reset_clip();
        self[PEN] = 6;
        self[SCREEN_PAGE] = (SCREEN >> 8) as u8;
        self[MAP_PAGE] = (MAP >> 8) as u8;
        self[MAP_WIDTH] = 128;
        self[BITPLANES] = 0xff;
    }

    pub fn reset_draw_palette(&mut self) {
        self[DRAW_PALETTE..][..16].copy_from_slice(&[0x10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    }

    pub fn reset_display_palette(&mut self) {
        self[DISPLAY_PALETTE..][..16].copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    }

    pub fn reset_secondary_palette(&mut self) {
        self[SECONDARY_PALETTE..][..16].copy_from_slice(&DEFAULT_SECONDARY_PALETTE);
    }

    pub fn reset_clip(&mut self) {
        self[CLIP..][..4].copy_from_slice(&[0, 0, 128, 128]);
    }

    /// Whether any of the given [`feature`] bits is set.
    #[inline]
    pub fn has_feature(&self, bits: u8) -> bool {
        self[FEATURES] & bits != 0
    }

    /// A signed 16-bit register.
    #[inline]
    pub fn word(&self, address: usize) -> i16 {
        i16::from_le_bytes([self[address], self[address + 1]])
    }

    #[inline]
    pub fn set_word(&mut self, address: usize, value: i16) {
        self[address..address + 2].copy_from_slice(&value.to_le_bytes());
    }

    /// The physical address of the sprite sheet.
    #[inline]
    pub fn sheet_start(&self) -> usize {
        if self[SHEET_PAGE] == 0 { SHEET } else { self.moved_page(self[SHEET_PAGE], SHEET) }
    }

    /// The physical address of the screen that is drawn to.
    #[inline]
    pub fn screen_start(&self) -> usize {
        if usize::from(self[SCREEN_PAGE]) == SCREEN >> 8 { SCREEN } else { self.moved_page(self[SCREEN_PAGE], SCREEN) }
    }

    #[cold]
    fn moved_page(&self, page: u8, default: usize) -> usize {
        let (start, map) = (usize::from(page) << 8, usize::from(self[MAP_PAGE]) << 8);
        let overlaps_map = map >= UPPER_MEMORY && start + PAGE_SIZE > map;
        match page {
            0x00 | 0x60 => start,
            0x80 | 0xa0 | 0xc0 | 0xe0 if !overlaps_map => start,
            _ => default,
        }
    }

    #[inline]
    pub fn map_layout(&self) -> MapLayout {
        if (self[MAP_PAGE], self[MAP_WIDTH]) == (0x20, 128) {
            return MapLayout { start: MAP, width: 128, height: 64 };
        }
        let start = usize::from(self[MAP_PAGE]) << 8;
        let (start, end) = match self[MAP_PAGE] {
            0x10..=0x1f => (start, SPRITE_FLAGS),
            0x20..=0x3f => (start, MAP + PAGE_SIZE),
            0x80.. => (start, RAM_SIZE),
            _ => (MAP, MAP + PAGE_SIZE),
        };
        let width = if self[MAP_WIDTH] == 0 { 256 } else { i32::from(self[MAP_WIDTH]) };
        MapLayout { start, width, height: (end - start) as i32 / width }
    }

    #[inline]
    fn is_remapped(&self) -> bool {
        (self[SHEET_PAGE], self[SCREEN_PAGE]) != (0x00, 0x60)
    }

    #[inline]
    fn physical(&self, address: u16) -> usize {
        let address = usize::from(address);
        if !self.is_remapped() {
            return address;
        }
        let offset = address % PAGE_SIZE;
        match address - offset {
            SHEET => (self.sheet_start() + offset) & 0xffff,
            SCREEN => (self.screen_start() + offset) & 0xffff,
            _ => address,
        }
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self[self.physical(address)]
    }

    #[inline]
    pub fn poke(&mut self, address: u16, value: u8) {
        let address = self.physical(address);
        self[address] = value;
    }

    /// Consecutive bytes, wrapping from the last address to the first.
    #[inline]
    pub fn peek_bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        match self[usize::from(address)..].first_chunk() {
            Some(bytes) if !self.is_remapped() => *bytes,
            _ => std::array::from_fn(|i| self.peek(address.wrapping_add(i as u16))),
        }
    }

    #[inline]
    pub fn poke_bytes<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        let remapped = self.is_remapped();
        match self[usize::from(address)..].first_chunk_mut() {
            Some(place) if !remapped => *place = bytes,
            _ => {
                for (offset, byte) in (0..).zip(bytes) {
                    self.poke(address.wrapping_add(offset), byte);
                }
            }
        }
    }

    /// Up to `length` bytes, stopping at the end of memory.
    pub fn read(&self, address: u16, length: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(length.min(RAM_SIZE));
        for run in self.runs(address, length) {
            bytes.extend_from_slice(&self[run]);
        }
        bytes
    }

    /// Stores bytes, stopping at the end of memory.
    pub fn write(&mut self, address: u16, mut bytes: &[u8]) {
        for run in self.runs(address, bytes.len()) {
            let (first, rest) = bytes.split_at(run.len());
            self[run].copy_from_slice(first);
            bytes = rest;
        }
    }

    pub fn fill(&mut self, address: u16, value: u8, length: usize) {
        for run in self.runs(address, length) {
            self[run].fill(value);
        }
    }

    /// Copies as if through a buffer, so the two ranges may overlap.
    pub fn copy(&mut self, to: u16, from: u16, length: usize) {
        if self.is_remapped() {
            return self.write(to, &self.read(from, length));
        }
        let (to, from) = (usize::from(to), usize::from(from));
        let length = length.min(RAM_SIZE - to.max(from));
        self.copy_within(from..from + length, to);
    }

    /// The physical ranges behind a cart's range, under the mapping as it is now.
    fn runs(&self, address: u16, length: usize) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (sheet, screen) = (self.sheet_start(), self.screen_start());
        let start = usize::from(address);
        let end = (start + length).min(RAM_SIZE);
        (start / PAGE_SIZE..end.div_ceil(PAGE_SIZE)).map(move |index| {
            let page = index * PAGE_SIZE;
            let physical = match page {
                SHEET => sheet,
                SCREEN => screen,
                _ => page,
            };
            physical + start.saturating_sub(page)..physical + (end - page).min(PAGE_SIZE)
        })
    }
}

impl Deref for Ram {
    type Target = [u8; RAM_SIZE];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Ram {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_map_continues_in_the_shared_half_of_the_sheet() {
        let map = Ram::default().map_layout();
        assert_eq!([map.cell(0, 0), map.cell(1, 32), map.cell(128, 0)], [Some(0x2000), Some(0x1001), None]);
    }

    #[test]
    fn a_write_across_a_remapped_page_is_split() {
        let mut ram = Ram::default();
        ram[SHEET_PAGE] = 0x80;
        ram.write(0x1fff, &[1, 2]);
        assert_eq!([ram[0x9fff], ram[0x2000], ram[0x1fff]], [1, 2, 0]);
        assert_eq!(ram.read(0x1fff, 2), [1, 2]);
    }

    #[test]
    fn a_page_that_overlaps_the_map_falls_back() {
        let mut ram = Ram::default();
        ram[MAP_PAGE] = 0xa0;
        ram[SHEET_PAGE] = 0x80;
        ram[SCREEN_PAGE] = 0xc0;
        assert_eq!((ram.sheet_start(), ram.screen_start()), (0x8000, SCREEN));
    }

    #[test]
    fn ranges_stop_at_the_end_of_memory_but_words_wrap() {
        let mut ram = Ram::default();
        ram.fill(0xffff, 7, 4);
        assert_eq!(ram.peek_bytes(0xffff), [7, 0]);
        ram.poke_bytes(0xffff, [1, 2]);
        assert_eq!([ram[0xffff], ram[0]], [1, 2]);
    }
}

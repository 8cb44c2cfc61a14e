//! Sprites 128 to 255 and map rows 32 to 63 are the same bytes. A cart does not say which of the two it means.

use std::ops::Range;

use kart8_console::hardware::address::{MAP, SHARED_MAP};

use super::document::Data;
use super::kind::TabKind;

/// A row of 16 sprites, or four rows of the map. Carts often use some bands one way and the rest the other.
const BAND_SIZE: usize = 512;
const BANDS: usize = (MAP - SHARED_MAP) / BAND_SIZE;

/// Which editor each band is known to belong to.
#[derive(Default)]
pub struct SharedMemory([Option<TabKind>; BANDS]);

impl SharedMemory {
    /// The bands in which a change made in `tab` may destroy what the other editor shows, from first to last.
    pub fn endangered(&self, tab: TabKind, old: &Data, new: &Data) -> Option<Range<usize>> {
        let mut bands = changed_bands(old, new).filter(|&band| self.0[band] != Some(tab) && !is_empty(old, band));
        let first = bands.next()?;
        Some(first..bands.last().unwrap_or(first) + 1)
    }

    pub fn note_change(&mut self, tab: TabKind, old: &Data, new: &Data) {
        for band in changed_bands(old, new) {
            self.0[band] = Some(tab);
        }
    }

    /// Names `bands` as the sprites and as the map rows that they are.
    pub fn describe(bands: &Range<usize>) -> (String, String) {
        let sprites = format!("sprites {} to {}", 128 + 16 * bands.start, 127 + 16 * bands.end);
        let rows = format!("map rows {} to {}", 32 + 4 * bands.start, 31 + 4 * bands.end);
        (sprites, rows)
    }
}

fn bytes(data: &Data, band: usize) -> &[u8] {
    &data[SHARED_MAP + band * BAND_SIZE..][..BAND_SIZE]
}

fn is_empty(data: &Data, band: usize) -> bool {
    bytes(data, band).iter().all(|&byte| byte == 0)
}

fn changed_bands(old: &Data, new: &Data) -> impl Iterator<Item = usize> {
    (0..BANDS).filter(|&band| bytes(old, band) != bytes(new, band))
}

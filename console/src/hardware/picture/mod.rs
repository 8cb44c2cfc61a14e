//! One frame as the player sees it.

mod overlay;
mod screen_mode;

use std::array::from_fn;
use std::fmt;

pub use overlay::Overlay;

use super::address::*;
use super::palette::RGB;
use super::ram::Ram;
use crate::archive::{Archive, Stored};
use screen_mode::ScreenMode;

const SIZE: usize = Picture::SIZE;
const ROW_BYTES: usize = SIZE / 2;

/// Two pixels a byte, the left one in the low nibble, as in RAM.
type Packed = [[u8; ROW_BYTES]; SIZE];

/// A frame after the screen mode, the display palette and any per-line palette.
///
/// Its pixels are indices into [`RGB`]: 0 to 15 are the usual colours and 16 to 31 are colours 128 to 143.
/// Pictures are equal when they look the same.
#[derive(Clone)]
pub struct Picture(Pixels);

#[derive(Clone)]
enum Pixels {
    /// Nearly every frame: 16 colours, in half the space.
    Paletted {
        screen: Box<Packed>,
        palette: [u8; 16],
    },
    Direct(Box<[u8; SIZE * SIZE]>),
}

impl Picture {
    /// The width and the height.
    pub const SIZE: usize = 128;

    /// Becomes what the console shows now, reusing this picture's memory.
    pub fn capture(&mut self, ram: &Ram) {
        let shown = from_fn(|colour| colour_index(ram[DISPLAY_PALETTE + colour]));
        let mode = ScreenMode::of(ram);
        if let Some(line_palette) = LinePalette::of(ram) {
            return self.capture_by_line(ram, mode, line_palette, shown);
        }
        match &mut self.0 {
            Pixels::Paletted { screen, palette } => {
                *palette = shown;
                mode.apply(displayed_page(ram), screen);
            }
            Pixels::Direct(_) => {
                *self = Self::default();
                self.capture(ram);
            }
        }
    }

    fn capture_by_line(&mut self, ram: &Ram, mode: ScreenMode, line_palette: LinePalette, shown: [u8; 16]) {
        let mut pixels = [0; SIZE * SIZE];
        let secondary = from_fn(|colour| colour_index(ram[SECONDARY_PALETTE + colour]));
        let (mut tabled, mut table) = (shown, pair_table(&shown));
        let lines = pixels.as_chunks_mut::<SIZE>().0.iter_mut();
        for (y, (line, row)) in lines.zip(displayed_page(ram)).enumerate() {
            let flagged = ram[LINE_PALETTE_ROWS + y / 8] >> (y % 8) & 1 != 0;
            let mut palette = shown;
            match line_palette {
                LinePalette::Swap if flagged => palette = secondary,
                LinePalette::Gradient(colour) => palette[colour] = secondary[(y / 8 + usize::from(flagged)) % 16],
                _ => {}
            }
            if palette != tabled {
                tabled = palette;
                table = pair_table(&palette);
            }
            expand::<2, 2>(row, &table, line);
            if line_palette == LinePalette::Stencil {
                for x in (0..SIZE / 2).filter(|x| nibble(row, x + SIZE / 2) != 0) {
                    line[x] = secondary[nibble(row, x)];
                }
            }
        }
        if mode != ScreenMode::PLAIN {
            pixels = from_fn(|index| {
                let (x, y) = mode.source(index % SIZE, index / SIZE);
                pixels[y * SIZE + x]
            });
        }
        match &mut self.0 {
            Pixels::Direct(own) => **own = pixels,
            other => *other = Pixels::Direct(Box::new(pixels)),
        }
    }

    /// The colour index at a position.
    ///
    /// # Panics
    /// If the position is outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        match &self.0 {
            Pixels::Paletted { screen, palette } => palette[nibble(&screen[y], x)],
            Pixels::Direct(pixels) => pixels.as_chunks::<SIZE>().0[y][x],
        }
    }

    /// Every pixel's colour index, in reading order.
    pub fn to_indices(&self) -> [u8; SIZE * SIZE] {
        match &self.0 {
            Pixels::Paletted { screen, palette } => {
                let mut indices = [0; SIZE * SIZE];
                expand::<2, 2>(screen.as_flattened(), &pair_table(palette), &mut indices);
                indices
            }
            Pixels::Direct(pixels) => **pixels,
        }
    }

    /// The inverse of [`to_indices`](Self::to_indices). Indices are taken modulo 32.
    pub fn from_indices(indices: &[u8; SIZE * SIZE]) -> Self {
        Self(Pixels::Direct(Box::new(indices.map(|index| index % 32))))
    }

    /// Writes every pixel's red, green and blue bytes, in reading order.
    pub fn write_rgb(&self, out: &mut [u8; SIZE * SIZE * 3]) {
        let word = |index: u8| {
            let [red, green, blue] = RGB[usize::from(index % 32)];
            u32::from_le_bytes([red, green, blue, 0])
        };
        match &self.0 {
            Pixels::Paletted { screen, palette } => {
                let colours = palette.map(|index| u64::from(word(index)));
                let mut pairs = [[0; 8]; 256];
                for (pairs, right) in pairs.as_chunks_mut::<16>().0.iter_mut().zip(colours) {
                    *pairs = from_fn(|left| (colours[left] | right << 24).to_le_bytes());
                }
                expand::<6, 8>(screen.as_flattened(), &pairs, out);
            }
            Pixels::Direct(pixels) => {
                let mut colours = [[0; 4]; 256];
                for (index, colour) in (0..32).zip(&mut colours) {
                    *colour = word(index).to_le_bytes();
                }
                expand::<3, 4>(&**pixels, &colours, out);
            }
        }
    }
}

/// Replaces each byte by the first `USED` bytes of its table entry. Storing a whole entry takes one instruction,
/// and the next entry overwrites the excess.
#[inline(never)]
fn expand<const USED: usize, const ENTRY: usize>(bytes: &[u8], table: &[[u8; ENTRY]; 256], out: &mut [u8]) {
    const BATCH: usize = 32;
    for (bytes, out) in bytes.as_chunks::<BATCH>().0.iter().zip(out.chunks_exact_mut(BATCH * USED)) {
        for (index, &byte) in bytes[..BATCH - 1].iter().enumerate() {
            out[index * USED..][..ENTRY].copy_from_slice(&table[usize::from(byte)]);
        }
        out[(BATCH - 1) * USED..].copy_from_slice(&table[usize::from(bytes[BATCH - 1])][..USED]);
    }
}

/// The colour indices of both pixels of each byte.
fn pair_table(palette: &[u8; 16]) -> [[u8; 2]; 256] {
    let (mut table, lefts) = ([[0; 2]; 256], palette.map(u16::from));
    for (pairs, &right) in table.as_chunks_mut::<16>().0.iter_mut().zip(palette) {
        *pairs = lefts.map(|left| (left | u16::from(right) << 8).to_le_bytes());
    }
    table
}

fn nibble(row: &[u8; ROW_BYTES], x: usize) -> usize {
    usize::from(row[x / 2] >> (x % 2 * 4) & 15)
}

/// Of a display palette entry, only the low nibble and the top bit matter.
fn colour_index(entry: u8) -> u8 {
    entry & 15 | (entry & 0x80) >> 3
}

/// A guess: moving the screen page redirects drawing, while the original block stays on show. The manual's
/// account of video memory suggests it; other emulators show the moved page.
fn displayed_page(ram: &Ram) -> &Packed {
    ram[SCREEN..].as_chunks().0.first_chunk().expect("the screen lies inside RAM")
}

impl Default for Picture {
    /// All black.
    fn default() -> Self {
        Self(Pixels::Paletted { screen: Box::new([[0; ROW_BYTES]; SIZE]), palette: from_fn(|colour| colour as u8) })
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Pixels::Paletted { screen, palette }, Pixels::Paletted { screen: theirs, palette: their_palette })
                if palette == their_palette =>
            {
                // Two values may show the same colour, so rows that differ need a closer look.
                let alike = |(ours, theirs): (&[u8; ROW_BYTES], &[u8; ROW_BYTES])| {
                    ours == theirs || (0..SIZE).all(|x| palette[nibble(ours, x)] == palette[nibble(theirs, x)])
                };
                screen == theirs || screen.iter().zip(theirs.iter()).all(alike)
            }
            _ => self.to_indices() == other.to_indices(),
        }
    }
}

impl Eq for Picture {}

impl fmt::Debug for Picture {
    /// A line of base-32 digits for each row.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_indices().chunks(SIZE).try_for_each(|row| {
            let digits: String = row.iter().filter_map(|&index| char::from_digit(index.into(), 32)).collect();
            write!(formatter, "\n{digits}")
        })
    }
}

/// How the secondary palette takes part in the display. Known from other emulators only.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LinePalette {
    /// Flagged rows use it in place of the display palette.
    Swap,
    /// The hidden right half of a stretched screen marks the pixels that use it.
    Stencil,
    /// One colour runs through it from the top of the screen to the bottom.
    Gradient(usize),
}

impl LinePalette {
    fn of(ram: &Ram) -> Option<Self> {
        match ram[LINE_PALETTE_MODE] {
            0x10 => Some(Self::Swap),
            0x20 if ram[SCREEN_MODE] == 1 => Some(Self::Stencil),
            mode @ 0x30..=0x3f => Some(Self::Gradient(usize::from(mode & 15))),
            _ => None,
        }
    }
}

impl Stored for Picture {
    fn transfer(&mut self, archive: &mut Archive) {
        let mut indices = self.to_indices();
        archive.block(&mut indices);
        *self = Self::from_indices(&indices);
    }
}

#[cfg(test)]
mod tests;

//! What a shape is painted with: the pen, the palettes, the fill pattern and the bitplanes, 16 pixels at a time.

use crate::hardware::address::*;
use crate::hardware::ram::Ram;

/// Multiplying a colour by this repeats it in all 16 pixels of a word.
pub const EVERY_PIXEL: u64 = 0x1111_1111_1111_1111;

/// For each row of a fill pattern, whose highest bit is the left pixel, a mask of the pixels whose bit is set.
static PATTERN_MASKS: [u64; 16] = {
    let mut masks = [0; 16];
    let mut bits = 0;
    while bits < 16 {
        let pixels = bits >> 3 | (bits & 4) << 2 | (bits & 2) << 7 | (bits & 1) << 12;
        masks[bits as usize] = pixels * 15 * 0x0001_0001_0001_0001;
        bits += 1;
    }
    masks
};

pub trait Brush: Copy {
    /// The paint for any word of row `y` that starts at a multiple of four pixels.
    fn paint(&self, y: usize) -> Paint;

    /// The colours and the mask for one byte of row `y`.
    #[inline(always)]
    fn pair(&self, byte: usize, y: usize) -> (u8, u8) {
        let (paint, shift) = (self.paint(y), byte % 2 * 8);
        ((paint.colours >> shift) as u8, (paint.mask >> shift) as u8)
    }
}

/// The colours of 16 pixels, the leftmost in the lowest nibble, and which of their bits are to be written.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colours: u64,
    pub mask: u64,
}

impl Paint {
    /// A colour as text is drawn in it: through the draw palette and the bitplanes, but never patterned.
    #[inline(always)]
    pub fn ink(ram: &Ram, colour: u8) -> Self {
        let planes = ram[BITPLANES];
        Self { colours: repeated(mapped(ram, colour) & planes >> 4), mask: repeated(planes) }
    }

    /// Paints those pixels of the word that `coverage` selects.
    #[inline(always)]
    pub fn apply(self, word: &mut [u8; 8], coverage: u64) {
        let old = u64::from_le_bytes(*word);
        *word = (old ^ (old ^ self.colours) & self.mask & coverage).to_le_bytes();
    }
}

impl Brush for Paint {
    #[inline(always)]
    fn paint(&self, _: usize) -> Paint {
        *self
    }
}

/// One colour on all bitplanes: the usual case, worth code of its own.
#[derive(Clone, Copy)]
pub struct Solid(u64);

impl Solid {
    /// The pen, unless a pattern, the secondary palette or the bitplanes have a say.
    #[inline(always)]
    pub fn pen(ram: &Ram) -> Option<Self> {
        let plain = ram.word(FILL_PATTERN) == 0 && ram[FILL_MODE] & fill::SECONDARY_ON_SHAPES == 0 && all_planes(ram);
        plain.then(|| Self(repeated(mapped(ram, ram[PEN]))))
    }
}

impl Brush for Solid {
    #[inline(always)]
    fn paint(&self, _: usize) -> Paint {
        Paint { colours: self.0, mask: !0 }
    }

    #[inline(always)]
    fn pair(&self, _: usize, _: usize) -> (u8, u8) {
        (self.0 as u8, !0)
    }
}

/// The pen in any draw state.
#[derive(Clone, Copy)]
pub struct Patterned {
    pattern: Pattern,
    colours: [u64; 2],
}

impl Patterned {
    #[inline(always)]
    pub fn pen(ram: &Ram) -> Self {
        let (first, second) = (mapped(ram, ram[PEN]), mapped(ram, ram[PEN] >> 4));
        let colours =
            if ram[FILL_MODE] & fill::SECONDARY_ON_SHAPES == 0 { [first, second] } else { secondary(ram, first) };
        Self { pattern: Pattern::for_shapes(ram), colours: colours.map(repeated) }
    }
}

impl Brush for Patterned {
    #[inline(always)]
    fn paint(&self, y: usize) -> Paint {
        self.pattern.choose(0, y, self.colours)
    }
}

/// The fill pattern and the bitplanes: the last two things that happen to a pixel.
#[derive(Clone, Copy)]
pub struct Pattern {
    bits: u16,
    /// All ones if set pattern bits are holes.
    holes: u64,
    read_planes: u64,
    write_planes: u64,
}

impl Pattern {
    #[inline(always)]
    fn for_shapes(ram: &Ram) -> Self {
        Self {
            bits: ram.word(FILL_PATTERN) as u16,
            holes: if ram[FILL_MODE] & fill::TRANSPARENT == 0 { 0 } else { !0 },
            read_planes: repeated(ram[BITPLANES] >> 4),
            write_planes: repeated(ram[BITPLANES]),
        }
    }

    pub fn for_sprites(ram: &Ram) -> Self {
        let pattern = Self::for_shapes(ram);
        if patterns_sprites(ram) { pattern } else { Self { bits: 0, ..pattern } }
    }

    /// The paint for a word at (x, y), given its colours for clear and for set pattern bits.
    #[inline(always)]
    pub fn choose(&self, x: i32, y: usize, [clear, set]: [u64; 2]) -> Paint {
        let row = PATTERN_MASKS[usize::from(self.bits >> (!y % 4 * 4) & 15)].rotate_right(x as u32 % 4 * 4);
        Paint {
            colours: (clear ^ (clear ^ set) & row) & self.read_planes,
            mask: self.write_planes & !(row & self.holes),
        }
    }
}

/// The low nibble, in every pixel of a word.
#[inline(always)]
pub fn repeated(colour: u8) -> u64 {
    u64::from(colour & 15) * EVERY_PIXEL
}

/// The low nibble, through the draw palette.
#[inline(always)]
fn mapped(ram: &Ram, colour: u8) -> u8 {
    ram[DRAW_PALETTE + usize::from(colour & 15)] & 15
}

/// The secondary palette's colours for clear and for set pattern bits.
#[inline(always)]
pub fn secondary(ram: &Ram, colour: u8) -> [u8; 2] {
    let pair = ram[SECONDARY_PALETTE + usize::from(colour & 15)];
    [pair & 15, pair >> 4]
}

#[inline(always)]
pub fn all_planes(ram: &Ram) -> bool {
    ram[BITPLANES] == 0xff
}

#[inline(always)]
pub fn patterns_sprites(ram: &Ram) -> bool {
    ram[FILL_MODE] & fill::ON_SPRITES != 0
}

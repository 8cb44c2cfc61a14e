//! Turning sprite sheet pixels (texels) into screen pixels.

use std::array::from_fn;

use super::brush::{EVERY_PIXEL, Paint, Pattern, all_planes, patterns_sprites, repeated, secondary};
use crate::hardware::address::DRAW_PALETTE;
use crate::hardware::ram::Ram;

/// Works in two steps. The first suits bytes as they are fetched, and the second whole words once they are in place.
pub trait Shader {
    /// Applies the draw palette to two texels. Transparent ones become a colour that no other has.
    fn recolour(&self, pair: u8) -> u8;

    /// The paint for 16 recoloured texels that land at (x, y), of which only those in `coverage` are wanted.
    fn shade(&self, texels: u64, coverage: u64, x: i32, y: usize) -> Paint;
}

/// Evaluates `$draw` with `$shader` as the cheapest shader that honours the draw state.
macro_rules! with_shader {
    ($ram:ident, |$shader:ident| $draw:expr) => {{
        use $crate::hardware::graphics::shader::{Keyed, Recoloured, WithEffects, has_effects};
        if has_effects($ram) {
            let $shader = &WithEffects::new($ram);
            $draw
        } else if let Some($shader) = &Keyed::new($ram) {
            $draw
        } else {
            let $shader = &Recoloured::new($ram);
            $draw
        }
    }};
}
pub(super) use with_shader;

/// Whether the fill pattern or the bitplanes affect sprites.
#[inline(always)]
pub fn has_effects(ram: &Ram) -> bool {
    patterns_sprites(ram) || !all_planes(ram)
}

/// Whether sprites skip a draw palette entry. `palt` uses one bit, but other emulators take any of the high four.
#[inline(always)]
pub fn is_transparent(entry: u8) -> bool {
    entry > 15
}

#[inline(always)]
pub fn draw_palette(ram: &Ram) -> [u8; 16] {
    from_fn(|colour| ram[DRAW_PALETTE + colour])
}

/// No colour is changed, and at most one is transparent.
pub struct Keyed {
    /// The transparent colour, in every pixel.
    key: u64,
    /// All ones if there is no such colour.
    opaque: u64,
}

impl Keyed {
    pub const DEFAULT: Self = Self { key: 0, opaque: 0 };

    #[inline(always)]
    pub fn is_default(ram: &Ram) -> bool {
        Self::changes(ram) == 0x10
    }

    /// The bits in which the draw palette differs from one that draws each colour as it is.
    #[inline(always)]
    fn changes(ram: &Ram) -> u128 {
        u128::from_le_bytes(draw_palette(ram)) ^ u128::from_le_bytes(from_fn(|colour| colour as u8))
    }

    #[inline(always)]
    pub fn new(ram: &Ram) -> Option<Self> {
        if Self::is_default(ram) {
            return Some(Self::DEFAULT);
        }
        let changes = Self::changes(ram);
        let bit = changes.trailing_zeros();
        match changes {
            0 => Some(Self { key: 0, opaque: !0 }),
            _ if changes.is_power_of_two() && bit % 8 >= 4 => {
                Some(Self { key: u64::from(bit / 8) * EVERY_PIXEL, opaque: 0 })
            }
            _ => None,
        }
    }
}

impl Shader for Keyed {
    #[inline(always)]
    fn recolour(&self, pair: u8) -> u8 {
        pair
    }

    #[inline(always)]
    fn shade(&self, texels: u64, coverage: u64, _: i32, _: usize) -> Paint {
        let differs = texels ^ self.key | self.opaque;
        let differs = differs | differs >> 2;
        let differs = (differs | differs >> 1) & (EVERY_PIXEL & coverage);
        Paint { colours: texels, mask: (differs << 4).wrapping_sub(differs) }
    }
}

/// Any draw palette. If an entry is transparent, the other 15 leave at least one colour free to stand for it.
pub struct Recoloured {
    table: PairTable,
    keyed: Keyed,
}

impl Recoloured {
    #[inline(always)]
    pub fn new(ram: &Ram) -> Self {
        let mut colours = draw_palette(ram);
        let free = free_colour(&colours);
        replace_transparent(&mut colours, free.unwrap_or(0));
        let keyed = Keyed { key: repeated(free.unwrap_or(0)), opaque: if free.is_some() { 0 } else { !0 } };
        Self { table: PairTable::new(&colours), keyed }
    }
}

/// A colour that no opaque entry has. Colour 0 is tried first and the bright ones next, as fades leave those free.
#[inline(never)]
fn free_colour(entries: &[u8; 16]) -> Option<u8> {
    let is_free = |colour: &u8| entries.iter().fold(true, |free, entry| free & (entry != colour));
    (0..16).map(|index: u8| index.wrapping_neg() % 16).find(is_free)
}

#[inline(never)]
fn replace_transparent(entries: &mut [u8; 16], colour: u8) {
    for entry in entries.iter_mut() {
        *entry = if is_transparent(*entry) { colour } else { *entry };
    }
}

impl Shader for Recoloured {
    #[inline(always)]
    fn recolour(&self, pair: u8) -> u8 {
        self.table.get(pair)
    }

    #[inline(always)]
    fn shade(&self, texels: u64, coverage: u64, x: i32, y: usize) -> Paint {
        self.keyed.shade(texels, coverage, x, y)
    }
}

/// Any draw state at all.
pub struct WithEffects {
    palette: Recoloured,
    /// The colours for clear and for set pattern bits, if the pattern applies.
    secondary: Option<[PairTable; 2]>,
    pattern: Pattern,
}

impl WithEffects {
    #[inline(never)]
    pub fn new(ram: &Ram) -> Self {
        let table = |bit: usize| PairTable::new(&from_fn(|colour| secondary(ram, colour as u8)[bit]));
        let secondary = patterns_sprites(ram).then(|| [table(0), table(1)]);
        Self { palette: Recoloured::new(ram), secondary, pattern: Pattern::for_sprites(ram) }
    }
}

impl Shader for WithEffects {
    #[inline(always)]
    fn recolour(&self, pair: u8) -> u8 {
        self.palette.recolour(pair)
    }

    #[inline(never)]
    fn shade(&self, texels: u64, coverage: u64, x: i32, y: usize) -> Paint {
        let opaque = self.palette.shade(texels, coverage, x, y).mask;
        let through = |table: &PairTable| u64::from_le_bytes(texels.to_le_bytes().map(|pair| table.get(pair)));
        let colours = match &self.secondary {
            Some([clear, set]) if opaque != 0 => [through(clear), through(set)],
            _ => [texels; 2],
        };
        let paint = self.pattern.choose(x, y, colours);
        Paint { mask: paint.mask & opaque, ..paint }
    }
}

/// A mapping of 16 colours, widened to both pixels of a byte.
struct PairTable([[u8; 16]; 16]);

static AS_RIGHT_PIXELS: [[u8; 16]; 16] = {
    let (mut rows, mut colour) = ([[0; 16]; 16], 0);
    while colour < 16 {
        rows[colour as usize] = [colour << 4; 16];
        colour += 1;
    }
    rows
};

impl PairTable {
    #[inline(never)]
    fn new(colours: &[u8; 16]) -> Self {
        let mut table = [[0; 16]; 16];
        for (row, &right) in table.iter_mut().zip(colours) {
            // Without a byte shuffle, one load beats repeating a byte 16 times.
            let right = &AS_RIGHT_PIXELS[usize::from(right & 15)];
            for left in 0..16 {
                row[left] = colours[left] | right[left];
            }
        }
        Self(table)
    }

    #[inline(always)]
    fn get(&self, pair: u8) -> u8 {
        self.0.as_flattened()[usize::from(pair)]
    }
}

/// The colours of a draw palette entry in a sprite, for clear and for set pattern bits.
#[inline(always)]
pub fn sprite_colours(ram: &Ram, entry: u8) -> [u8; 2] {
    if patterns_sprites(ram) { secondary(ram, entry) } else { [entry & 15; 2] }
}

//! Turning sprite sheet pixels (texels) into screen pixels, eight at a time.

use std::array::from_fn;

use super::brush::{EVERY_PIXEL, Paint, Pattern, all_planes, patterns_sprites, secondary};
use crate::hardware::address::DRAW_PALETTE;
use crate::hardware::ram::Ram;

pub trait Shader {
    /// The colours of eight texels that land at (x, y), and a mask of the bits to write.
    fn shade(&self, texels: u32, x: i32, y: usize) -> (u32, u32);

    /// The same for 16 texels, of which only those in `coverage` are wanted.
    #[inline(always)]
    fn shade_word(&self, texels: u64, coverage: u64, x: i32, y: usize) -> Paint {
        let half = |shift: u32| match (coverage >> shift) as u32 {
            0 => (0, 0),
            _ => self.shade((texels >> shift) as u32, x, y),
        };
        let (low, high) = (half(0), half(32));
        let joined = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        Paint { colours: joined(low.0, high.0), mask: joined(low.1, high.1) & coverage }
    }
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
    fn shade(&self, texels: u32, x: i32, y: usize) -> (u32, u32) {
        (texels, self.shade_word(texels.into(), !0, x, y).mask as u32)
    }

    #[inline(always)]
    fn shade_word(&self, texels: u64, coverage: u64, _: i32, _: usize) -> Paint {
        let differs = texels ^ self.key | self.opaque;
        let differs = differs | differs >> 2;
        let differs = (differs | differs >> 1) & (EVERY_PIXEL & coverage);
        Paint { colours: texels, mask: (differs << 4).wrapping_sub(differs) }
    }
}

/// Any draw palette, as a table from two texels to their colours (low byte) and their mask (high byte).
pub struct Recoloured([[u16; 16]; 16]);

impl Recoloured {
    #[inline(never)]
    pub fn new(ram: &Ram) -> Self {
        Self::from_entries(draw_palette(ram))
    }

    #[inline(always)]
    fn from_entries(entries: [u8; 16]) -> Self {
        let mut single = [0; 16];
        for (single, entry) in single.iter_mut().zip(entries) {
            *single = if is_transparent(entry) { 0 } else { 0x0f00 | u16::from(entry) };
        }
        Self(from_fn(|right| from_fn(|left| single[left] | single[right] << 4)))
    }
}

impl Shader for Recoloured {
    #[inline(always)]
    fn shade(&self, texels: u32, _: i32, _: usize) -> (u32, u32) {
        const LOW_BYTES: u32 = 0x00ff_00ff;
        let pair = |byte: u32| u32::from(self.0.as_flattened()[(texels >> (8 * byte) & 0xff) as usize]);
        let (even, odd) = (pair(0) | pair(2) << 16, pair(1) | pair(3) << 16);
        (even & LOW_BYTES | (odd & LOW_BYTES) << 8, even >> 8 & LOW_BYTES | odd & !LOW_BYTES)
    }
}

/// Any draw state at all.
pub struct WithEffects {
    /// For clear and for set pattern bits.
    palettes: [Recoloured; 2],
    pattern: Pattern,
}

impl WithEffects {
    #[inline(never)]
    pub fn new(ram: &Ram) -> Self {
        let palette = |bit: usize| {
            Recoloured::from_entries(draw_palette(ram).map(|entry| entry & 0xf0 | sprite_colours(ram, entry)[bit]))
        };
        Self { palettes: [palette(0), palette(1)], pattern: Pattern::for_sprites(ram) }
    }
}

impl Shader for WithEffects {
    fn shade(&self, texels: u32, x: i32, y: usize) -> (u32, u32) {
        let [(clear, opaque), (set, _)] = [0, 1].map(|bit| self.palettes[bit].shade(texels, x, y));
        let paint = self.pattern.choose(x, y, [clear.into(), set.into()]);
        (paint.colours as u32, paint.mask as u32 & opaque)
    }
}

/// The colours of a draw palette entry in a sprite, for clear and for set pattern bits.
#[inline(always)]
pub fn sprite_colours(ram: &Ram, entry: u8) -> [u8; 2] {
    if patterns_sprites(ram) { secondary(ram, entry) } else { [entry & 15; 2] }
}

//! The attributes of one call of `print`: its modes, and the measures of its font.

use super::font::{self, LINE_HEIGHT};
use crate::archive::{Archive, Stored};
use crate::hardware::address::*;
use crate::hardware::graphics::{Point, Size};
use crate::hardware::ram::Ram;

/// The bytes at the start of a custom font.
pub mod header {
    use crate::hardware::address::CUSTOM_FONT;

    pub const NARROW_WIDTH: usize = CUSTOM_FONT;
    pub const WIDE_WIDTH: usize = CUSTOM_FONT + 1;
    pub const HEIGHT: usize = CUSTOM_FONT + 2;
    pub const OFFSET_X: usize = CUSTOM_FONT + 3;
    pub const OFFSET_Y: usize = CUSTOM_FONT + 4;
    pub const FLAGS: usize = CUSTOM_FONT + 5;
    pub const TAB_WIDTH: usize = CUSTOM_FONT + 6;

    pub const ADJUSTS_SIZES: u8 = 0x01;
    pub const TABS_FROM_HOME: u8 = 0x02;
}

/// Modes that only a control code can turn on. They continue the bits of [`attribute`].
pub const DOTTED: u16 = 0x100;
pub const UNDERLINE: u16 = 0x200;

const DEFAULT_TAB_WIDTH: u8 = 16;

#[derive(Clone, Debug, Default)]
pub struct Style {
    modes: u16,
    pub metrics: Metrics,
    pub background: u8,
    pub outline: Option<Outline>,
    pub wraps: bool,
    pub wrap_limit: i32,
    /// As set by a control code, which outranks the font and the registers.
    pub tab_width: Option<u8>,
    /// Frames to wait after each glyph.
    pub delay: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metrics {
    pub narrow_width: u8,
    pub wide_width: u8,
    pub height: u8,
    offset: [u8; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    /// `None` for the pen.
    pub colour: Option<u8>,
    /// The eight neighbours in reading order, from bit 0.
    pub directions: u8,
    pub hollow: bool,
}

impl Style {
    #[inline]
    pub fn new(ram: &Ram) -> Self {
        let attributes = ram[PRINT_ATTRIBUTES];
        let modes = if attributes & attribute::OBSERVED == 0 { attribute::PADDING } else { attributes };
        Self {
            modes: modes.into(),
            metrics: Metrics::new(ram, modes & attribute::CUSTOM_FONT != 0),
            background: 0,
            outline: None,
            wraps: ram.has_feature(feature::WRAP_TEXT),
            wrap_limit: 128,
            tab_width: None,
            delay: 0,
        }
    }

    #[inline]
    pub fn has(&self, modes: impl Into<u16>) -> bool {
        self.modes & modes.into() != 0
    }

    pub fn set(&mut self, modes: impl Into<u16>, on: bool) {
        self.modes = if on { self.modes | modes.into() } else { self.modes & !modes.into() };
    }

    pub fn choose_font(&mut self, ram: &Ram, custom: bool) {
        self.set(attribute::CUSTOM_FONT, custom);
        self.metrics = Metrics::new(ram, custom);
    }

    /// Whether a glyph is just its ink, at its own size.
    #[inline]
    pub fn is_bare(&self) -> bool {
        use attribute::*;
        !self.has(u16::from(WIDE | TALL | BACKGROUND | INVERT) | UNDERLINE) && self.outline.is_none()
    }

    /// Whether glyphs are bare, built in, and follow each other with nothing in between.
    #[inline]
    pub fn is_plain(&self) -> bool {
        let built_in = !self.has(attribute::CUSTOM_FONT) && self.metrics == Metrics::BUILT_IN;
        self.is_bare() && built_in && !self.wraps && self.delay == 0
    }

    #[inline]
    pub fn scaled(&self, (width, height): Size) -> Size {
        (width << u8::from(self.has(attribute::WIDE)), height << u8::from(self.has(attribute::TALL)))
    }

    /// The cell of an ordinary narrow character.
    pub fn character_size(&self) -> Size {
        self.scaled((self.metrics.narrow_width.into(), self.metrics.height.into()))
    }

    /// How far from the cursor glyphs are drawn.
    pub fn offset(&self) -> Point {
        (self.metrics.offset[0].into(), self.metrics.offset[1].into())
    }

    /// The first tab stop beyond `x`.
    pub fn tab_stop(&self, ram: &Ram, x: i32, home_x: i32) -> i32 {
        let from_font = |address: usize| if self.has(attribute::CUSTOM_FONT) { ram[address] } else { 0 };
        let widths = [self.tab_width.unwrap_or(0), from_font(header::TAB_WIDTH), (default_metrics(ram)[1] >> 4) * 4];
        let width = i32::from(widths.into_iter().find(|&width| width != 0).unwrap_or(DEFAULT_TAB_WIDTH));
        let origin = if from_font(header::FLAGS) & header::TABS_FROM_HOME != 0 { home_x } else { 0 };
        origin + ((x - origin).div_euclid(width) + 1) * width
    }
}

impl Metrics {
    const BUILT_IN: Self = Self {
        narrow_width: font::advance(font::FIRST_GLYPH) as u8,
        wide_width: font::advance(font::FIRST_WIDE_GLYPH) as u8,
        height: LINE_HEIGHT as u8,
        offset: [0, 0],
    };

    #[inline]
    fn new(ram: &Ram, custom: bool) -> Self {
        let font = if custom { Self::custom(ram) } else { Self::BUILT_IN };
        let [size, wide, offset] = default_metrics(ram);
        if size | wide | offset == 0 {
            return font;
        }
        let replaced = |own: u8, nibble: u8| if nibble == 0 { own } else { nibble };
        Self {
            narrow_width: replaced(font.narrow_width, size & 15),
            wide_width: replaced(font.wide_width, wide & 15),
            height: replaced(font.height, size >> 4),
            offset: [font.offset[0].wrapping_add(offset & 15), font.offset[1].wrapping_add(offset >> 4)],
        }
    }

    fn custom(ram: &Ram) -> Self {
        Self {
            narrow_width: ram[header::NARROW_WIDTH],
            wide_width: ram[header::WIDE_WIDTH],
            height: ram[header::HEIGHT],
            offset: [ram[header::OFFSET_X], ram[header::OFFSET_Y]],
        }
    }
}

/// A guess: while these registers hold out-of-range results, they say nothing about text.
#[inline]
fn default_metrics(ram: &Ram) -> [u8; 3] {
    if ram.has_feature(feature::CUSTOM_OUT_OF_RANGE) {
        [0; 3]
    } else {
        [0, 1, 2].map(|index| ram[PRINT_METRICS + index])
    }
}

impl Stored for Style {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { modes, metrics, background, outline, wraps, wrap_limit, tab_width, delay } = self;
        let Metrics { narrow_width, wide_width, height, offset } = metrics;
        archive.each(&mut [modes, narrow_width, wide_width, height, offset]);
        archive.each(&mut [background, outline, wraps, wrap_limit, tab_width, delay]);
    }
}

impl Stored for Outline {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { colour, directions, hollow } = self;
        archive.each(&mut [colour, directions, hollow]);
    }
}

//! The modes that stretch, mirror, flip or turn the screen on its way to the display.

use std::array::from_fn;

use super::{Packed, ROW_BYTES, SIZE, nibble};
use crate::hardware::address::SCREEN_MODE;
use crate::hardware::ram::Ram;

/// What the screen mode does to the screen's columns and rows, and whether it then exchanges them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScreenMode {
    x: Axis,
    y: Axis,
    turned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Plain,
    Stretched,
    Mirrored,
    Flipped,
}

impl Axis {
    fn source(self, shown: usize) -> usize {
        match self {
            Self::Plain => shown,
            Self::Stretched => shown / 2,
            Self::Mirrored => shown.min(SIZE - 1 - shown),
            Self::Flipped => SIZE - 1 - shown,
        }
    }
}

impl ScreenMode {
    pub const PLAIN: Self = Self { x: Axis::Plain, y: Axis::Plain, turned: false };

    pub fn of(ram: &Ram) -> Self {
        use Axis::*;
        let (x, y, turned) = match ram[SCREEN_MODE] & !0x40 {
            1 => (Stretched, Plain, false),
            2 => (Plain, Stretched, false),
            3 => (Stretched, Stretched, false),
            5 => (Mirrored, Plain, false),
            6 => (Plain, Mirrored, false),
            7 => (Mirrored, Mirrored, false),
            129 => (Flipped, Plain, false),
            130 => (Plain, Flipped, false),
            131 | 134 => (Flipped, Flipped, false),
            133 => (Plain, Flipped, true),
            135 => (Flipped, Plain, true),
            _ => return Self::PLAIN,
        };
        Self { x, y, turned }
    }

    /// The screen pixel that a displayed pixel shows.
    pub fn source(self, x: usize, y: usize) -> (usize, usize) {
        let (x, y) = if self.turned { (y, x) } else { (x, y) };
        (self.x.source(x), self.y.source(y))
    }

    pub fn apply(self, screen: &Packed, shown: &mut Packed) {
        if self == Self::PLAIN {
            return *shown = *screen;
        }
        for (y, line) in shown.iter_mut().enumerate() {
            let row = &screen[self.y.source(y)];
            let flipped = |byte: usize| row[ROW_BYTES - 1 - byte].rotate_left(4);
            let turned = |x: usize| {
                let (x, y) = self.source(x, y);
                nibble(&screen[y], x) as u8
            };
            match self.x {
                _ if self.turned => *line = from_fn(|byte| turned(2 * byte) | turned(2 * byte + 1) << 4),
                Axis::Plain => *line = *row,
                Axis::Stretched => {
                    for (pair, byte) in line.as_chunks_mut().0.iter_mut().zip(row) {
                        *pair = [byte & 15 | byte << 4, byte & 0xf0 | byte >> 4];
                    }
                }
                Axis::Mirrored => *line = from_fn(|byte| if byte < ROW_BYTES / 2 { row[byte] } else { flipped(byte) }),
                Axis::Flipped => *line = from_fn(flipped),
            }
        }
    }
}

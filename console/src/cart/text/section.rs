//! The sections of a `.p8` file, and how each writes a row of memory.

use std::ops::Range;

use crate::hardware::address::{MAP, MUSIC, PATTERN_SIZE, ROM_END, SFX, SFX_SIZE, SHEET, SPRITE_FLAGS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Code,
    Label,
    Data(Table),
}

/// A section whose lines are rows of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Sheet,
    Flags,
    Map,
    Sfx,
    Music,
}

/// The size of an sfx's notes, which its header follows in memory and precedes in the file.
const NOTES_SIZE: usize = 64;

impl Section {
    /// In the order in which they are written.
    pub const ALL: [Self; 7] = [
        Self::Code,
        Self::Data(Table::Sheet),
        Self::Label,
        Self::Data(Table::Flags),
        Self::Data(Table::Map),
        Self::Data(Table::Sfx),
        Self::Data(Table::Music),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Code => "lua",
            Self::Label => "label",
            Self::Data(Table::Sheet) => "gfx",
            Self::Data(Table::Flags) => "gff",
            Self::Data(Table::Map) => "map",
            Self::Data(Table::Sfx) => "sfx",
            Self::Data(Table::Music) => "music",
        }
    }
}

/// The name of the section that `line` opens. A rule of underscores in a comment opens none.
pub fn heading(line: &[u8]) -> Option<&str> {
    let name = str::from_utf8(line.trim_ascii_end().strip_prefix(b"__")?.strip_suffix(b"__")?).ok()?;
    let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_word || name.starts_with("meta:")).then_some(name)
}

impl Table {
    pub fn addresses(self) -> Range<usize> {
        match self {
            Self::Sheet => SHEET..MAP,
            Self::Map => MAP..SPRITE_FLAGS,
            Self::Flags => SPRITE_FLAGS..MUSIC,
            Self::Music => MUSIC..SFX,
            Self::Sfx => SFX..ROM_END,
        }
    }

    pub fn row_size(self) -> usize {
        match self {
            Self::Sheet => 64,
            Self::Flags | Self::Map => 128,
            Self::Sfx => SFX_SIZE,
            Self::Music => PATTERN_SIZE,
        }
    }

    /// What a short line leaves out keeps its value.
    pub fn parse_row(self, line: &[u8], row: &mut [u8]) {
        match self {
            Self::Sheet => {
                for (byte, pair) in row.iter_mut().zip(line.chunks(2)) {
                    *byte = number(pair, 2).rotate_left(4);
                }
            }
            Self::Flags | Self::Map => parse_bytes(line, row),
            Self::Sfx => parse_sfx(line, row),
            Self::Music => parse_pattern(line, row),
        }
    }

    pub fn format_row(self, row: &[u8]) -> String {
        match self {
            Self::Sheet => hex::encode(Vec::from_iter(row.iter().map(|byte| byte.rotate_left(4)))),
            Self::Flags | Self::Map => hex::encode(row),
            Self::Sfx => {
                let (notes, header) = row.split_at(NOTES_SIZE);
                let notes = notes.as_chunks().0.iter().map(|&note| format_note(u16::from_le_bytes(note)));
                std::iter::once(hex::encode(header)).chain(notes).collect()
            }
            Self::Music => {
                let flags: u8 = row.iter().zip(0..).map(|(byte, channel)| byte >> 7 << channel).sum();
                format!("{flags:02x} {}", hex::encode(Vec::from_iter(row.iter().map(|byte| byte & 0x7f))))
            }
        }
    }
}

/// Anything but a digit counts as 0.
pub fn digit(character: u8, radix: u32) -> u8 {
    char::from(character).to_digit(radix).unwrap_or(0) as u8
}

/// A number of `width` hex digits, of which the last may be missing.
fn number(digits: &[u8], width: usize) -> u8 {
    (0..width).fold(0, |value, place| value << 4 | digits.get(place).map_or(0, |&character| digit(character, 16)))
}

fn parse_bytes(line: &[u8], row: &mut [u8]) {
    for (byte, pair) in row.iter_mut().zip(line.chunks(2)) {
        *byte = number(pair, 2);
    }
}

fn parse_sfx(line: &[u8], row: &mut [u8]) {
    let (notes, header) = row.split_at_mut(NOTES_SIZE);
    parse_bytes(line, header);
    let note_digits = line.get(2 * header.len()..).unwrap_or_default().chunks(5);
    for (note, digits) in notes.as_chunks_mut().0.iter_mut().zip(note_digits) {
        let field = |start: usize, width| u16::from(number(digits.get(start..).unwrap_or_default(), width));
        let pitch = field(0, 2);
        let waveform = field(2, 1);
        let volume = field(3, 1);
        let effect = field(4, 1);
        let word = pitch & 63 | (waveform & 7) << 6 | (volume & 7) << 9 | (effect & 7) << 12 | waveform >> 3 << 15;
        *note = word.to_le_bytes();
    }
}

fn format_note(word: u16) -> String {
    let waveform = word >> 6 & 7 | word >> 15 << 3;
    format!("{:02x}{waveform:x}{:x}{:x}", word & 63, word >> 9 & 7, word >> 12 & 7)
}

/// The earliest carts have no flags before the channels.
fn parse_pattern(line: &[u8], row: &mut [u8]) {
    let (flags, channels) = match line {
        [_, _, b' ' | b'\t', channels @ ..] => (number(line, 2), channels),
        _ => (0, line),
    };
    parse_bytes(channels, row);
    for (channel, byte) in row.iter_mut().enumerate() {
        *byte |= (flags >> channel & 1) << 7;
    }
}

//! Cartridges: their file formats, code compression, includes and the P8SCII character set.

pub mod compression;
pub mod lines;
pub mod p8scii;
pub mod sheet;

pub(crate) mod image;
pub(crate) mod path;

mod cartridge;
mod edit;
mod error;
mod label;
mod picture;
mod rom;
mod source;
#[cfg(test)]
mod tests;
mod text;

pub use compression::{CODE_BLOCK_SIZE, MAX_STORED_CHARACTERS, compressed_size};
pub use edit::{edit, replace_code};
pub use error::FormatError;
pub use image::{Image, MAX_IMAGE_SIDE};
pub use label::Label;
pub(crate) use source::Inclusion;
pub use source::{MAX_CODE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, MAX_INCLUDES, Source};

use crate::hardware::address::{MUSIC, PATTERN_SIZE, ROM_END, SFX, SFX_SIZE};

/// A cartridge, whichever format it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cart {
    /// Sprites, map, flags, music and sounds, laid out as in RAM.
    pub data: Box<[u8; ROM_END]>,
    /// P8SCII, with `#include` lines not expanded.
    pub code: Vec<u8>,
    /// The line of the file on which the code starts, from 1.
    pub code_line: u32,
    /// The picture on the cartridge.
    pub label: Option<Label>,
    /// The version in its header, at most [`VERSION`].
    pub version: u8,
    /// What other programs have stored in a `.p8` file.
    pub meta: Vec<MetaSection>,
}

/// A `__meta:NAME__` section, or any other that the console has no use for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MetaSection {
    /// What stands between the double underscores, such as `meta:title`.
    pub name: String,
    /// The section's lines as the file has them, each ending in a line feed.
    pub text: Vec<u8>,
}

/// The kinds of file that hold a cart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.p8`
    Text,
    /// `.p8.png`
    Png,
    /// `.p8.rom`
    Rom,
    /// `.lua`: code alone.
    Lua,
}

/// The newest cart version that is understood, which is PICO-8 0.2.7's.
pub const VERSION: u8 = 43;
/// The largest cart, included file or picture that is read, in bytes.
pub const MAX_FILE_SIZE: usize = 4 << 20;

impl Cart {
    /// Reads a cart. A picture or a `.p8` header is recognised whatever `path` ends in.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        match Format::detect(path, bytes)? {
            Format::Text => text::read(bytes),
            Format::Png => picture::read(bytes),
            Format::Rom => rom::read(bytes),
            Format::Lua => Ok(Self { code: text::read_code(bytes)?, ..Self::default() }),
        }
    }

    /// The cart as a file. Expand includes first if the file is to stand alone.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, FormatError> {
        match format {
            Format::Text => text::write(self),
            Format::Png => picture::write(self),
            Format::Rom => rom::write(self),
            Format::Lua => Ok(text::write_code(&p8scii::encode(&self.code))),
        }
    }

    /// Up to two lines of P8SCII that name the cart and its author: the comments that open its code.
    pub fn title(&self) -> Vec<Vec<u8>> {
        if let Some(section) = self.meta.iter().find(|section| section.name == "meta:title") {
            return lines::split(&section.text).take(2).map(|line| p8scii::decode(line.text.trim_ascii())).collect();
        }
        let mut title = Vec::new();
        for line in self.code.split(|&byte| byte == b'\n').take(2) {
            match line.strip_prefix(b"--") {
                Some(comment) if !comment.starts_with(b"[[") => title.push(comment.trim_ascii().to_vec()),
                _ => break,
            }
        }
        title
    }
}

impl Default for Cart {
    fn default() -> Self {
        const SILENT_PATTERN: [u8; PATTERN_SIZE] = [0x41, 0x42, 0x43, 0x44];
        const SPEED: usize = 65;

        let mut data = Box::new([0; ROM_END]);
        for pattern in data[MUSIC..SFX].chunks_exact_mut(PATTERN_SIZE) {
            pattern.copy_from_slice(&SILENT_PATTERN);
        }
        for (index, sfx) in data[SFX..].chunks_exact_mut(SFX_SIZE).enumerate() {
            sfx[SPEED] = if index == 0 { 1 } else { 16 };
        }
        Self { data, code: Vec::new(), code_line: 1, label: None, version: VERSION, meta: Vec::new() }
    }
}

impl Format {
    /// The format that a file name announces, in upper or lower case. A plain `.png` is only a picture.
    pub fn of(path: &str) -> Option<Self> {
        match path.to_ascii_lowercase().rsplit_once('.')? {
            (_, "p8") => Some(Self::Text),
            (stem, "png") if stem.ends_with(".p8") => Some(Self::Png),
            (_, "rom") => Some(Self::Rom),
            (_, "lua") => Some(Self::Lua),
            _ => None,
        }
    }

    /// With its leading dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => ".p8",
            Self::Png => ".p8.png",
            Self::Rom => ".p8.rom",
            Self::Lua => ".lua",
        }
    }

    /// The format that a file really has. Browsers rename downloads, so the contents outrank the name.
    pub fn detect(path: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        check_size(bytes)?;
        match Self::of(path) {
            _ if bytes.is_empty() => Err(FormatError::Empty),
            _ if image::is_png(bytes) => Ok(Self::Png),
            _ if text::has_header(bytes) => Ok(Self::Text),
            Some(format) => Ok(format),
            None => Err(FormatError::UnknownFormat),
        }
    }
}

pub(crate) fn check_size(file: &[u8]) -> Result<(), FormatError> {
    if file.len() > MAX_FILE_SIZE { Err(FormatError::TooLarge) } else { Ok(()) }
}

fn check_version(version: u32) -> Result<u8, FormatError> {
    match u8::try_from(version) {
        Ok(known @ ..=VERSION) => Ok(known),
        _ => Err(FormatError::FutureVersion(version)),
    }
}

//! Why a file cannot be read as a cart, or a cart cannot be written.

use super::{CODE_BLOCK_SIZE, Format, MAX_FILE_SIZE, MAX_IMAGE_SIDE, MAX_STORED_CHARACTERS, VERSION};

/// The messages leave the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is truncated: it ends too early")]
    Truncated,
    #[error("the file is too large: the limit is {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error("not a cart: expected a .p8, .p8.png, .p8.rom or .lua file")]
    UnknownFormat,
    #[error("not a cart: a .p8 file begins with `pico-8 cartridge` (name a file of bare code .lua)")]
    NoHeader,
    #[error("not text: save it as UTF-8")]
    NotText,
    #[error("the cart has version {0}, and the newest known version is {VERSION}")]
    FutureVersion(u32),
    #[error("not a PNG picture")]
    NotPng,
    #[error("the PNG is corrupt: {0}")]
    CorruptPng(String),
    #[error("not a cart: the picture is {width}x{height}, and a .p8.png is 160x205")]
    WrongPngSize { width: u32, height: u32 },
    #[error("not a cart: no data is hidden in the picture (download the original file, not a copy of the image)")]
    NoHiddenData,
    #[error("the picture is too large: it is {width}x{height}, and the limit is {MAX_IMAGE_SIDE} pixels each way")]
    ImageTooLarge { width: u32, height: u32 },
    #[error("not a cart: the file has {0} bytes, and a .p8.rom has at most 32768")]
    WrongRomSize(usize),
    #[error("the compressed code is corrupt: {0}")]
    CorruptCode(&'static str),
    #[error("the code does not fit: compressed, it is {excess} bytes over the limit of {CODE_BLOCK_SIZE}")]
    CodeDoesNotFit { excess: usize },
    #[error("the code does not fit: it is {excess} characters over the limit of {MAX_STORED_CHARACTERS}")]
    CodeTooLong { excess: usize },
    #[error("line {line} of the code cannot be stored in a .p8 file, where it would start a section")]
    CodeLooksLikeSection { line: usize },
    #[error("a {} file cannot hold {what}: convert the cart to .p8 first", .format.extension())]
    CannotHold { format: Format, what: &'static str },
    #[error("a UTF-16 cart cannot be edited in place: save it as UTF-8")]
    EditingUtf16,
}

impl FormatError {
    /// Whether the cart is sound, and only too big for the format that it was to be written in.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::CodeDoesNotFit { .. } | Self::CodeTooLong { .. })
    }
}

//! The code block of a `.p8.png` or `.p8.rom`: plain, in the legacy compression, or in PXA.

pub mod legacy;
pub mod pxa;

mod bits;
mod matches;
mod parse;

pub(super) use legacy::strip_shim as strip_legacy_shim;

use super::FormatError;

/// The room for code in a binary cart, in bytes.
pub const CODE_BLOCK_SIZE: usize = 0x3d00;
/// The longest code whose length the header of a compressed block can state.
pub const MAX_STORED_CHARACTERS: usize = 0xffff;

/// Four bytes that name the compression, the length of the code, and for PXA the size of the block.
const HEADER_SIZE: usize = 8;
const ENDS_EARLY: FormatError = FormatError::CorruptCode("it ends too early");

/// The P8SCII in a code block of any of the three kinds.
pub fn unpack(block: &[u8]) -> Result<Vec<u8>, FormatError> {
    match block.first_chunk() {
        Some(pxa::SIGNATURE) => pxa::decompress(block),
        Some(legacy::SIGNATURE) => legacy::decompress(block),
        _ => Ok(block.iter().copied().take_while(|&byte| byte != 0).collect()),
    }
}

/// Whether a padded block opens as a compressed one does, or holds plain code and then nothing but zeros.
pub(super) fn is_well_formed(block: &[u8]) -> bool {
    match block.first_chunk() {
        Some(pxa::SIGNATURE | legacy::SIGNATURE) => true,
        _ => match block.iter().position(|&byte| byte == 0) {
            Some(end) => block[end..].iter().all(|&byte| byte == 0),
            None => false,
        },
    }
}

/// A code block without its padding: PXA, or plain where that is shorter.
pub fn pack(code: &[u8]) -> Result<Vec<u8>, FormatError> {
    let compressed = pxa::compress(code)?;
    let can_be_plain = !code.contains(&0) && code != &legacy::SIGNATURE[..3];
    let block = if can_be_plain && code.len() < compressed.len() { code.to_vec() } else { compressed };
    match block.len().saturating_sub(CODE_BLOCK_SIZE) {
        0 => Ok(block),
        excess => Err(FormatError::CodeDoesNotFit { excess }),
    }
}

/// The size of `code` in PXA with its header, to set against [`CODE_BLOCK_SIZE`]. The code may have any length.
pub fn compressed_size(code: &[u8]) -> usize {
    HEADER_SIZE + pxa::stream(code).len()
}

/// The length of the code, and the stream that yields it.
fn split_header(block: &[u8]) -> Result<(usize, &[u8]), FormatError> {
    let (header, stream) = block.split_first_chunk::<HEADER_SIZE>().ok_or(ENDS_EARLY)?;
    Ok((u16::from_be_bytes([header[4], header[5]]).into(), stream))
}

/// Appends `length` bytes from `distance` back. They may overlap what is appended.
fn copy(code: &mut Vec<u8>, distance: usize, length: usize) -> Result<(), FormatError> {
    if distance == 0 || distance > code.len() {
        return Err(FormatError::CorruptCode("it repeats text that is not there"));
    }
    let start = code.len() - distance;
    for index in start..start + length {
        code.push(code[index]);
    }
    Ok(())
}

//! `.p8.rom`: a cart's 32 KiB and nothing else.

use super::{CODE_BLOCK_SIZE, Cart, FormatError, compression};
use crate::hardware::address::ROM_END;

pub const SIZE: usize = ROM_END + CODE_BLOCK_SIZE;

pub fn read(file: &[u8]) -> Result<Cart, FormatError> {
    let mut cart = Cart::default();
    let rom = pad(file)?;
    cart.data.copy_from_slice(&rom[..ROM_END]);
    cart.code = compression::unpack(&rom[ROM_END..])?;
    Ok(cart)
}

pub fn write(cart: &Cart) -> Result<Vec<u8>, FormatError> {
    let mut rom = [&cart.data[..], &compression::pack(&cart.code)?].concat();
    rom.resize(SIZE, 0);
    Ok(rom)
}

/// `after` as a ROM, with the code block of `file` if the code is as it was: another program may have packed it tighter.
pub fn rewrite(file: &[u8], before: &Cart, after: &Cart) -> Result<Vec<u8>, FormatError> {
    if after.code != before.code {
        return write(after);
    }
    Ok([&after.data[..], &pad(file)?[ROM_END..]].concat())
}

/// A file that is no longer than the code block holds only that.
fn pad(file: &[u8]) -> Result<Vec<u8>, FormatError> {
    if file.len() > SIZE {
        return Err(FormatError::WrongRomSize(file.len()));
    }
    let start = if file.len() <= CODE_BLOCK_SIZE { ROM_END } else { 0 };
    let mut rom = vec![0; SIZE];
    rom[start..][..file.len()].copy_from_slice(file);
    Ok(rom)
}

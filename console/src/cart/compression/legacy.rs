//! The byte-oriented compression of carts from before PICO-8 0.2.0. It is only ever read.

use super::{ENDS_EARLY, copy, split_header};
use crate::cart::FormatError;

pub(super) const SIGNATURE: &[u8; 4] = b":c:\0";

/// What the bytes from 1 stand for. Those after them start a copy.
const COMMON: &[u8; 59] = b"\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";

/// Old consoles appended one of these, so that still older ones could run a 60 fps cart.
const SHIMS: [&[u8]; 2] = [
    b"if(_update60)_update=function()_update60()_update60()end",
    b"if(_update60)_update=function()_update60()_update_buttons()_update60()end",
];

/// The code in a block, which begins with its eight-byte header.
pub fn decompress(block: &[u8]) -> Result<Vec<u8>, FormatError> {
    let (length, stream) = split_header(block)?;
    let mut stream = stream.iter().copied();
    let mut next = || stream.next().ok_or(ENDS_EARLY);
    let mut code = Vec::with_capacity(length);
    while code.len() < length {
        match usize::from(next()?) {
            0 => match next()? {
                // The stated length sometimes takes in a final zero.
                0 => break,
                byte => code.push(byte),
            },
            index if index <= COMMON.len() => code.push(COMMON[index - 1]),
            first => {
                let second = usize::from(next()?);
                copy(&mut code, (first - COMMON.len() - 1) * 16 + second % 16, second / 16 + 2)?;
            }
        }
    }
    code.truncate(length);
    strip_shim(&mut code);
    Ok(code)
}

pub(in crate::cart) fn strip_shim(code: &mut Vec<u8>) {
    if let Some(own) = SHIMS.iter().find_map(|shim| code.trim_ascii_end().strip_suffix(*shim)) {
        code.truncate(own.len());
    }
}

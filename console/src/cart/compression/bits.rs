//! Streams of bits, lowest first.

use super::ENDS_EARLY;
use crate::cart::FormatError;

pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn bit(&mut self) -> Result<bool, FormatError> {
        let bit = self.bytes.get(self.position / 8).ok_or(ENDS_EARLY)? >> (self.position % 8) & 1;
        self.position += 1;
        Ok(bit == 1)
    }

    pub fn field(&mut self, width: u32) -> Result<usize, FormatError> {
        let mut value = 0;
        for place in 0..width {
            value |= usize::from(self.bit()?) << place;
        }
        Ok(value)
    }
}

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    length: usize,
}

impl BitWriter {
    pub fn bit(&mut self, bit: bool) {
        if self.length.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.length / 8] |= u8::from(bit) << (self.length % 8);
        self.length += 1;
    }

    pub fn field(&mut self, value: usize, width: u32) {
        for place in 0..width {
            self.bit(value >> place & 1 == 1);
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

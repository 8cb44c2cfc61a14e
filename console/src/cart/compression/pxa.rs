//! PXA, the bit-oriented compression of PICO-8 0.2: copies, raw runs, and literals ranked by how lately they were used.

use super::bits::{BitReader, BitWriter};
use super::{HEADER_SIZE, MAX_STORED_CHARACTERS, copy, parse, split_header};
use crate::cart::FormatError;

pub(super) const SIGNATURE: &[u8; 4] = b"\0pxa";
pub(super) const MIN_COPY: usize = 3;
/// The widths that a copy's distance can have.
pub(super) const DISTANCE_WIDTHS: [u32; 3] = [NEAR, MIDDLE, FAR];
/// A raw run opens like a copy from the middle distance, and closes with a zero byte.
pub(super) const RAW_OVERHEAD_BITS: u32 = 3 + MIDDLE + 8;

const NEAR: u32 = 5;
const MIDDLE: u32 = 10;
const FAR: u32 = 15;
/// A copy's length is a sum of fields, of which all but the last are full.
const LENGTH_WIDTH: u32 = 3;
const LENGTH_FULL: usize = 7;
/// Ranks come in groups that double in size, and this is the width of the first.
const RANK_WIDTH: u32 = 4;

/// The code in a block, which begins with its eight-byte header.
pub fn decompress(block: &[u8]) -> Result<Vec<u8>, FormatError> {
    let (length, stream) = split_header(block)?;
    let mut bits = BitReader::new(stream);
    let mut ranking = Ranking::default();
    let mut code = Vec::with_capacity(length);
    while code.len() < length {
        if bits.bit()? {
            code.push(ranking.promote(read_rank(&mut bits)?));
            continue;
        }
        let width = match bits.bit()? {
            true if bits.bit()? => NEAR,
            true => MIDDLE,
            false => FAR,
        };
        match bits.field(width)? + 1 {
            1 if width == MIDDLE => {
                while code.len() < length
                    && let byte @ 1.. = bits.field(8)?
                {
                    code.push(byte as u8);
                }
            }
            distance => copy(&mut code, distance, read_length(&mut bits)?)?,
        }
    }
    code.truncate(length);
    Ok(code)
}

/// A block with its header, which may be too big for a cart.
pub fn compress(code: &[u8]) -> Result<Vec<u8>, FormatError> {
    let length = u16::try_from(code.len());
    let length = length.map_err(|_| FormatError::CodeTooLong { excess: code.len() - MAX_STORED_CHARACTERS })?;
    let stream = stream(code);
    let size = u16::try_from(HEADER_SIZE + stream.len()).unwrap_or(u16::MAX);
    Ok([&SIGNATURE[..], &length.to_be_bytes(), &size.to_be_bytes(), &stream].concat())
}

pub(super) fn stream(code: &[u8]) -> Vec<u8> {
    let mut bits = BitWriter::default();
    let mut ranking = Ranking::default();
    let mut rest = code;
    for step in parse::cheapest_steps(code) {
        let (covered, later) = rest.split_at(step.length());
        rest = later;
        match step {
            Step::Literal => {
                let rank = ranking.rank(covered[0]);
                ranking.promote(rank);
                write_literal(&mut bits, rank);
            }
            Step::Copy { distance, length } => write_copy(&mut bits, distance, length),
            Step::Raw { .. } => {
                write_distance(&mut bits, 1, MIDDLE);
                for &byte in covered {
                    bits.field(byte.into(), 8);
                }
                bits.field(0, 8);
            }
        }
    }
    bits.into_bytes()
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Literal,
    Copy { distance: usize, length: usize },
    Raw { length: usize },
}

impl Step {
    pub fn length(self) -> usize {
        match self {
            Self::Literal => 1,
            Self::Copy { length, .. } | Self::Raw { length } => length,
        }
    }
}

/// Every byte, the one last used as a literal first.
#[derive(Clone)]
pub(super) struct Ranking([u8; 256]);

impl Default for Ranking {
    fn default() -> Self {
        Self(std::array::from_fn(|byte| byte as u8))
    }
}

impl Ranking {
    pub fn rank(&self, byte: u8) -> u8 {
        self.0.iter().take_while(|&&other| other != byte).count() as u8
    }

    /// Moves the byte of this rank to the front, and returns it.
    pub fn promote(&mut self, rank: u8) -> u8 {
        let byte = self.0[usize::from(rank)];
        self.0.copy_within(..usize::from(rank), 1);
        self.0[0] = byte;
        byte
    }
}

pub(super) fn literal_bits(rank: u8) -> u32 {
    2 + RANK_WIDTH + 2 * rank_group(rank)
}

pub(super) fn copy_bits(width: u32, length: usize) -> u32 {
    let prefix = if width == FAR { 2 } else { 3 };
    prefix + width + LENGTH_WIDTH * (1 + (length - MIN_COPY) / LENGTH_FULL) as u32
}

fn rank_group(rank: u8) -> u32 {
    ((rank >> RANK_WIDTH) + 1).ilog2()
}

fn first_rank(group: u32) -> usize {
    ((1 << group) - 1) << RANK_WIDTH
}

fn read_rank(bits: &mut BitReader) -> Result<u8, FormatError> {
    const NO_SUCH_RANK: FormatError = FormatError::CorruptCode("it names a character above 255");
    let mut group = 0;
    while bits.bit()? {
        group += 1;
        if group > rank_group(u8::MAX) {
            return Err(NO_SUCH_RANK);
        }
    }
    u8::try_from(first_rank(group) + bits.field(RANK_WIDTH + group)?).map_err(|_| NO_SUCH_RANK)
}

fn read_length(bits: &mut BitReader) -> Result<usize, FormatError> {
    let mut length = MIN_COPY;
    loop {
        let part = bits.field(LENGTH_WIDTH)?;
        length += part;
        if part != LENGTH_FULL {
            return Ok(length);
        }
    }
}

fn write_literal(bits: &mut BitWriter, rank: u8) {
    let group = rank_group(rank);
    for _ in 0..=group {
        bits.bit(true);
    }
    bits.bit(false);
    bits.field(usize::from(rank) - first_rank(group), RANK_WIDTH + group);
}

fn write_copy(bits: &mut BitWriter, distance: usize, length: usize) {
    write_distance(bits, distance, DISTANCE_WIDTHS.into_iter().find(|width| distance <= 1 << width).unwrap_or(FAR));
    let extra = length - MIN_COPY;
    for _ in 0..extra / LENGTH_FULL {
        bits.field(LENGTH_FULL, LENGTH_WIDTH);
    }
    bits.field(extra % LENGTH_FULL, LENGTH_WIDTH);
}

fn write_distance(bits: &mut BitWriter, distance: usize, width: u32) {
    bits.bit(false);
    bits.bit(width != FAR);
    if width != FAR {
        bits.bit(width == NEAR);
    }
    bits.field(distance - 1, width);
}

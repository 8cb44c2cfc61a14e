//! Finding earlier text that PXA can copy.

use super::MAX_STORED_CHARACTERS;
use super::pxa::{DISTANCE_WIDTHS, MIN_COPY};

/// For each position in the code, a chain of the earlier ones that may begin with the same three bytes.
pub struct Matcher<'a> {
    code: &'a [u8],
    previous: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Match {
    pub distance: usize,
    pub length: usize,
}

/// A match this long is taken without looking further, which keeps repetitive code from taking quadratic time.
pub const LONG_ENOUGH: usize = 256;

const CANDIDATES: usize = 512;
/// Code that is too long to store is only ever measured, which does not merit the full search.
const CANDIDATES_IF_TOO_LONG: usize = 32;
const HASH_BITS: u32 = 16;
const END_OF_CHAIN: u32 = u32::MAX;

impl<'a> Matcher<'a> {
    pub fn new(code: &'a [u8]) -> Self {
        let mut latest = vec![END_OF_CHAIN; 1 << HASH_BITS];
        let link = |(start, position)| std::mem::replace(&mut latest[hash(start)], position);
        Self { code, previous: code.windows(MIN_COPY).zip(0..).map(link).collect() }
    }

    /// For each of [`DISTANCE_WIDTHS`], the longest match for the code from `position` up to `end`, if it is longer
    /// than all nearer ones.
    pub fn longest(&self, position: usize, end: usize) -> [Match; 3] {
        let wanted = &self.code[position..end];
        let earlier = |&from: &usize| self.previous.get(from).filter(|&&to| to != END_OF_CHAIN).map(|&to| to as usize);
        let mut matches = [Match::default(); 3];
        let mut longest = MIN_COPY - 1;
        let candidates = if self.code.len() > MAX_STORED_CHARACTERS { CANDIDATES_IF_TOO_LONG } else { CANDIDATES };
        for start in std::iter::successors(earlier(&position), earlier).take(candidates) {
            let distance = position - start;
            let Some(class) = DISTANCE_WIDTHS.iter().position(|width| distance <= 1 << width) else { break };
            if longest >= wanted.len().min(LONG_ENOUGH) {
                break;
            }
            if self.code[start + longest] == wanted[longest] {
                let length = self.code[start..].iter().zip(wanted).take_while(|(old, new)| old == new).count();
                if length > longest {
                    longest = length;
                    matches[class] = Match { distance, length };
                }
            }
        }
        matches
    }
}

/// Fibonacci hashing.
fn hash(start: &[u8]) -> usize {
    (u32::from_le_bytes([start[0], start[1], start[2], 0]).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize
}

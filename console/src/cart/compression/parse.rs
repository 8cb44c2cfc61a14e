//! Choosing the steps of a PXA stream, as the shortest path through the code.
//!
//! What a literal costs depends on the literals before it. Each position keeps only the ranking of the cheapest path
//! to it, so the result is nearly, not provably, the smallest.

use std::ops::Range;

use super::matches::{LONG_ENOUGH, Match, Matcher};
use super::pxa::{DISTANCE_WIDTHS, MIN_COPY, RAW_OVERHEAD_BITS, Ranking, Step, copy_bits, literal_bits};

/// Paths are settled this often, so that memory stays bounded.
const STRETCH: usize = 0x4000;
/// A raw run teaches the ranking nothing, so it must win by this much. The figure was tuned on real carts.
const RAW_HANDICAP_BITS: u32 = 32;

pub fn cheapest_steps(code: &[u8]) -> Vec<Step> {
    let matcher = Matcher::new(code);
    let mut ranking = Ranking::default();
    let mut steps = Vec::new();
    for start in (0..code.len()).step_by(STRETCH) {
        let paths = Paths::search(code, start..code.len().min(start + STRETCH), &matcher, ranking);
        ranking = paths.settle(&mut steps);
    }
    steps
}

/// The cheapest known way to each offset in a stretch of code.
struct Paths {
    arrivals: Vec<Arrival>,
    rankings: Vec<Ranking>,
}

#[derive(Clone, Copy)]
struct Arrival {
    bits: u32,
    last_step: Step,
    /// An index into [`Paths::rankings`].
    ranking: usize,
}

impl Paths {
    fn search(code: &[u8], stretch: Range<usize>, matcher: &Matcher, ranking: Ranking) -> Self {
        let unreached = Arrival { bits: u32::MAX, last_step: Step::Literal, ranking: 0 };
        let mut paths = Self { arrivals: vec![unreached; stretch.len() + 1], rankings: vec![ranking] };
        paths.arrivals[0].bits = 0;
        let mut raw_start = None;
        let mut offset = 0;
        while offset < stretch.len() {
            let byte = code[stretch.start + offset];
            paths.try_literal(offset, byte);
            raw_start = (byte != 0).then(|| paths.try_raw(offset, raw_start));
            let longest = paths.try_copies(offset, matcher.longest(stretch.start + offset, stretch.end));
            if longest >= LONG_ENOUGH {
                raw_start = None;
                offset += longest;
            } else {
                offset += 1;
            }
        }
        paths
    }

    fn try_literal(&mut self, offset: usize, byte: u8) {
        let ranking = self.arrivals[offset].ranking;
        let rank = self.rankings[ranking].rank(byte);
        if self.offer(offset, Step::Literal, literal_bits(rank)) {
            let mut promoted = self.rankings[ranking].clone();
            promoted.promote(rank);
            self.arrivals[offset + 1].ranking = self.rankings.len();
            self.rankings.push(promoted);
        }
    }

    /// Ends a raw run after `offset`. It begins at `open` or at `offset`, and the cheaper of the two is returned.
    fn try_raw(&mut self, offset: usize, open: Option<usize>) -> usize {
        let bits_so_far = |start: usize| self.arrivals[start].bits + 8 * (offset - start) as u32;
        let start = open.filter(|&start| bits_so_far(start) < bits_so_far(offset)).unwrap_or(offset);
        let length = offset + 1 - start;
        self.offer(start, Step::Raw { length }, RAW_HANDICAP_BITS + RAW_OVERHEAD_BITS + 8 * length as u32);
        start
    }

    /// Offers each length from the nearest match that has it, and returns the greatest.
    fn try_copies(&mut self, offset: usize, matches: [Match; 3]) -> usize {
        let mut longest = MIN_COPY - 1;
        for (Match { distance, length }, width) in matches.into_iter().zip(DISTANCE_WIDTHS) {
            for length in longest + 1..=length {
                self.offer(offset, Step::Copy { distance, length }, copy_bits(width, length));
            }
            longest = longest.max(length);
        }
        longest
    }

    /// Takes `step` from `offset` if no cheaper way to its end is known. A literal wins a tie, as it makes later
    /// ones cheaper.
    fn offer(&mut self, offset: usize, step: Step, bits: u32) -> bool {
        let from = self.arrivals[offset];
        let to = &mut self.arrivals[offset + step.length()];
        let is_cheaper = from.bits + bits - u32::from(matches!(step, Step::Literal)) < to.bits;
        if is_cheaper {
            *to = Arrival { bits: from.bits + bits, last_step: step, ranking: from.ranking };
        }
        is_cheaper
    }

    /// Appends the path to the end of the stretch, and returns the ranking that it leaves.
    fn settle(mut self, steps: &mut Vec<Step>) -> Ranking {
        let first = steps.len();
        let mut offset = self.arrivals.len() - 1;
        let ranking = self.rankings.swap_remove(self.arrivals[offset].ranking);
        while offset > 0 {
            let step = self.arrivals[offset].last_step;
            steps.push(step);
            offset -= step.length();
        }
        steps[first..].reverse();
        ranking
    }
}

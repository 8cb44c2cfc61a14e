//! Differences between two sequences.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// A stretch of the old sequence, and what has taken its place. Either may be empty.
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub fn hunks<T: Eq + Hash + Default>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old);
    input.update_after(new);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let widen = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Hunk { old: widen(hunk.before), new: widen(hunk.after) }).collect()
}

/// For each of the old sequence's positions, where it is in the new one, unless it lies in a hunk.
pub fn kept_positions(hunks: &[Hunk], old_length: usize) -> Vec<Option<usize>> {
    let mut kept = Vec::with_capacity(old_length);
    let mut next = 0;
    for hunk in hunks {
        kept.extend((next..hunk.new.start).map(Some));
        kept.resize(hunk.old.end, None);
        next = hunk.new.end;
    }
    kept.extend((next..).map(Some).take(old_length - kept.len()));
    kept
}

//! Lines up the items of a list before and after an edit.

use std::collections::{HashMap, VecDeque};

use super::diff::{self, Hunk};

/// Stretches with more pairs of items than this are lined up by position.
const MOST_COMPARISONS: usize = 1 << 14;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Row {
    /// Equal for items that look alike.
    pub digest: u64,
    pub is_object: bool,
}

/// For each new item, the position of the old one that it is, from 0. `None` if every item has stayed in its place.
///
/// `likeness` compares an old position with a new one, and is 0 for items that cannot be each other.
pub fn align(
    old: &[Row],
    new: &[Row],
    is_edit_structural: bool,
    likeness: impl Fn(usize, usize) -> u32,
) -> Option<Vec<Option<usize>>> {
    let is_as_long = old.len() == new.len();
    if is_as_long && (old == new || !new.iter().any(|row| row.is_object)) {
        return None;
    }
    let hunks = diff::hunks(old.iter().copied(), new.iter().copied());
    let mut origins = vec![None; new.len()];
    for (was, is) in diff::kept_positions(&hunks, old.len()).into_iter().enumerate() {
        if let Some(is) = is {
            origins[is] = Some(was);
        }
    }
    let is_moved = find_moved_objects(old, new, &hunks, &mut origins);
    if is_as_long {
        // Rows that are worked out from a number may well come to look like their neighbours.
        let alike_in_place = old.iter().zip(new).filter(|(was, is)| was == is).count();
        let alike_anywhere = origins.iter().flatten().count();
        if alike_anywhere < new.len() && (!is_edit_structural || alike_anywhere <= alike_in_place) {
            return None;
        }
    }
    for hunk in hunks {
        let olds: Vec<_> = hunk.old.filter(|&was| !is_moved[was]).collect();
        let news: Vec<_> = hunk.new.filter(|&is| origins[is].is_none()).collect();
        for (was, is) in likeliest_pairs(&olds, &news, &likeness) {
            origins[is] = Some(was);
        }
    }
    Some(origins)
}

/// Gives objects that have left one hunk for another their origins, and tells which old positions those are.
fn find_moved_objects(old: &[Row], new: &[Row], hunks: &[Hunk], origins: &mut [Option<usize>]) -> Vec<bool> {
    let mut gone: HashMap<Row, VecDeque<usize>> = HashMap::new();
    for was in hunks.iter().flat_map(|hunk| hunk.old.clone()).filter(|&was| old[was].is_object) {
        gone.entry(old[was]).or_default().push_back(was);
    }
    let mut is_moved = vec![false; old.len()];
    for is in hunks.iter().flat_map(|hunk| hunk.new.clone()) {
        if let Some(was) = gone.get_mut(&new[is]).and_then(VecDeque::pop_front) {
            origins[is] = Some(was);
            is_moved[was] = true;
        }
    }
    is_moved
}

/// The pairs, in order, with the greatest likeness in all. Among equals, the earliest items pair.
fn likeliest_pairs(olds: &[usize], news: &[usize], likeness: impl Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    if olds.len().saturating_mul(news.len()) > MOST_COMPARISONS {
        return olds.iter().copied().zip(news.iter().copied()).collect();
    }
    // The best that can be had from each pair of positions on.
    let mut best = vec![vec![0; news.len() + 1]; olds.len() + 1];
    for was in (0..olds.len()).rev() {
        for is in (0..news.len()).rev() {
            let paired = likeness(olds[was], news[is]) + best[was + 1][is + 1];
            best[was][is] = paired.max(best[was + 1][is]).max(best[was][is + 1]);
        }
    }
    let mut pairs = Vec::new();
    let (mut was, mut is) = (0, 0);
    while was < olds.len() && is < news.len() {
        let score = likeness(olds[was], news[is]);
        if score > 0 && best[was][is] == score + best[was + 1][is + 1] {
            pairs.push((olds[was], news[is]));
            was += 1;
            is += 1;
        } else if best[was][is] == best[was + 1][is] {
            was += 1;
        } else {
            is += 1;
        }
    }
    pairs
}

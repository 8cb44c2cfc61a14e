//! Fills in what the pointer has skipped between two of its moves.

/// Each step after `from` up to `to`, with the value on the straight line between them. Both are a step and a value.
/// A move within one step gives that step.
pub fn crossed(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let count = (to.0 - from.0).abs().max(1);
    (1..=count).map(move |index| (from.0 + (to.0 - from.0) * index / count, from.1 + (to.1 - from.1) * index / count))
}

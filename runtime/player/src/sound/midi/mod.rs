//! Turns a standard MIDI file into patterns and sfx.
//!
//! The `song` is read, a `grid` of rows is found for it, its notes are given `roles` and shared among four `voices`,
//! and `packing` cuts those into as many patterns as the cart has room for.

mod grid;
mod import;
mod packing;
mod report;
mod roles;
mod song;
#[cfg(test)]
mod tests;
mod timbre;
mod voices;

pub use import::import;
pub use packing::Shortage;
pub use report::{NoteCounts, Report};

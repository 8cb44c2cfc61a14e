//! A cart's sfx and music as things to work on: copying, pasting, importing, inventing and hearing them.
//!
//! The layout of the bytes and the synthesiser are the console's.

pub mod midi;
pub mod transfer;

mod bank;
mod generator;
mod note;
mod preview;
mod snippet;
#[cfg(test)]
mod tests;
mod usage;

pub use bank::{Bank, DEFAULT_SPEED};
pub use generator::{Generator, Preset};
pub use note::{Note, OCTAVE, Scale};
pub use preview::{Playing, Preview};
pub use snippet::Snippet;
pub use usage::{SfxUse, Usage};

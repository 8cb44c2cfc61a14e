//! What the sprite and map editors share: both paint cells of a grid, with the same tools.

pub mod block;
pub mod clipboard;
pub mod flags;
pub mod grid;
pub mod navigator;
pub mod painter;
pub mod projection;
pub mod relocation;
pub mod selection;
pub mod shapes;
pub mod tool;

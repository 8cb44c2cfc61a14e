//! A cart's map, and the files that other programs keep maps in.

pub mod csv;
pub mod grid;
pub mod tiled;

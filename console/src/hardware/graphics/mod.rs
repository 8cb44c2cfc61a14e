//! Drawing, under the names that carts use. All draw state lives in RAM.
//!
//! Coordinates and sizes are the floored values of a cart's numbers, so only their low 16 bits count. A colour of
//! `None` means the pen. Functions that draw return their cost in console cycles, and take time in proportion to
//! what is visible.

mod access;
pub(super) mod area;
mod blit;
pub(super) mod brush;
pub(super) mod canvas;
mod line;
mod map;
mod rect;
mod round;
mod shader;
mod sprite;
mod state;
mod stretch;
#[cfg(test)]
pub(super) mod tests;
mod tline;

pub use access::{fget, fset, mget, mset, pget, sget, sset};
pub use area::to_screen;
pub use line::{forget_line_end, line, line_to};
pub use map::map;
pub use rect::{cls, pset, rect, rectfill};
pub use round::{circ, circfill, oval, ovalfill, rrect, rrectfill};
pub use sprite::{Flip, spr};
pub use state::{
    DEFAULT_TRANSPARENCY, Palette, camera, clip, color, cursor, fillp, pal, palt, palt_all, reset_palette,
    reset_palettes,
};
pub use stretch::sspr;
pub use tline::{DEFAULT_TLINE_PRECISION, Texture, tline};

/// An x and a y.
pub type Point = (i32, i32);
/// A width and a height.
pub type Size = (i32, i32);
